// Draws text: sim/text lays it out, and each glyph becomes a quad, from the built-in font's image
// or from the atlas of rasterised glyphs.
#include "base/context.h"
#include "sim/draw/internal.h"
#include "sim/text/font.h"
#include "sim/text/typesetter.h"
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_EM_PX = 512,   ///< Larger glyphs are magnified from this size.
    SHORT_TEXT = 1024, ///< In bytes.
};

typedef struct printer {
    tw_canvas *canvas;
    tw_typesetter *typesetter;
    tw_vec2 at;
    float opacity;
} printer;

static tw_vec2 turned(const tw_pen *pen, tw_vec2 point) {
    if (pen->text_angle == 0)
        return point;
    return tw_vec2_add(pen->text_pivot,
                       tw_rotate(tw_vec2_sub(point, pen->text_pivot), pen->text_angle));
}

static void add_quad(tw_canvas *canvas, tw_image_id image, tw_rect region, tw_vec2 corner,
                     float scale, tw_quad quad) {
    const tw_sprite_image *found = tw_canvas_image(canvas, image);
    tw_vec2 texel = found->inverse_size;
    quad.a = turned(&canvas->pen, corner);
    quad.b = turned(&canvas->pen, tw_xy(corner.x + region.width * scale, corner.y));
    quad.c = turned(&canvas->pen, tw_xy(corner.x, corner.y + region.height * scale));
    quad.detail[0] = region.x * texel.x;
    quad.detail[1] = region.y * texel.y;
    quad.detail[2] = (region.x + region.width) * texel.x;
    quad.detail[3] = (region.y + region.height) * texel.y;
    if (tw_batcher_sees(canvas->pen.batcher, tw_quad_bounds(&quad)))
        tw_pen_add(&canvas->pen, found->source, &quad);
}

static void add_built_in_glyph(tw_canvas *canvas, const tw_text_span *span, tw_vec2 origin,
                               tw_rect region) {
    if (region.width == 0)
        return;
    // Half a texel of the clear margin comes along, to hold the smooth edge.
    region = tw_xywh(region.x - 0.5f, region.y - 0.5f, region.width + 1, region.height + 1);
    float scale = span->size / TW_FONT_LINE_HEIGHT;
    tw_vec2 corner = {origin.x - scale / 2, origin.y - scale * (TW_FONT_BASELINE + 0.5f)};
    add_quad(canvas, canvas->font, region, corner, scale,
             (tw_quad){.color = span->color, .kind = TW_QUAD_GLYPH});
}

/// Moves `origin` onto the picture's pixels, unless they are turned or there are several cameras.
/// Returns the phase that makes up the difference across.
static uint32_t snap_to_pixels(const tw_batcher *batcher, tw_vec2 *origin) {
    const tw_view *view = &batcher->viewers.items[0].view;
    if (batcher->viewers.count != 1 || view->x_axis_px.y != 0 || !(view->x_axis_px.x > 0))
        return 0;
    tw_pixel_point exact = tw_view_point(view, *origin);
    double x = floor(exact.x * TW_GLYPH_PHASES + 0.5) / TW_GLYPH_PHASES;
    tw_vec2 shift_px = {(float)(floor(x) - exact.x), (float)(floor(exact.y + 0.5) - exact.y)};
    *origin = tw_vec2_add_scaled(*origin, shift_px, 1 / view->x_axis_px.x);
    return isfinite(x) ? (uint32_t)((x - floor(x)) * TW_GLYPH_PHASES) : 0;
}

static void add_file_glyph(const printer *out, const tw_word_glyph *glyph, tw_vec2 origin, float em,
                           tw_color color) {
    const tw_pen *pen = &out->canvas->pen;
    const tw_batcher *batcher = pen->batcher;
    // Generous bounds, so that what is far out of sight is never rasterised.
    tw_vec2 place = turned(pen, origin);
    float em_px = em * batcher->scale;
    if (!(em_px * TW_GLYPH_PHASES >= 1) ||
        !tw_batcher_sees(batcher, tw_bounds_grown((tw_bounds){place, place}, 4 * em)))
        return;

    tw_glyph_request request = {glyph->file, glyph->glyph, MAX_EM_PX * TW_GLYPH_PHASES, 0};
    float texel = em / MAX_EM_PX;
    if (em_px <= MAX_EM_PX) {
        request.em = (uint32_t)floorf(em_px * TW_GLYPH_PHASES + 0.5f);
        request.phase = pen->text_angle == 0 ? snap_to_pixels(batcher, &origin) : 0;
        texel = 1 / batcher->scale;
    }
    tw_atlas_glyph found = tw_atlas_find(&out->typesetter->atlas, &out->typesetter->shaper,
                                         out->canvas->assets, request);
    if (found.page.hash)
        add_quad(out->canvas, found.page, found.region,
                 tw_vec2_add_scaled(origin, found.corner, texel), texel,
                 (tw_quad){.color = color, .kind = TW_QUAD_IMAGE});
}

