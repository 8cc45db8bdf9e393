// Drawing collision shapes, and the debug view of a world's colliders, contacts and joints.
#include "sim/components/common.h"
#include "sim/physics/obstacles.h"

TW_ENGINE_COSMETIC(tw_physics_view, is_shown);

enum {
    SIDES_IN_A_TURN = 32,
    MAX_POINTS = SIDES_IN_A_TURN + 2 * TW_MAX_CORNERS + 1,
};

/// The part's outline, with an arc at each corner if it is round.
static int trace(const tw_convex *part, tw_pose pose, tw_vec2 points[MAX_POINTS]) {
    int count = 0;
    for (int i = 0; i < part->count; i++) {
        tw_vec2 from = part->normals[(i + part->count - 1) % part->count], to = part->normals[i];
        float angle = part->radius > 0 ? tw_abs(tw_atan2(tw_cross(from, to), tw_dot(from, to))) : 0;
        int sides = (int)tw_ceil(angle * SIDES_IN_A_TURN / TW_TAU);
        for (int s = 0; s <= sides && count < MAX_POINTS; s++) {
            tw_vec2 offset = s > 0 ? tw_rotate(from, angle * (float)s / (float)sides) : from;
            points[count++] =
                tw_pose_point(pose, tw_vec2_add_scaled(part->points[i], offset, part->radius));
        }
    }
    return count;
}

/// A `thickness` of 0 fills the part.
static void draw_part(const tw_convex *part, tw_pose pose, float thickness, tw_color color) {
    tw_vec2 first = tw_pose_point(pose, part->points[0]), points[MAX_POINTS];
    if (part->count == 1 && thickness > 0)
        tw_draw_circle_outline(first, part->radius + thickness / 2, thickness, color);
    else if (part->count == 1)
        tw_draw_circle(first, part->radius, color);
    else if (part->count == 2 && (thickness == 0 || part->radius == 0))
        tw_draw_line(first, tw_pose_point(pose, part->points[1]), thickness + 2 * part->radius,
                     color);
    else if (thickness > 0)
        tw_draw_polygon_outline(points, trace(part, pose, points), thickness, color);
    else
        tw_draw_polygon(points, trace(part, pose, points), color);
}

static void draw_parts(const tw_shape *shape, tw_transform at, float thickness, tw_color color) {
    int count = tw_shape_check(shape, NULL) ? tw_shape_part_count(shape) : 0;
    for (int i = 0; i < count; i++) {
        tw_convex part = tw_shape_part(shape, i, tw_pose_at(tw_xy(0, 0)));
        draw_part(&part, (tw_pose){at.position, tw_direction(at.angle)}, thickness, color);
    }
}

void tw_draw_shape(const tw_shape *shape, tw_transform at, tw_color color) {
    draw_parts(shape, at, 0, color);
}

void tw_draw_shape_outline(const tw_shape *shape, tw_transform at, float thickness,
                           tw_color color) {
    if (thickness > 0)
        draw_parts(shape, at, thickness, color);
}

static tw_color color_of(const tw_placed_shape *shape) {
    return shape->collider->is_sensor    ? TW_YELLOW
           : shape->collider->is_one_way ? TW_CYAN
           : shape->kind == TW_STATIC    ? TW_GREEN
           : shape->kind == TW_KINEMATIC ? TW_BLUE
           : shape->is_asleep            ? TW_GRAY
                                         : TW_ORANGE;
}

static float draw_obstacle(const tw_placed_shape *shape, void *user) {
    const tw_convex *part = shape->convex;
    float line = *(const float *)user;
    tw_color color = color_of(shape);
    draw_part(part, shape->pose, 0, tw_fade(color, 0.25f));
    draw_part(part, shape->pose, line, color);
    // A spoke shows how a circle has turned, and a tick which side of a chain blocks.
    tw_vec2 from =
        part->count == 1 ? part->points[0] : tw_vec2_lerp(part->points[0], part->points[1], 0.5f);
    tw_vec2 offset =
        part->count == 1 ? tw_xy(part->radius, 0) : tw_vec2_scale(part->normals[0], 4 * line);
    if (part->count == 1 || part->is_one_sided)
        tw_draw_line(tw_pose_point(shape->pose, from),
                     tw_pose_point(shape->pose, tw_vec2_add(from, offset)), line, color);
    return 1;
}

static void draw_contact(const tw_contact *contact, void *user) {
    float line = *(const float *)user;
    tw_draw_circle(contact->point, 1.5f * line, TW_RED);
    tw_draw_line(contact->point, tw_vec2_add_scaled(contact->point, contact->normal, 5 * line),
                 line / 2, TW_RED);
}

static tw_vec2 draw_anchor(const tw_world *world, tw_entity body, tw_vec2 anchor, float line) {
    tw_transform at = tw_world_transform(world, body);
    tw_vec2 point = tw_vec2_add(at.position, tw_rotate(anchor, at.angle));
    if (!tw_is_none(body))
        tw_draw_line(at.position, point, line / 2, tw_fade(TW_WHITE, 0.5f));
    tw_draw_circle_outline(point, 2.5f * line, line, TW_WHITE);
    return point;
}

void tw_draw_physics(const tw_world *world) {
    tw_rect seen = tw_camera_bounds(world, (tw_entity){0});
    tw_bounds bounds = tw_bounds_of_rect(seen);
    float line = seen.height / 400;
    TW_EACH(world, (tw_entity, camera), TW_WITH(tw_camera))
        bounds = tw_bounds_union(bounds, tw_bounds_of_rect(tw_camera_bounds(world, camera)));
    tw_pen_layer(30000);
    tw_visit_obstacles(world, bounds, tw_xy(0, 0), draw_obstacle, &line);
    tw_physics_visit_contacts(world, draw_contact, &line);
    TW_EACH(world, (const tw_joint, joint)) {
        tw_vec2 on_a = draw_anchor(world, joint->a, joint->anchor_a, line);
        tw_draw_line(on_a, draw_anchor(world, joint->b, joint->anchor_b, line), line, TW_WHITE);
    }
}

static void draw_if_shown(const tw_world *world) {
    if (tw_single(world, tw_physics_view)->is_shown)
        tw_draw_physics(world);
}

TW_HOOKS(tw_physics_view, .draw = draw_if_shown);

void tw_show_physics(tw_world *world, bool is_shown) {
    tw_add(world, tw_scene_entity(world), TW(tw_physics_view, .is_shown = is_shown));
}
