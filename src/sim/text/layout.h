// Text layout, from a string to the place of each character. Its stages, in order:
//
//     markup.c   tags become spans of one style
//     layout.c   the text is cut into cells, one for each grapheme cluster
//     bidi.c     each cell gets a direction
//     layout.c   cells are grouped into words, which are measured
//     lines.c    lines are broken and aligned, and each cell gets its place
#pragma once

#include "base/buffer.h"
#include "base/map.h"
#include "base/memory.h"
#include <tickwork/draw/text.h>

/// A stretch of text in one style. It lasts until the next one starts.
typedef struct tw_text_span {
    uint32_t start; ///< In bytes of the plain text.
    tw_font_id font;
    float size;
    tw_color color;
    tw_image_id icon; ///< If set, the span is one `TW_ICON_CHARACTER`.
    tw_rect icon_region;
    tw_vec2 icon_size; ///< As fractions of `size`.

    // Layout fills in the rest, in logical pixels.
    double unit; ///< The length of one of the font's units.
    double ascent;
    bool is_built_in;
} tw_text_span;

/// A grapheme cluster: one character as a reader sees it. Each paragraph ends with a cell for its
/// '\n' or terminator. Lengths are in logical pixels.
typedef struct tw_text_cell {
    double width;
    float x, baseline;  ///< Its left end, from the text's `at`.
    uint32_t offset;    ///< In bytes of the plain text.
    uint32_t character; ///< Its first code point.
    uint32_t span;
    uint32_t shape;    ///< For drawing: the shaped word that it starts; or `TW_MISSING`.
    uint8_t direction; ///< A `tw_character_class`.
    uint8_t level;     ///< Of UAX #9. Odd is right to left.
    bool is_space;
    bool is_joined; ///< It shares a glyph with the cell before it.
} tw_text_cell;

typedef struct tw_line {
    uint32_t first, end; ///< The range of its cells, which is never empty.
    float top, bottom;
} tw_line;

/// All zeros is empty. It keeps its memory from one text to the next.
typedef struct tw_text_layout {
    const char *text;   ///< Plain: the caller's own, or `unmarked`.
    tw_buffer unmarked; ///< Markup with its tags taken out.
    TW_ARRAY(tw_text_span) spans;
    TW_ARRAY(tw_text_cell) cells;
    TW_ARRAY(tw_line) lines;
    TW_ARRAY(uint32_t) order; ///< The cells of one line, from left to right.
    tw_vec2 size;
} tw_text_layout;

typedef enum tw_text_format {
    TW_PLAIN_TEXT,
    TW_MARKUP,
} tw_text_format;

static inline bool tw_ends_paragraph(const tw_text_cell *cell) {
    return cell->character == '\n' || cell->character == 0;
}

void tw_layout_free(tw_text_layout *layout);

/// Sets the layout's text and spans. `base` is the style outside all tags.
void tw_read_markup(tw_text_layout *layout, tw_text_span base, const char *markup);

/// Sets the levels of a paragraph's cells, the last of which is its end.
void tw_resolve_levels(tw_text_cell *cells, uint32_t count);

/// Sets the layout's `order` to the cells of `line`, by their levels.
void tw_order_line(tw_text_layout *layout, const tw_line *line);

/// Sets the lines, the size, and the place of each cell.
void tw_break_lines(tw_text_layout *layout, const tw_text_style *style);

/// Where the left end of a line goes, from the text's `at`. `span` is the line's first.
double tw_line_start(const tw_text_span *span, double width, tw_align align);