static tw_vec2 origin_of(const printer *out, const tw_text_cell *cell) {
    return tw_xy(out->at.x + cell->x, out->at.y + cell->baseline);
}

static void add_word(const printer *out, const tw_text_cell *cells) {
    const tw_shaper *shaper = &out->typesetter->shaper;
    const tw_shaped_word *shape = &shaper->shapes.items[cells->shape];
    for (uint32_t i = 0; i < shape->glyph_count; i++) {
        const tw_word_glyph *glyph = &shaper->glyphs.items[shape->first_glyph + i];
        const tw_text_span *span = &out->typesetter->layout.spans.items[cells[glyph->cell].span];
        tw_vec2 origin =
            tw_vec2_add_scaled(origin_of(out, &cells[glyph->cell]),
                               tw_xy((float)glyph->x, -(float)glyph->y), (float)span->unit);
        if (glyph->file == TW_BUILT_IN_FACE)
            add_built_in_glyph(out->canvas, span, origin, tw_font_glyph(glyph->glyph).region);
        else
            add_file_glyph(out, glyph, origin, (float)(span->unit * shape->units_per_em),
                           span->color);
    }
}

static void add_icon(const printer *out, const tw_text_span *span, tw_vec2 origin) {
    tw_sprite sprite = TW_MAKE(tw_sprite, .image = span->icon, .region = span->icon_region,
                               .size = tw_vec2_scale(span->icon_size, span->size),
                               .pivot = {0, 0.5f}, .tint = tw_fade(TW_WHITE, out->opacity));
    origin.y += span->size / 2 - (float)span->ascent;
    tw_draw_sprite(&sprite, TW_MAKE(tw_transform, .position = origin));
}

void tw_canvas_transcribe(tw_canvas *canvas, struct tw_buffer *transcript) {
    canvas->transcript = transcript;
}

static bool is_in_sight(const printer *out, const tw_text_layout *layout) {
    const tw_pen *pen = &out->canvas->pen;
    const tw_rect *clip = pen->shading ? pen->shading->clip : NULL;
    for (uint32_t i = 0; i < layout->cells.count; i++) {
        const tw_text_cell *cell = &layout->cells.items[i];
        const tw_text_span *span = &layout->spans.items[cell->span];
        tw_vec2 middle = tw_vec2_add(origin_of(out, cell),
                                     tw_xy((float)cell->width / 2, -(float)span->ascent / 2));
        middle = turned(pen, middle);
        if (!tw_ends_paragraph(cell) && span->color.a > 0 &&
            tw_batcher_sees(pen->batcher, (tw_bounds){middle, middle}) &&
            (!clip || tw_rect_contains(*clip, middle)))
            return true;
    }
    return false;
}

/// Most text is a label: one line of ASCII in the built-in font. Its glyphs go where layout
/// would put them, with none of its stages. Returns false, having drawn nothing, for other text.
static bool print_label(const printer *out, const tw_text_style *style, const char *text) {
    if (!style || !text || style->font.hash || style->wrap_width > 0 ||
        !(style->size > 0 && isfinite(style->size)))
        return false;
    const tw_text_span span = {.size = style->size,
                               .color = style->color,
                               .unit = (double)style->size / TW_FONT_LINE_HEIGHT,
                               .is_built_in = true};
    const tw_glyph *ascii = out->typesetter->ascii;
    double width = 0;
    for (const char *next = text; *next; next++) {
        if ((uint8_t)*next < ' ' || (uint8_t)*next > '~')
            return false;
        width += span.unit * ascii[*next - ' '].advance;
    }
    double x = tw_line_start(&span, width - span.unit, style->align);
    float y = out->at.y + (float)(span.unit * TW_FONT_BASELINE);
    for (const char *next = text; *next; next++) {
        const tw_glyph *glyph = &ascii[*next - ' '];
        add_built_in_glyph(out->canvas, &span, tw_xy(out->at.x + (float)x, y), glyph->region);
        x += span.unit * glyph->advance;
    }
    return true;
}

