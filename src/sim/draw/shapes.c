// Rectangles, circles and lines are all one shape, a box with round corners, whose smooth edge the
// fragment shader finds from its distance.
#include "sim/draw/internal.h"

static void add_box(const tw_canvas *canvas, tw_quad box, float radius, float thickness) {
    box.kind = TW_QUAD_BOX;
    box.detail[0] = radius > 0 ? radius : 0;
    box.detail[1] = thickness;
    if (tw_batcher_sees(canvas->pen.batcher, tw_quad_bounds(&box)))
        tw_pen_add(&canvas->pen, (tw_source){0}, &box);
}

static void draw_box(const char *function, tw_rect rect, float radius, float thickness,
                     tw_color color) {
    const tw_canvas *canvas = tw_canvas_for(function);
    if (!canvas || !(rect.width > 0 && rect.height > 0))
        return;
    tw_bounds at = tw_bounds_of_rect(rect);
    tw_quad box = {at.low, {at.high.x, at.low.y}, {at.low.x, at.high.y}, .color = color};
    add_box(canvas, box, radius, thickness);
}

static tw_rect square_around(tw_vec2 center, float radius) {
    return tw_xywh(center.x - radius, center.y - radius, 2 * radius, 2 * radius);
}

void tw_draw_rect(tw_rect rect, tw_color color) {
    draw_box(__func__, rect, 0, 0, color);
}

void tw_draw_rounded_rect(tw_rect rect, float radius, tw_color color) {
    draw_box(__func__, rect, radius, 0, color);
}

void tw_draw_circle(tw_vec2 center, float radius, tw_color color) {
    draw_box(__func__, square_around(center, radius), radius, 0, color);
}

void tw_draw_rect_outline(tw_rect rect, float thickness, tw_color color) {
    if (thickness > 0)
        draw_box(__func__, rect, 0, thickness, color);
}

void tw_draw_rounded_rect_outline(tw_rect rect, float radius, float thickness, tw_color color) {
    if (thickness > 0)
        draw_box(__func__, rect, radius, thickness, color);
}

void tw_draw_circle_outline(tw_vec2 center, float radius, float thickness, tw_color color) {
    if (thickness > 0)
        draw_box(__func__, square_around(center, radius), radius, thickness, color);
}

void tw_draw_line(tw_vec2 from, tw_vec2 to, float thickness, tw_color color) {
    const tw_canvas *canvas = tw_canvas_for(__func__);
    if (!canvas || !(thickness > 0))
        return;
    float radius = thickness / 2;
    tw_vec2 along = tw_vec2_scale(tw_normalize(tw_vec2_sub(to, from)), radius);
    if (along.x == 0 && along.y == 0)
        along.x = radius;
    tw_vec2 across = {-along.y, along.x};
    tw_vec2 start = tw_vec2_sub(from, along);
    tw_quad box = {
        .a = tw_vec2_sub(start, across),
        .b = tw_vec2_sub(tw_vec2_add(to, along), across),
        .c = tw_vec2_add(start, across),
        .color = color,
    };
    add_box(canvas, box, radius, 0);
}
