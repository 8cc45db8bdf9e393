// The drawings of the built-in font.
#pragma once

#include <tickwork/base/macros.h>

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
