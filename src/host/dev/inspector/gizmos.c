// Outlines entities in the game's own worlds, and picks the one under the pointer. Both are done as
// the game is drawn, so that they see the cameras as the picture does.
#include "host/dev/inspector/inspector.h"
#include "sim/components/common.h"
#include "sim/draw/canvas.h"
#include "sim/game/observer.h"
#include "sim/physics/geometry/geometry.h"
#include <float.h>
#include <math.h>
#include <tickwork/physics.h>

enum {
    LAYER = 30001, ///< Over physics shapes.
    LEAST_SIDE_PX = 14,
};

/// Upright in the entity's own space, which is turned by `angle`.
typedef struct outline {
    tw_vec2 position;
    float angle;
    tw_rect box;
    bool has_shape; ///< A sprite or a collider, and not only a transform.
} outline;

static tw_rect between(tw_vec2 a, tw_vec2 b) {
    return tw_xywh(tw_min(a.x, b.x), tw_min(a.y, b.y), tw_abs(b.x - a.x), tw_abs(b.y - a.y));
}

static tw_rect box_of_sprite(const tw_sprite *sprite, tw_vec2 scale) {
    tw_vec2 size = sprite->size, region = {sprite->region.width, sprite->region.height};
    if (size.x == 0 && size.y == 0 && region.x != 0)
        size = tw_xy(region.x + (float)(sprite->trim.left + sprite->trim.right),
                     region.y + (float)(sprite->trim.top + sprite->trim.bottom));
    else if (size.x == 0 && size.y == 0 && sprite->image.hash)
        size = tw_canvas_image_size(tw_thread_canvas, sprite->image);
    size.x *= sprite->flip_x ? -scale.x : scale.x;
    size.y *= sprite->flip_y ? -scale.y : scale.y;
    tw_vec2 corner = {-size.x * sprite->pivot.x, -size.y * sprite->pivot.y};
    return between(corner, tw_vec2_add(corner, size));
}

static tw_rect box_of_shape(const tw_shape *shape) {
    tw_pose origin = tw_pose_at(tw_xy(0, 0));
    tw_bounds all = {{FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX}};
    for (int i = 0; i < tw_shape_part_count(shape); i++) {
        tw_convex part = tw_shape_part(shape, i, origin);
        all = tw_bounds_union(all, tw_convex_bounds(&part, origin));
    }
    return between(all.low, all.high);
}

/// `pixel` is the size of one pixel of the picture, in world units.
static outline outline_of(const tw_world *world, tw_entity entity, float pixel) {
    tw_transform at = tw_drawn_transform(world, entity);
    const tw_sprite *sprite = tw_get(world, entity, tw_sprite);
    const tw_collider *collider = tw_get(world, entity, tw_collider);
    outline found = {.position = at.position, .angle = at.angle, .has_shape = true};
    if (sprite && !sprite->hidden)
        found.box = box_of_sprite(sprite, at.scale);
    else if (collider && tw_shape_check(&collider->shape, NULL))
        found.box = box_of_shape(&collider->shape);
    else
        found.has_shape = false;
    float wider = tw_max(LEAST_SIDE_PX * pixel - found.box.width, 0);
    float higher = tw_max(LEAST_SIDE_PX * pixel - found.box.height, 0);
    found.box = tw_xywh(found.box.x - wider / 2, found.box.y - higher / 2, found.box.width + wider,
                        found.box.height + higher);
    return found;
}

/// Finds the smallest entity at the point, if there is one, so that a backdrop never wins. One with
/// no shape comes last.
static void pick(const tw_world *world, tw_vec2 screen_point, float pixel, tw_entity *best) {
    tw_vec2 point = tw_screen_to_world(world, tw_camera_at(world, screen_point), screen_point);
    float least = INFINITY;
    TW_EACH(world, (tw_entity, entity), TW_WITH(tw_transform)) {
        outline shape = outline_of(world, entity, pixel);
        float area = shape.has_shape ? shape.box.width * shape.box.height : FLT_MAX;
        tw_vec2 inside = tw_rotate(tw_vec2_sub(point, shape.position), -shape.angle);
        if (area <= least && tw_rect_contains(shape.box, inside)) {
            *best = entity;
            least = area;
        }
    }
}

static void draw_outline(const tw_world *world, tw_entity entity, float pixel, tw_color color) {
    if (!tw_has(world, entity, tw_transform))
        return;
    outline shape = outline_of(world, entity, pixel);
    float margin = 2 * pixel, left = shape.box.x - margin, top = shape.box.y - margin;
    float right = left + shape.box.width + 2 * margin, bottom = top + shape.box.height + 2 * margin;
    tw_vec2 corners[] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
    for (int i = 0; i < TW_COUNT(corners); i++)
        corners[i] = tw_vec2_add(shape.position, tw_rotate(corners[i], shape.angle));
    tw_draw_polygon_outline(corners, TW_COUNT(corners), 4 * pixel, tw_fade(TW_BLACK, 0.6f));
    tw_draw_polygon_outline(corners, TW_COUNT(corners), 2 * pixel, color);
}

static void draw_gizmos(const tw_world *world, void *user) {
    tw_gizmos *self = user;
    const tw_camera *camera = tw_get(world, tw_camera_at(world, self->point), tw_camera);
    float pixel = 1 / (tw_canvas_pixel_scale(tw_thread_canvas) *
                       (camera && camera->zoom > 0 ? camera->zoom : 1));
    if (self->shows_physics)
        tw_draw_physics(world);
    if (self->is_picking)
        pick(world, self->point, pixel, &self->picked);
    tw_pen_layer(LAYER);
    draw_outline(world, self->hovered, pixel, TW_WHITE);
    draw_outline(world, self->selected, pixel, TW_YELLOW);
}

static const tw_observer drawer = {.draw_world = draw_gizmos};

void tw_gizmos_begin(tw_gizmos *gizmos, tw_game *game) {
    gizmos->picked = (tw_entity){0};
    tw_game_add_observer(game, &drawer, gizmos);
}

void tw_gizmos_end(tw_gizmos *gizmos, tw_game *game) {
    tw_game_remove_observer(game, &drawer, gizmos);
    if (gizmos->is_picking)
        gizmos->selected = gizmos->picked;
    gizmos->is_picking = false;
}
