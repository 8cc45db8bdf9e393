// The public queries of a text's layout: its size, and where carets stand in it.
#include "sim/text/typesetter.h"
#include "sim/text/unicode.h"
#include <math.h>

static tw_vec2 measure(const tw_text_style *style, const char *text, tw_text_format format) {
    tw_typesetter *typesetter = tw_typesetter_borrow();
    tw_vec2 size = tw_lay_out(typesetter, style, text, format)->size;
    tw_typesetter_return(typesetter);
    return size;
}

tw_vec2 tw_measure_text(const tw_text_style *style, const char *text) {
    return measure(style, text, TW_PLAIN_TEXT);
}

tw_vec2 tw_measure_markup(const tw_text_style *style, const char *markup) {
    return measure(style, markup, TW_MARKUP);
}

/// A caret stands where its character starts; or after a paragraph's last, where that one ends.
static float caret_x(const tw_text_layout *layout, const tw_line *line, uint32_t index) {
    bool is_after = index > line->first && tw_ends_paragraph(&layout->cells.items[index]);
    const tw_text_cell *cell = &layout->cells.items[index - is_after];
    bool is_right_to_left = cell->level % 2;
    return is_right_to_left != is_after ? cell->x + (float)cell->width : cell->x;
}

tw_vec2 tw_caret_position(const tw_text_style *style, const char *text, int offset) {
    tw_typesetter *typesetter = tw_typesetter_borrow();
    const tw_text_layout *layout = tw_lay_out(typesetter, style, text, TW_PLAIN_TEXT);
    uint32_t index = 0;
    while (index + 1 < layout->cells.count && (int)layout->cells.items[index + 1].offset <= offset)
        index++;
    tw_vec2 position = {0, 0};
    for (uint32_t i = 0; i < layout->lines.count; i++) {
        const tw_line *line = &layout->lines.items[i];
        if (line->first <= index && index < line->end)
            position = tw_xy(caret_x(layout, line, index), line->top);
    }
    tw_typesetter_return(typesetter);
    return position;
}

/// The byte offset of the caret position that is nearest to `point`.
static uint32_t nearest_caret(const tw_text_layout *layout, tw_vec2 point) {
    const tw_line *line = layout->lines.items;
    const tw_line *last = line + layout->lines.count - 1;
    while (line < last && point.y >= (line->bottom + line[1].top) / 2)
        line++;
    // Far away, every caret position would round to the same distance.
    float x = tw_clamp(point.x, -2 * layout->size.x - 1, 2 * layout->size.x + 1);
    uint32_t nearest = line->first;
    for (uint32_t i = line->first; i < line->end; i++)
        if (fabsf(caret_x(layout, line, i) - x) < fabsf(caret_x(layout, line, nearest) - x))
            nearest = i;
    return layout->cells.items[nearest].offset;
}

int tw_caret_at(const tw_text_style *style, const char *text, tw_vec2 point) {
    tw_typesetter *typesetter = tw_typesetter_borrow();
    const tw_text_layout *layout = tw_lay_out(typesetter, style, text, TW_PLAIN_TEXT);
    uint32_t offset = layout->lines.count > 0 ? nearest_caret(layout, point) : 0;
    tw_typesetter_return(typesetter);
    return (int)offset;
}

int tw_caret_next(const char *text, int offset) {
    const char *next = text = text ? text : "";
    while (*next && (next == text || next - text <= offset))
        tw_grapheme_next(&next);
    return (int)(next - text);
}

int tw_caret_previous(const char *text, int offset) {
    const char *stop = text = text ? text : "";
    for (const char *next = text; *next && next - text < offset; tw_grapheme_next(&next))
        stop = next;
    return (int)(stop - text);
}
