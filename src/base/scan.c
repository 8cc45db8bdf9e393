// The scanner for lines that people write, and parsing numbers with no regard to the locale.
#include "base/scan.h"
#include "base/utf8.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t peek(const char *at) {
    return tw_utf8_next(&at);
}

/// Those beyond ASCII come with text that is pasted from a web page or a word processor.
static bool is_blank(uint32_t code) {
    return code == ' ' || code == '\t' || code == '\f' || code == '\v' || code == 0xa0 ||
           (code >= 0x2000 && code <= 0x200b) || code == 0x202f || code == 0x3000 || code == 0xfeff;
}

static bool is_curly_quote(uint32_t code) {
    return code >= 0x201c && code <= 0x201e;
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static const char *skip_blanks(const char *at) {
    while (is_blank(peek(at)))
        tw_utf8_next(&at);
    return at;
}

static bool ends_word(const char *at) {
    uint32_t code = peek(at);
    return code == 0 || is_blank(code) || is_curly_quote(code) || code == 0xb1 ||
           (code < 0x80 && strchr("\"#[],=!<>", (int)code)) || strncmp(at, "+-", 2) == 0;
}

/// Moves past a hyphen, or the dash or minus sign that an editor has made of one.
static bool take_minus(const char **at) {
    uint32_t code = peek(*at);
    return (code == '-' || code == 0x2013 || code == 0x2212) && tw_utf8_next(at);
}

bool tw_scan_end(const char **at) {
    *at = skip_blanks(*at);
    return **at == '\0' || **at == '#';
}

bool tw_scan_sign(const char **at, const char *sign) {
    const char *next = skip_blanks(*at);
    if (strncmp(next, sign, strlen(sign)) != 0)
        return false;
    *at = next + strlen(sign);
    return true;
}

bool tw_scan_keyword(const char **at, const char *keyword) {
    const char *next = skip_blanks(*at);
    for (; *keyword; keyword++, next++)
        if (tw_lower(*next) != tw_lower(*keyword))
            return false;
    if (!ends_word(next))
        return false;
    *at = next;
    return true;
}

bool tw_scan_sees_quote(const char *at) {
    uint32_t code = peek(skip_blanks(at));
    return code == '"' || is_curly_quote(code);
}

bool tw_scan_sees_number(const char *at) {
    at = skip_blanks(at);
    if (!take_minus(&at))
        at += *at == '+';
    return is_digit(at[*at == '.']);
}

bool tw_scan_fail(const char *at, const char *what, tw_failure *failure) {
    if (tw_scan_end(&at))
        return tw_fail(failure, "expected %s, but the line ends", what);
    uint32_t code = peek(at);
    const char *hint = code == '\'' || code == 0x2018 ? "; text goes in double quotes"
                       : code == ',' && is_digit(at[1])
                           ? "; write numbers with no commas, as in 1234.5"
                           : "";
    const char *end = at;
    for (int i = 0; i < 40 && peek(end) >= ' ' && peek(end) != TW_REPLACEMENT_CHARACTER; i++)
        tw_utf8_next(&end);
    if (end == at)
        return tw_fail(failure, "expected %s, but found the byte 0x%02x", what, (uint8_t)*at);
    return tw_fail(failure, "expected %s, but found `%.*s`%s", what, (int)(end - at), at, hint);
}

// ---- Tokens ------------------------------------------------------------------------------------

/// Copies one character to the end of the token.
static bool append(const char **at, tw_token *token, size_t *length, tw_failure *failure) {
    const char *start = *at;
    if (tw_utf8_next(at) == TW_REPLACEMENT_CHARACTER && strncmp(start, "\xef\xbf\xbd", 3) != 0)
        return tw_fail(failure, "the byte 0x%02x is not UTF-8; save the file as UTF-8",
                       (uint8_t)*start);
    size_t size = (size_t)(*at - start);
    if (*length + size > TW_MAX_TOKEN)
        return tw_fail(failure, "a word or text is longer than %d bytes", TW_MAX_TOKEN);
    memcpy(token->text + *length, start, size);
    *length += size;
    token->text[*length] = '\0';
    return true;
}

static bool read_quoted(const char **at, tw_token *token, tw_failure *failure) {
    bool is_curly = tw_utf8_next(at) != '"';
    size_t length = 0;
    while (**at != '"' && !(is_curly && is_curly_quote(peek(*at)))) {
        bool is_escaped = **at == '\\';
        *at += is_escaped;
        if (**at == '\0')
            return tw_fail(failure, "a text has no closing quote");
        if (is_escaped && !strchr("\"\\n", **at))
            return tw_fail(failure, "a backslash must be followed by \", n or another backslash");
        if (!append(at, token, &length, failure))
            return false;
        if (is_escaped && token->text[length - 1] == 'n')
            token->text[length - 1] = '\n';
    }
    tw_utf8_next(at);
    return true;
}

static bool read_token(const char **at, const char *what, char stop, tw_token *token,
                       tw_failure *failure) {
    const char *next = skip_blanks(*at);
    token->text[0] = '\0';
    token->is_quoted = tw_scan_sees_quote(next);
    if (token->is_quoted && !read_quoted(&next, token, failure))
        return false;
    if (!token->is_quoted) {
        if (ends_word(next) || *next == stop || *next == '\'' || peek(next) == 0x2018 ||
            (uint8_t)*next < ' ')
            return tw_scan_fail(next, what, failure);
        for (size_t length = 0; !ends_word(next) && *next != stop && (uint8_t)*next >= ' ';)
            if (!append(&next, token, &length, failure))
                return false;
    }
    *at = next;
    return true;
}

bool tw_scan_word(const char **at, const char *what, tw_token *token, tw_failure *failure) {
    return read_token(at, what, '\0', token, failure);
}

bool tw_scan_name(const char **at, const char *what, tw_token *token, tw_failure *failure) {
    return read_token(at, what, '.', token, failure);
}

// ---- Numbers -----------------------------------------------------------------------------------

bool tw_parse_number(const char *text, bool is_float, double *number) {
    // The C library rounds correctly but wants the locale's decimal point, so it is given none.
    char digits[TW_MAX_TOKEN + 32];
    int length = 0;
    int64_t shift = 0, exponent = 0;
    bool is_negative = take_minus(&text), has_point = false;
    for (text += !is_negative && *text == '+'; length < TW_MAX_TOKEN; text++) {
        if (is_digit(*text)) {
            digits[length++] = *text;
            shift += has_point;
        } else if (*text == '.' && !has_point) {
            has_point = true;
        } else {
            break;
        }
    }
    bool has_exponent = tw_lower(*text) == 'e' && tw_parse_int(text + 1, &exponent);
    if (length == 0 || (*text && !has_exponent) || exponent > 9999 || exponent < -9999)
        return false;
    (void)snprintf(digits + length, sizeof digits - (size_t)length, "e%d", (int)(exponent - shift));
    double size = is_float ? strtof(digits, NULL) : strtod(digits, NULL);
    *number = is_negative ? -size : size;
    return isfinite(size);
}

int tw_hex_digit(char character) {
    char letter = tw_lower(character);
    if (is_digit(character))
        return character - '0';
    return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : -1;
}

bool tw_parse_unsigned(const char *text, uint64_t *number) {
    uint64_t base = text[0] == '0' && tw_lower(text[1]) == 'x' ? 16 : 10;
    text += base == 16 ? 2 : 0;
    *number = 0;
    for (const char *next = text; *next; next++) {
        uint64_t digit = (uint64_t)tw_hex_digit(*next);
        if (digit >= base || *number > (UINT64_MAX - digit) / base)
            return false;
        *number = *number * base + digit;
    }
    return *text != '\0';
}

bool tw_parse_int(const char *text, int64_t *number) {
    bool is_negative = take_minus(&text);
    uint64_t size;
    if (!tw_parse_unsigned(text + (!is_negative && *text == '+'), &size) ||
        size > (uint64_t)INT64_MAX + is_negative)
        return false;
    *number = (int64_t)(is_negative ? 0 - size : size);
    return true;
}

bool tw_same_letters(const char *a, const char *b) {
    for (; tw_lower(*a) == tw_lower(*b); a++, b++)
        if (*a == '\0')
            return true;
    return false;
}
