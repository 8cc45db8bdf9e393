// Converts between characters and their UTF-8, one at a time.
#include "base/utf8.h"

uint32_t tw_utf8_next(const char **text) {
    uint32_t lead = (uint8_t) * *text;
    if (lead == 0)
        return 0;
    ++*text;
    if (lead < 0x80)
        return lead;
    if (lead < 0xc2 || lead > 0xf4)
        return TW_REPLACEMENT_CHARACTER;

    // A narrower range for the second byte shuts out overlong forms, surrogates, and values past
    // U+10FFFF.
    uint32_t lowest = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    uint32_t highest = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    int following = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    uint32_t codepoint = lead & (0x3fU >> following);
    for (int i = 0; i < following; i++) {
        uint32_t byte = (uint8_t) * *text;
        if (byte < lowest || byte > highest)
            return TW_REPLACEMENT_CHARACTER;
        ++*text;
        codepoint = codepoint << 6 | (byte & 0x3f);
        lowest = 0x80;
        highest = 0xbf;
    }
    return codepoint;
}

char *tw_utf8_put(char *to, uint32_t code) {
    static const uint8_t lead_bits[] = {0, 0xc0, 0xe0, 0xf0};
    int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *to++ = (char)(lead_bits[trailing] | code >> 6 * trailing);
    while (trailing-- > 0)
        *to++ = (char)(0x80 | (code >> 6 * trailing & 0x3f));
    return to;
}
