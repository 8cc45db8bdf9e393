// The last stage of text layout: breaking measured cells into lines, and placing them.
#include "sim/text/font.h"
#include "sim/text/layout.h"
#include "sim/text/unicode.h"
#include <assert.h>
#include <math.h>

// So that text still fits a width that was measured, padded and unpadded again in floats.
#define SLACK (1.0 / 1024)

static const tw_text_span *span_of(const tw_text_layout *layout, const tw_text_cell *cell) {
    return &layout->spans.items[cell->span];
}

/// The built-in font's advances end with a gap, which is no part of a line's width.
static double gap_after(const tw_text_layout *layout, const tw_text_cell *cell) {
    const tw_text_span *span = span_of(layout, cell);
    return span->is_built_in && !span->icon.hash ? span->unit : 0;
}

static double tab_width(const tw_text_span *span, double x) {
    double stride = (double)span->size * TW_FONT_TAB_WIDTH / TW_FONT_LINE_HEIGHT;
    return (floor((x + SLACK) / stride) + 1) * stride - x;
}

/// `cell` is not a space, and not the first of its line.
static bool may_start_line(const tw_text_cell *cell) {
    return cell[-1].is_space ||
           (!cell->is_joined && tw_can_break_between(cell[-1].character, cell->character));
}

/// Where the next line starts, given that the cell at `overflow` does not fit on this one.
static uint32_t find_break(const tw_text_cell *cells, uint32_t first, uint32_t overflow) {
    uint32_t ink = first;
    while (ink < overflow && cells[ink].is_space)
        ink++;
    for (uint32_t i = overflow; i > ink; i--)
        if (!cells[i].is_space && may_start_line(&cells[i]))
            return i;
    for (uint32_t i = overflow; i > first; i--)
        if (!cells[i].is_joined)
            return i;
    return first;
}

/// Returns the end of the line that starts at `first`.
static uint32_t fill_line(tw_text_layout *layout, uint32_t first, double limit) {
    tw_text_cell *cells = layout->cells.items;
    double x = 0;
    uint32_t i = first;
    for (; !tw_ends_paragraph(&cells[i]); i++) {
        if (cells[i].character == '\t')
            cells[i].width = tab_width(span_of(layout, &cells[i]), x);
        x += cells[i].width;
        if (x <= limit || cells[i].is_space || x - gap_after(layout, &cells[i]) <= limit)
            continue;
        uint32_t end = find_break(cells, first, i);
        if (end > first)
            return end;
    }
    return i + 1;
}

/// Collapses trailing spaces that end a wrapped line or pass the limit. Returns the line's width.
static double trim_line(tw_text_layout *layout, const tw_line *line, double limit, uint8_t level) {
    tw_text_cell *cells = layout->cells.items;
    bool is_wrapped = !tw_ends_paragraph(&cells[line->end - 1]);
    uint32_t end = is_wrapped ? line->end : line->end - 1;
    double width = 0;
    for (uint32_t i = line->first; i < end; i++)
        width += cells[i].width;
    for (; end > line->first && cells[end - 1].is_space && (is_wrapped || width > limit); end--) {
        width -= cells[end - 1].width;
        cells[end - 1].width = 0;
        cells[end - 1].level = level;
    }
    width -= end > line->first ? gap_after(layout, &cells[end - 1]) : 0;
    return width > 0 ? width : 0;
}

typedef struct extent {
    double ascent, descent;
} extent;

static extent line_extent(const tw_text_layout *layout, const tw_line *line) {
    const tw_text_cell *cells = layout->cells.items;
    // A paragraph's end counts only on an empty line.
    bool skips_end = line->end - line->first > 1 && tw_ends_paragraph(&cells[line->end - 1]);
    extent largest = {0, 0};
    for (uint32_t i = cells[line->first].span; i <= cells[line->end - 1 - skips_end].span; i++) {
        const tw_text_span *span = &layout->spans.items[i];
        double size = (double)span->size;
        double overhang = span->icon_size.y > 1 ? ((double)span->icon_size.y - 1) * size / 2 : 0;
        extent own = {span->ascent + overhang, size - span->ascent + overhang};
        largest.ascent = own.ascent > largest.ascent ? own.ascent : largest.ascent;
        largest.descent = own.descent > largest.descent ? own.descent : largest.descent;
    }
    return largest;
}

double tw_line_start(const tw_text_span *span, double width, tw_align align) {
    if (align != TW_ALIGN_CENTER)
        return align == TW_ALIGN_RIGHT ? -width : 0;
    // In whole pixels of the built-in font, so that centred text is as sharp as any other.
    return span->is_built_in ? -floor(width / 2 / span->unit + SLACK) * span->unit : -width / 2;
}

void tw_break_lines(tw_text_layout *layout, const tw_text_style *style) {
    double limit = style->wrap_width > 0 ? (double)style->wrap_width + SLACK : (double)INFINITY;
    tw_text_cell *cells = layout->cells.items;
    // Every search for the end of a paragraph relies on the terminator's cell.
    assert(layout->cells.count > 0 && cells[layout->cells.count - 1].character == 0);
    double top = 0;
    uint32_t paragraph_end = 0;
    for (uint32_t first = 0; first < layout->cells.count;) {
        while (paragraph_end < first || !tw_ends_paragraph(&cells[paragraph_end]))
            paragraph_end++;
        tw_line line = {first, fill_line(layout, first, limit), (float)top, 0};
        assert(line.end > first && line.end <= paragraph_end + 1);
        double width = trim_line(layout, &line, limit, cells[paragraph_end].level);
        extent box = line_extent(layout, &line);
        double x = tw_line_start(span_of(layout, &cells[first]), width, style->align);
        tw_order_line(layout, &line);
        for (uint32_t i = 0; i < layout->order.count; i++) {
            tw_text_cell *cell = &cells[layout->order.items[i]];
            cell->x = (float)x;
            cell->baseline = (float)(top + box.ascent);
            x += cell->width;
        }

        line.bottom = (float)(top + box.ascent + box.descent);
        *TW_PUSH(layout->lines) = line;
        layout->size =
            tw_xy(tw_max(layout->size.x, (float)width), tw_max(layout->size.y, line.bottom));
        top += (box.ascent + box.descent) * (double)style->line_spacing;
        first = line.end;
    }
}
