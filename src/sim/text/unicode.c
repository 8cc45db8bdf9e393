// Character classes, grapheme clusters (UAX #29) and line breaks (UAX #14): the subset of Unicode's
// rules that layout uses. The tables of classes are in classes.c.
#include "sim/text/unicode.h"

#include "base/utf8.h"

enum {
    ZERO_WIDTH_NON_JOINER = 0x200c,
    ZERO_WIDTH_JOINER = 0x200d,
};

static bool is_in(uint32_t character, uint32_t first, uint32_t last) {
    return character >= first && character <= last;
}

static bool is_among(uint32_t character, const uint_least32_t *list) {
    while (*list && *list != character)
        list++;
    return *list != 0;
}

tw_character_class tw_class_of(uint32_t character) {
    if (character < 128)
        return (tw_character_class)tw_ascii_classes[character];
    uint32_t low = 0;
    uint32_t high = tw_class_start_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (tw_class_starts[middle] / 16 <= character)
            low = middle;
        else
            high = middle;
    }
    return (tw_character_class)(tw_class_starts[low] % 16);
}

static bool is_regional_indicator(uint32_t character) {
    return is_in(character, 0x1f1e6, 0x1f1ff);
}

static bool extends(uint32_t previous, uint32_t next) {
    bool is_pictograph = is_in(next, 0x2190, 0x2bff) || is_in(next, 0x1f000, 0x1faff);
    bool is_skin_tone = is_in(next, 0x1f3fb, 0x1f3ff);
    bool is_tag = is_in(next, 0xe0020, 0xe007f);
    bool ends_hangul_syllable = is_in(next, 0x1160, 0x11ff);
    return is_in(next, ZERO_WIDTH_NON_JOINER, ZERO_WIDTH_JOINER) || is_skin_tone || is_tag ||
           ends_hangul_syllable || (previous == ZERO_WIDTH_JOINER && is_pictograph) ||
           tw_class_of(next) == TW_CLASS_MARK;
}

uint32_t tw_grapheme_next(const char **text) {
    uint32_t first = tw_utf8_next(text);
    if (first == '\r' && **text == '\n')
        return tw_utf8_next(text);
    if (first < ' ' || first == 0xfffc)
        return first;

    bool is_half_flag = is_regional_indicator(first);
    for (uint32_t previous = first; (uint8_t)(*text)[0] >= 0x80; is_half_flag = false) {
        const char *after = *text;
        uint32_t next = tw_utf8_next(&after);
        if (!extends(previous, next) && !(is_half_flag && is_regional_indicator(next)))
            break;
        previous = next;
        *text = after;
    }
    return first;
}

bool tw_is_cjk(uint32_t character) {
    return character >= 0x2e80 &&
           (character <= 0xa4cf || is_in(character, 0xac00, 0xd7a3) ||
            is_in(character, 0xf900, 0xfaff) || is_in(character, 0xfe30, 0xfe4f) ||
            is_in(character, 0xff00, 0xffef) || is_in(character, 0x20000, 0x3ffff));
}

bool tw_is_breaking_space(uint32_t character) {
    if (character < 128)
        return character == ' ' || character == '\t';
    return (is_in(character, 0x2000, 0x200b) && character != 0x2007) || character == 0x3000;
}

bool tw_can_break_between(uint32_t before, uint32_t after) {
    static const uint_least32_t never_first[] =
        U"!%),.:;?]}’”…、。々〉》」』】〕〜ぁぃぅぇぉっゃゅょゎゝゞァィゥェォッャュョヮヵヶ・ーヽヾ"
        U"！％），．：；？］｝\u00a0";
    static const uint_least32_t never_last[] = U"([{$‘“〈《「『【〔（［｛￥\u00a0";
    if (before == '-' || before == U'–' || before == U'—')
        return tw_class_of(after) <= TW_CLASS_ARABIC;
    return (tw_is_cjk(before) || tw_is_cjk(after)) && !is_among(after, never_first) &&
           !is_among(before, never_last);
}
