// In a transition, the outgoing and the incoming stack of worlds are each drawn into a texture. The
// batches that are made here put those on a black screen.
#include "sim/draw/internal.h"

#include <assert.h>

void tw_canvas_begin_stack(tw_canvas *canvas, tw_transition_role role) {
    canvas->role = role;
    canvas->stack++;
    canvas->depth = 0;
}

static void cover(tw_canvas *canvas, tw_source source, tw_color color) {
    if (canvas->list.transition.count++ == 0)
        canvas->list.transition.first = canvas->builder.batches.count;
    tw_list_cover(&canvas->builder, &canvas->arena, tw_canvas_area(canvas),
                  (tw_draw_state){source, .filter = TW_FILTER_NEAREST}, color);
}

// The stacks add up, which is exact over black, whatever their own alpha.
static void add_stack(tw_canvas *canvas, tw_transition_role role, float weight, tw_vec2 offset_px) {
    assert(role != TW_NO_TRANSITION);
    tw_list_builder *builder = &canvas->builder;
    cover(canvas, (tw_source){TW_SOURCE_TRANSITION, role}, (tw_color){1, 1, 1, weight});
    builder->last_chunk->quads[0].is_additive = 1;
    builder->batches.items[builder->batches.count - 1].view.origin_px = offset_px;
}

void tw_canvas_fade(tw_canvas *canvas, tw_color color, float amount) {
    add_stack(canvas, canvas->role, 1, tw_xy(0, 0));
    cover(canvas, (tw_source){0}, (tw_color){color.r, color.g, color.b, amount});
}

void tw_canvas_cross_fade(tw_canvas *canvas, float progress) {
    add_stack(canvas, TW_OUTGOING, 1 - progress, tw_xy(0, 0));
    add_stack(canvas, TW_INCOMING, progress, tw_xy(0, 0));
}

void tw_canvas_slide(tw_canvas *canvas, tw_vec2 direction, float progress) {
    tw_pixel_rect area = tw_canvas_area(canvas);
    tw_vec2 way = {direction.x * (float)area.width, direction.y * (float)area.height};
    // By whole pixels, so that nothing blurs and the stacks meet exactly.
    tw_vec2 moved = {tw_round(way.x * progress), tw_round(way.y * progress)};
    add_stack(canvas, TW_OUTGOING, 1, moved);
    add_stack(canvas, TW_INCOMING, 1, tw_vec2_sub(moved, way));
}
