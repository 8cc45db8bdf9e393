// The driver of text layout, and its middle stages: cutting text into cells and words, and giving
// each cell its width.
#include "base/wire.h"
#include "sim/text/typesetter.h"
#include "sim/text/unicode.h"
#include <assert.h>
#include <math.h>

void tw_layout_free(tw_text_layout *layout) {
    tw_buffer_free(&layout->unmarked);
    tw_free(layout->spans.items);
    tw_free(layout->cells.items);
    tw_free(layout->lines.items);
    tw_free(layout->order.items);
}

static void measure_span(tw_typesetter *typesetter, tw_text_span *span) {
    uint32_t line = 0, ascent = 0;
    if (span->font.hash) {
        tw_measurement measured =
            tw_typesetter_measure(typesetter, &(tw_measure_request){.font = span->font});
        tw_wire numbers = {.next = measured.bytes, .left = measured.size};
        line = (uint32_t)tw_wire_take(&numbers, UINT32_MAX);
        ascent = (uint32_t)tw_wire_take(&numbers, UINT32_MAX);
    }
    span->is_built_in = line == 0;
    span->unit = (double)span->size / (span->is_built_in ? TW_FONT_LINE_HEIGHT : line);
    span->ascent = span->unit * (span->is_built_in ? TW_FONT_BASELINE : ascent);
}

static void cut_cells(tw_text_layout *layout) {
    uint32_t span = 0, paragraph = 0;
    bool is_mixed = false;
    const char *next = layout->text;
    for (uint32_t character = 1; character != 0;) {
        uint32_t offset = (uint32_t)(next - layout->text);
        while (span + 1 < layout->spans.count && layout->spans.items[span + 1].start <= offset)
            span++;
        character = (uint8_t)next[0];
        // Printable ASCII with no mark after it needs none of Unicode's rules.
        bool is_simple = character >= ' ' && character < 128 && (uint8_t)next[1] < 128;
        if (is_simple)
            next++;
        else
            character = tw_grapheme_next(&next);

        tw_character_class direction = tw_class_of(character);
        tw_text_cell *cell = TW_PUSH(layout->cells);
        *cell = (tw_text_cell){.offset = offset,
                               .character = character,
                               .span = span,
                               .shape = TW_MISSING,
                               .direction = (uint8_t)direction,
                               .is_space =
                                   is_simple ? character == ' ' : tw_is_breaking_space(character)};
        is_mixed |= direction == TW_CLASS_RIGHT || direction == TW_CLASS_ARABIC ||
                    direction == TW_CLASS_ARABIC_NUMBER;
        if (tw_ends_paragraph(cell)) {
            if (is_mixed)
                tw_resolve_levels(&layout->cells.items[paragraph], layout->cells.count - paragraph);
            paragraph = layout->cells.count;
            is_mixed = false;
        }
    }
}

/// These are measured one at a time, so that a score or a Japanese sentence that changes needs
/// nothing new of the host, and adds nothing to a recording.
static bool stands_alone(const tw_text_cell *cell) {
    return cell->is_space || (cell->character >= '0' && cell->character <= '9') ||
           tw_ends_paragraph(cell) || (cell->character > 127 && tw_is_cjk(cell->character));
}

/// How many cells are shaped together with `first`. A change of colour does not end a word.
static uint32_t word_length(const tw_text_layout *layout, const tw_text_cell *first) {
    if (stands_alone(first))
        return 1;
    const tw_text_span *style = &layout->spans.items[first->span];
    uint32_t count = 1;
    for (; count < TW_MAX_WORD_CELLS && !stands_alone(&first[count]); count++) {
        const tw_text_span *span = &layout->spans.items[first[count].span];
        if (first[count].level != first->level || span->icon.hash ||
            span->font.hash != style->font.hash || span->size != style->size)
            break;
    }
    return count;
}

static void measure_built_in(const tw_text_layout *layout, tw_text_cell *cell, double unit) {
    bool is_one_byte = cell[1].offset - cell->offset == 1;
    uint32_t shown = is_one_byte ? cell->character : tw_font_compose(layout->text + cell->offset);
    cell->width = unit * tw_font_glyph(shown).advance;
}

/// Returns how many cells it measured.
static uint32_t measure_word(tw_typesetter *typesetter, tw_text_cell *cells) {
    const tw_text_layout *layout = &typesetter->layout;
    const tw_text_span *span = &layout->spans.items[cells->span];
    uint32_t count = word_length(layout, cells);
    assert(cells + count < layout->cells.items + layout->cells.count);
    tw_measure_request request = {.font = span->font,
                                  .word = layout->text + cells->offset,
                                  .word_size = cells[count].offset - cells->offset,
                                  .is_right_to_left = cells->level % 2};
    tw_measurement measured = tw_typesetter_measure(typesetter, &request);
    cells->shape = measured.shape;
    tw_wire numbers = {.next = measured.bytes, .left = measured.size};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t number = (uint32_t)tw_wire_take(&numbers, UINT32_MAX);
        cells[i].width = span->unit * (number >> 1);
        cells[i].is_joined = number & 1;
        if (measured.size == 0)
            measure_built_in(layout, &cells[i], (double)span->size / TW_FONT_LINE_HEIGHT);
    }
    return count;
}

static void measure_cells(tw_typesetter *typesetter) {
    const tw_text_layout *layout = &typesetter->layout;
    for (uint32_t i = 0; i < layout->cells.count; i++) {
        tw_text_cell *cell = &layout->cells.items[i];
        const tw_text_span *span = &layout->spans.items[cell->span];
        if (tw_ends_paragraph(cell) || cell->character == '\t')
            continue;
        if (span->icon.hash)
            cell->width = (double)span->icon_size.x * (double)span->size;
        else if (span->is_built_in)
            measure_built_in(layout, cell, span->unit);
        else
            i += measure_word(typesetter, cell) - 1;
    }
}

const tw_text_layout *tw_lay_out(tw_typesetter *typesetter, const tw_text_style *style,
                                 const char *text, tw_text_format format) {
    static const tw_text_style plain = {TW_DEFAULTS_(tw_text_style)};
    style = style ? style : &plain;
    tw_text_layout *layout = &typesetter->layout;
    layout->text = text ? text : "";
    layout->spans.count = layout->cells.count = layout->lines.count = 0;
    layout->size = tw_xy(0, 0);
    if (!(style->size > 0 && isfinite(style->size)))
        return layout;

    tw_text_span base = {.font = style->font, .size = style->size, .color = style->color};
    if (format == TW_MARKUP)
        tw_read_markup(layout, base, layout->text);
    else
        *TW_PUSH(layout->spans) = base;
    assert(layout->spans.count > 0 && layout->spans.items[0].start == 0);
    tw_shaper_trim(&typesetter->shaper);
    for (uint32_t i = 0; i < layout->spans.count; i++)
        measure_span(typesetter, &layout->spans.items[i]);
    cut_cells(layout);
    measure_cells(typesetter);
    tw_break_lines(layout, style);
    return layout;
}
