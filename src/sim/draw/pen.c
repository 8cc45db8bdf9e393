// The pen, which holds the space, layer, blend, material and clip that a draw system draws with.
#include "base/context.h"
#include "sim/draw/internal.h"

tw_canvas *tw_canvas_for(const char *function) {
    if (tw_thread_canvas && tw_thread_canvas->pen.batcher)
        return tw_thread_canvas;
    tw_mistake("draw", "%s works only in a draw system; list one in the scene's .draw", function);
    return NULL;
}

void tw_pen_add(const tw_pen *pen, tw_source source, tw_quad *quad) {
    quad->is_additive = pen->blend == TW_BLEND_ADD;
    tw_draw_state state = {source, TW_FILTER_LINEAR, tw_batch_blend(pen->blend), pen->shading};
    tw_batcher_add(pen->batcher, pen->layer, &state, quad);
}

// Gives the pen the material of `from` and this clip. Either may be NULL.
static void set_shading(tw_canvas *canvas, const tw_shading *from, const tw_rect *clip) {
    if (!clip && !(from && (from->shader || from->viewer != 0))) {
        canvas->pen.shading = NULL;
        return;
    }
    tw_shading *shading = tw_arena_alloc(&canvas->arena, sizeof *shading);
    *shading = from ? *from : (tw_shading){0};
    shading->clip = clip;
    canvas->pen.shading = shading;
}

void tw_pen_space(tw_space space) {
    tw_canvas *canvas = tw_canvas_for(__func__);
    if (!canvas)
        return;
    tw_batcher *batcher = space == TW_SCREEN ? &canvas->screen_batcher : &canvas->world_batcher;
    if (batcher != canvas->pen.batcher)
        set_shading(canvas, canvas->pen.shading, NULL);
    canvas->pen.batcher = batcher;
}

void tw_pen_layer(int layer) {
    tw_canvas *canvas = tw_canvas_for(__func__);
    if (canvas)
        canvas->pen.layer = layer;
}

void tw_pen_blend(tw_blend blend) {
    tw_canvas *canvas = tw_canvas_for(__func__);
    if (canvas)
        canvas->pen.blend = blend;
}

void tw_pen_align(tw_align align) {
    tw_canvas *canvas = tw_canvas_for(__func__);
    if (canvas)
        canvas->pen.align = align;
}

void tw_pen_font(tw_font_id font) {
    tw_canvas *canvas = tw_canvas_for(__func__);
    if (canvas)
        canvas->pen.font = font;
}

void tw_pen_material(const tw_material *material) {
    tw_canvas *canvas = tw_canvas_for(__func__);
    if (canvas)
        set_shading(canvas, tw_canvas_shading(canvas, material),
                    canvas->pen.shading ? canvas->pen.shading->clip : NULL);
}

void tw_pen_clip(tw_rect rect) {
    tw_canvas *canvas = tw_canvas_for(__func__);
    if (canvas)
        set_shading(canvas, canvas->pen.shading, tw_arena_copy(&canvas->arena, &rect, sizeof rect));
}

void tw_pen_unclip(void) {
    tw_canvas *canvas = tw_canvas_for(__func__);
    if (canvas)
        set_shading(canvas, canvas->pen.shading, NULL);
}
