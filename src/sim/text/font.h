// The built-in pixel font. All sizes are in its own pixels, and none of this needs a game.
#pragma once

#include <tickwork/assets.h>

enum {
    TW_FONT_LINE_HEIGHT = 12, ///< Also the height of every glyph's region.
    TW_FONT_BASELINE = 10,    ///< From the top of a line. Descenders take the two rows below.
    TW_FONT_CAP_HEIGHT = 7,   ///< Accents take the three rows above.
    TW_FONT_TAB_WIDTH = 16,
};

typedef struct tw_glyph {
    tw_rect region; ///< In the atlas. Its top goes at the top of the line. Spaces have no width.
    int advance;    ///< Includes a gap of one pixel after the glyph.
} tw_glyph;

/// White glyphs on transparent, with a clear pixel all round each. The caller frees it.
tw_pixels tw_font_atlas(void);

/// A character that the font lacks gets the glyph of a box.
tw_glyph tw_font_glyph(uint32_t codepoint);

/// The character that shows the start of `text`: its first, or the accented letter that it makes
/// with a combining mark after it.
uint32_t tw_font_compose(const char *text);

enum {
    TW_FONT_SHEET_COUNT = 15,
    TW_FONT_SHEET_GLYPHS = 11,
    TW_FONT_SHEET_PITCH = 8,
    TW_FONT_SHEET_ROWS = 9,
};

/// A glyph starts every `TW_FONT_SHEET_PITCH` columns, and is as wide as its dots and hashes. The
/// sheets begin with ASCII from '!' to '~', in order, and then the box for missing characters.
typedef struct tw_font_sheet {
    const uint_least32_t *characters;
    const char *rows[TW_FONT_SHEET_ROWS]; ///< From the top of a capital down.
} tw_font_sheet;

extern const tw_font_sheet tw_font_sheets[TW_FONT_SHEET_COUNT];
