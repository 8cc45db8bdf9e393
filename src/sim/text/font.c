// Builds the built-in font's image from the drawings in font_sheets.c, composing accented letters
// from a base and an accent, and finds each character's glyph in it.
#include "sim/text/font.h"

#include "base/utf8.h"
#include <string.h>

// Each glyph has a slot in the atlas: first the drawn ones, then the accented letters.
enum {
    BOX_SLOT = '~' - '!' + 1,
    DRAWN_SLOTS = TW_FONT_SHEET_COUNT * TW_FONT_SHEET_GLYPHS,
    SLOTS_ACROSS = 16,
    SLOT_WIDTH = TW_FONT_SHEET_PITCH + 1,
    SLOT_HEIGHT = TW_FONT_LINE_HEIGHT + 2,
    CAP_TOP = TW_FONT_BASELINE - TW_FONT_CAP_HEIGHT,
    SPACE_ADVANCE = 4,
};

static const struct accented {
    uint_least32_t letter, base, accent;
} accented[] = {
    {U'À', 'A', '`'},  {U'Á', 'A', U'´'},  {U'Â', 'A', U'ˆ'},  {U'Ã', 'A', U'˜'},
    {U'Ä', 'A', U'¨'}, {U'Å', 'A', U'˚'},  {U'Ç', 'C', U'¸'},  {U'È', 'E', '`'},
    {U'É', 'E', U'´'}, {U'Ê', 'E', U'ˆ'},  {U'Ë', 'E', U'¨'},  {U'Ì', 'I', '`'},
    {U'Í', 'I', U'´'}, {U'Î', 'I', U'ˆ'},  {U'Ï', 'I', U'¨'},  {U'Ñ', 'N', U'˜'},
    {U'Ò', 'O', '`'},  {U'Ó', 'O', U'´'},  {U'Ô', 'O', U'ˆ'},  {U'Õ', 'O', U'˜'},
    {U'Ö', 'O', U'¨'}, {U'Ù', 'U', '`'},   {U'Ú', 'U', U'´'},  {U'Û', 'U', U'ˆ'},
    {U'Ü', 'U', U'¨'}, {U'Ý', 'Y', U'´'},  {U'Ÿ', 'Y', U'¨'},  {U'Š', 'S', U'ˇ'},
    {U'Ž', 'Z', U'ˇ'}, {U'à', 'a', '`'},   {U'á', 'a', U'´'},  {U'â', 'a', U'ˆ'},
    {U'ã', 'a', U'˜'}, {U'ä', 'a', U'¨'},  {U'å', 'a', U'˚'},  {U'ç', 'c', U'¸'},
    {U'è', 'e', '`'},  {U'é', 'e', U'´'},  {U'ê', 'e', U'ˆ'},  {U'ë', 'e', U'¨'},
    {U'ì', U'ı', '`'}, {U'í', U'ı', U'´'}, {U'î', U'ı', U'ˆ'}, {U'ï', U'ı', U'¨'},
    {U'ñ', 'n', U'˜'}, {U'ò', 'o', '`'},   {U'ó', 'o', U'´'},  {U'ô', 'o', U'ˆ'},
    {U'õ', 'o', U'˜'}, {U'ö', 'o', U'¨'},  {U'ù', 'u', '`'},   {U'ú', 'u', U'´'},
    {U'û', 'u', U'ˆ'}, {U'ü', 'u', U'¨'},  {U'ý', 'y', U'´'},  {U'ÿ', 'y', U'¨'},
    {U'š', 's', U'ˇ'}, {U'ž', 'z', U'ˇ'},
};

static int find_slot(uint32_t codepoint) {
    if (codepoint >= '!' && codepoint <= '~')
        return (int)codepoint - '!';
    for (int i = 0; i < TW_COUNT(accented); i++)
        if (accented[i].letter == codepoint)
            return DRAWN_SLOTS + i;
    for (int sheet = BOX_SLOT / TW_FONT_SHEET_GLYPHS; sheet < TW_FONT_SHEET_COUNT; sheet++)
        for (int i = 0; tw_font_sheets[sheet].characters[i]; i++)
            if (tw_font_sheets[sheet].characters[i] == codepoint)
                return sheet * TW_FONT_SHEET_GLYPHS + i;
    return BOX_SLOT;
}

