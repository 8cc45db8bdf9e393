// Reading the words, numbers and quoted texts of one line that a person wrote. Each function skips
// the blanks before what it reads, and moves `*at` past it only if it succeeds.
#pragma once

#include <tickwork/base.h>

enum {
    TW_MAX_TOKEN = 1023 ///< In bytes.
};

typedef struct tw_token {
    char text[TW_MAX_TOKEN + 1];
    bool is_quoted;
} tw_token;

/// Whether only blanks, and perhaps a comment, are left.
bool tw_scan_end(const char **at);

/// Takes exactly these characters.
bool tw_scan_sign(const char **at, const char *sign);

/// Takes this whole word, in any letter case.
bool tw_scan_keyword(const char **at, const char *keyword);

/// Whether a quoted text, or something that starts like a number, is next.
bool tw_scan_sees_quote(const char *at);
bool tw_scan_sees_number(const char *at);

/// Takes a quoted text, or a word up to a blank or a sign. A name also ends at a full stop. `what`
/// says what was expected, such as "an action".
bool tw_scan_word(const char **at, const char *what, tw_token *token, tw_failure *failure);
bool tw_scan_name(const char **at, const char *what, tw_token *token, tw_failure *failure);

/// Fails, saying that `what` was expected and what is there instead.
bool tw_scan_fail(const char *at, const char *what, tw_failure *failure);

// These read all of `text`, whatever the locale.

/// A decimal number, with or without an exponent, rounded once to a double or a float. It is
/// finite.
bool tw_parse_number(const char *text, bool is_float, double *number);

/// Decimal digits, or hexadecimal ones after "0x".
bool tw_parse_unsigned(const char *text, uint64_t *number);
bool tw_parse_int(const char *text, int64_t *number);

/// Whether two texts differ only in the case of ASCII letters.
bool tw_same_letters(const char *a, const char *b);

/// From 0 to 15, or -1.
int tw_hex_digit(char character);