static void print_any(const printer *out, const tw_text_style *style, const char *text,
                      tw_text_format format) {
    tw_canvas *canvas = out->canvas;
    tw_atlas_begin(&out->typesetter->atlas, canvas->frame);
    const tw_text_layout *layout = tw_lay_out(out->typesetter, style, text, format);
    if (canvas->transcript && is_in_sight(out, layout))
        tw_buffer_write(canvas->transcript, layout->text, strlen(layout->text) + 1);
    for (uint32_t i = 0; i < layout->cells.count; i++) {
        const tw_text_cell *cell = &layout->cells.items[i];
        const tw_text_span *span = &layout->spans.items[cell->span];
        if (cell->shape != TW_MISSING)
            add_word(out, cell);
        else if (span->is_built_in && !span->icon.hash && !cell->is_space &&
                 !tw_ends_paragraph(cell))
            add_built_in_glyph(canvas, span, origin_of(out, cell),
                               tw_font_glyph(tw_font_compose(layout->text + cell->offset)).region);
    }
    // Icons come last, so that they do not split the glyphs' draw call.
    for (uint32_t i = 0; format == TW_MARKUP && i < layout->cells.count; i++) {
        const tw_text_cell *cell = &layout->cells.items[i];
        if (layout->spans.items[cell->span].icon.hash)
            add_icon(out, &layout->spans.items[cell->span], origin_of(out, cell));
    }
}

static void print(tw_canvas *canvas, tw_vec2 at, const tw_text_style *style, const char *text,
                  tw_text_format format) {
    if (!canvas)
        return;
    printer out = {canvas, tw_typesetter_borrow(), at, style ? style->color.a : 1};
    if (format == TW_MARKUP || canvas->transcript || !print_label(&out, style, text))
        print_any(&out, style, text, format);
    tw_typesetter_return(out.typesetter);
}

void tw_draw_styled_text(tw_vec2 at, const tw_text_style *style, const char *text) {
    print(tw_canvas_for(__func__), at, style, text, TW_PLAIN_TEXT);
}

void tw_draw_markup(tw_vec2 at, const tw_text_style *style, const char *markup) {
    print(tw_canvas_for(__func__), at, style, markup, TW_MARKUP);
}

// Formats into `buffer`, which takes one pass, or into `arena` if the text is longer.
TW_PRINTF_(3, 0)
static const char *format_text(char buffer[SHORT_TEXT], tw_arena *arena, const char *format,
                               va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = format ? vsnprintf(buffer, SHORT_TEXT, format, arguments) : -1;
    const char *text = length >= SHORT_TEXT ? tw_arena_format_list(arena, format, again) : buffer;
    va_end(again);
    return length < 0 ? "" : text;
}

void tw_draw_text(tw_vec2 at, float size, tw_color color, const char *format, ...) {
    tw_canvas *canvas = tw_canvas_for(__func__);
    if (!canvas)
        return;
    char buffer[SHORT_TEXT];
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_text(buffer, &canvas->arena, format, arguments);
    va_end(arguments);
    tw_text_style style = TW_MAKE(tw_text_style, .font = canvas->pen.font, .size = size,
                                  .color = color, .align = canvas->pen.align);
    print(canvas, at, &style, text, TW_PLAIN_TEXT);
}

tw_vec2 tw_text_size(float size, const char *format, ...) {
    tw_text_style style = TW_MAKE(tw_text_style, .size = size);
    tw_context *context = tw_context_current();
    if (tw_thread_canvas && tw_thread_canvas->pen.batcher)
        style.font = tw_thread_canvas->pen.font;
    char buffer[SHORT_TEXT];
    tw_arena overflow = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *text =
        format_text(buffer, context ? &context->scratch : &overflow, format, arguments);
    va_end(arguments);
    tw_vec2 measured = tw_measure_text(&style, text);
    tw_arena_free(&overflow);
    return measured;
}