static const char *drawn_row(int slot, int y) {
    int column = slot % TW_FONT_SHEET_GLYPHS * TW_FONT_SHEET_PITCH;
    return &tw_font_sheets[slot / TW_FONT_SHEET_GLYPHS].rows[y][column];
}

static int drawn_width(int slot) {
    const char *row = drawn_row(slot, 0);
    int width = 0;
    while (row[width] == '.' || row[width] == '#')
        width++;
    return width;
}

static int slot_width(int slot) {
    if (slot < DRAWN_SLOTS)
        return drawn_width(slot);
    int base = drawn_width(find_slot(accented[slot - DRAWN_SLOTS].base));
    int accent = drawn_width(find_slot(accented[slot - DRAWN_SLOTS].accent));
    return base > accent ? base : accent;
}

/// Where the slot's glyph lies in the atlas.
static tw_rect region_of(int slot) {
    int left = slot % SLOTS_ACROSS * SLOT_WIDTH + 1, top = slot / SLOTS_ACROSS * SLOT_HEIGHT + 1;
    return tw_xywh((float)left, (float)top, (float)slot_width(slot), TW_FONT_LINE_HEIGHT);
}

/// Copies the drawing of `character` to the middle of `slot`, raised by `lift`.
static void blit(tw_pixels *atlas, int slot, uint32_t character, int lift) {
    int drawn = find_slot(character);
    int width = drawn_width(drawn);
    tw_rect region = region_of(slot);
    int left = (int)region.x + ((int)region.width - width + 1) / 2;
    int top = (int)region.y + CAP_TOP - lift;
    for (int y = 0; y < TW_FONT_SHEET_ROWS; y++)
        for (int x = 0; x < width; x++)
            if (drawn_row(drawn, y)[x] == '#')
                memset(&atlas->rgba[(size_t)((top + y) * atlas->width + left + x) * 4], 255, 4);
}

tw_pixels tw_font_atlas(void) {
    int rows = (DRAWN_SLOTS + TW_COUNT(accented) + SLOTS_ACROSS - 1) / SLOTS_ACROSS;
    tw_pixels atlas = tw_pixels_make(SLOTS_ACROSS * SLOT_WIDTH, rows * SLOT_HEIGHT);
    for (int sheet = 0; sheet < TW_FONT_SHEET_COUNT; sheet++)
        for (int i = 0; tw_font_sheets[sheet].characters[i]; i++)
            blit(&atlas, sheet * TW_FONT_SHEET_GLYPHS + i, tw_font_sheets[sheet].characters[i], 0);
    for (int i = 0; i < TW_COUNT(accented); i++) {
        // Accents are drawn level with the top of a capital, two rows above a small letter's.
        int lift = accented[i].base <= 'Z' ? CAP_TOP : CAP_TOP - 2;
        blit(&atlas, DRAWN_SLOTS + i, accented[i].base, 0);
        blit(&atlas, DRAWN_SLOTS + i, accented[i].accent, accented[i].accent == U'¸' ? 0 : lift);
    }
    return atlas;
}

tw_glyph tw_font_glyph(uint32_t codepoint) {
    switch (codepoint) {
    case ' ':
    case 0xa0: // No-break space.
        return (tw_glyph){.advance = SPACE_ADVANCE};
    case '\r':
    case 0xad:   // Soft hyphen.
    case 0x200b: // Zero-width space.
    case 0xfe0f: // Asks for an emoji's look, and often follows a pasted heart or arrow.
    case 0xfeff: // Byte-order mark.
        return (tw_glyph){0};
    default: break;
    }
    tw_rect region = region_of(find_slot(codepoint));
    return (tw_glyph){region, (int)region.width + 1};
}

uint32_t tw_font_compose(const char *text) {
    static const struct {
        uint_least32_t mark, accent;
    } marks[] = {{0x300, '`'},  {0x301, U'´'}, {0x302, U'ˆ'}, {0x303, U'˜'},
                 {0x308, U'¨'}, {0x30a, U'˚'}, {0x30c, U'ˇ'}, {0x327, U'¸'}};
    uint32_t base = tw_utf8_next(&text);
    if ((uint8_t)*text < 128)
        return base;
    uint32_t mark = tw_utf8_next(&text);
    for (int i = 0; i < TW_COUNT(marks); i++)
        for (int j = 0; marks[i].mark == mark && j < TW_COUNT(accented); j++)
            if (accented[j].accent == marks[i].accent &&
                accented[j].base == (base == 'i' ? U'ı' : base))
                return accented[j].letter;
    return base;
}
