// `tw_touchable` and what builds on it: hovering over, clicking and dragging entities, with the
// pointer or with fingers.
#include "sim/components/common.h"
#include "sim/draw/split.h"
#include "sim/draw/view.h"
#include "sim/ecs/world.h"

TW_ENGINE_COMPONENT(tw_touchable, size, radius, layer, disabled, is_hovered, is_held, finger,
                    camera, grip, (tw_added_int, player));
TW_ENGINE_COMPONENT(tw_draggable, fling, velocity_);
TW_ENGINE_STRUCT(tw_grabbed, entity, finger, point, (tw_added_int, player));
TW_ENGINE_STRUCT(tw_let_go, entity, finger, point, (tw_added_int, player));
TW_ENGINE_STRUCT(tw_clicked, entity, finger, point, (tw_added_int, player));
TW_ENGINE_COMPONENT(tw_on_click, event);

TW_HOOKS(tw_on_click, .needs = {TW_TYPE(tw_touchable)});
TW_HOOKS(tw_draggable, .needs = {TW_TYPE(tw_touchable)});

typedef struct hit {
    tw_entity entity, camera;
} hit;

static bool covers(const tw_world *world, tw_entity entity, const tw_touchable *shape,
                   tw_vec2 point) {
    tw_transform at = tw_world_transform(world, entity);
    if (at.scale.x == 0 || at.scale.y == 0)
        return false;
    point = tw_local_point(at, point);
    return shape->radius > 0
               ? tw_length(point) <= shape->radius
               : tw_abs(point.x) <= shape->size.x / 2 && tw_abs(point.y) <= shape->size.y / 2;
}

static tw_entity topmost(const tw_world *world, tw_vec2 point, int min_layer, int max_layer) {
    tw_entity top = {0};
    TW_EACH(world, (tw_entity, entity), (const tw_touchable, shape), TW_UNFLAGGED) {
        bool is_higher =
            shape->layer > min_layer ||
            (shape->layer == min_layer &&
             (tw_is_none(top) || tw_birth_of(world, entity) > tw_birth_of(world, top)));
        if (!shape->disabled && is_higher && shape->layer <= max_layer &&
            covers(world, entity, shape, point)) {
            top = entity;
            min_layer = shape->layer;
        }
    }
    return top;
}

static hit hit_at(const tw_world *world, int player, tw_vec2 screen_point) {
    if (tw_is_none(tw_player_camera_at(world, player, screen_point)))
        return (hit){.entity = topmost(world, screen_point, INT32_MIN, INT32_MAX)};
    tw_vec2 screen = tw_screen_size();
    tw_vec2 fraction = {screen_point.x / screen.x, screen_point.y / screen.y};
    hit top = {0};
    TW_EACH(world, (tw_entity, entity), (const tw_camera, camera)) {
        if (!tw_player_sees_camera(world, player, entity) ||
            !tw_rect_contains(tw_camera_viewport(world, entity), fraction) ||
            (!tw_is_none(top.camera) && tw_is_camera_above(world, top.camera, entity)))
            continue;
        tw_entity found = topmost(world, tw_screen_to_world(world, entity, screen_point),
                                  camera->min_layer, camera->max_layer);
        // An opaque inset hides what is beneath it.
        if (!tw_is_none(found) || camera->background.a >= 1)
            top = (hit){found, entity};
    }
    return top;
}

tw_entity tw_touchable_at(const tw_world *world, tw_vec2 screen_point) {
    return hit_at(world, tw_viewing_machine(), screen_point).entity;
}

static void drag(tw_world *world, tw_entity entity, tw_draggable *draggable, tw_vec2 to,
                 bool lets_go) {
    const float memory_seconds = 0.05f;
    tw_transform *at = tw_get(world, entity, tw_transform);
    to = tw_point_in_parent(world, entity, to);
    tw_vec2 speed = tw_vec2_scale(tw_vec2_sub(to, at->position), 1 / tw_time()->delta);
    // A mouse need not report in every step, so one step's motion says little.
    draggable->velocity_ = tw_vec2_lerp(speed, draggable->velocity_, tw_decay(1 / memory_seconds));
    at->position = to;
    tw_velocity *velocity = tw_get(world, entity, tw_velocity);
    if (velocity)
        velocity->linear =
            lets_go ? tw_vec2_scale(draggable->velocity_, draggable->fling) : tw_xy(0, 0);
    if (lets_go)
        draggable->velocity_ = tw_xy(0, 0);
}

static void click(tw_world *world, tw_entity entity, int player, int finger, tw_vec2 point) {
    // So that a sprite button that quits does so for whoever clicked it.
    tw_input_note_widget_user(tw_thread_input, player);
    tw_emit(world, TW(tw_clicked, entity, finger, point, player));
    const tw_on_click *on_click = tw_get(world, entity, tw_on_click);
    if (on_click && tw_any_value(on_click->event).type)
        tw_emit(world, tw_any_value(on_click->event));
}

static void hold(tw_world *world, tw_entity entity, tw_touchable *shape, bool is_new) {
    const float click_slop = 4;
    const int player = shape->player;
    tw_touch_state touch = tw_finger(player, shape->finger);
    tw_vec2 point = tw_screen_to_world(world, shape->camera, touch.position);
    bool lets_go = shape->disabled || !touch.held || (touch.released && !is_new);
    tw_draggable *draggable = tw_get(world, entity, tw_draggable);
    if (draggable && !shape->disabled)
        drag(world, entity, draggable, tw_vec2_add(point, shape->grip), lets_go);
    bool is_over = tw_same(hit_at(world, player, touch.position).entity, entity);
    shape->is_hovered = is_over && !lets_go;
    if (!lets_go)
        return;
    shape->is_held = false;
    tw_emit(world, TW(tw_let_go, entity, shape->finger, point, player));
    // Losing focus releases everything, which is no click; nor is a release that a pause hid.
    bool was_dragged = draggable && tw_distance(touch.position, touch.pressed_at) >= click_slop;
    if (is_over && touch.released && !was_dragged &&
        tw_can_click(tw_input_get_state(tw_thread_input), player))
        click(world, entity, player, shape->finger, point);
}

static void grab(tw_world *world, int player, int finger) {
    tw_vec2 pressed_at = tw_finger(player, finger).pressed_at;
    hit top = hit_at(world, player, pressed_at);
    tw_touchable *shape = tw_get(world, top.entity, tw_touchable);
    if (!shape || shape->is_held)
        return;
    tw_vec2 point = tw_screen_to_world(world, top.camera, pressed_at);
    shape->is_held = true;
    shape->player = player;
    shape->finger = finger;
    shape->camera = top.camera;
    shape->grip = tw_vec2_sub(tw_world_transform(world, top.entity).position, point);
    tw_emit(world, TW(tw_grabbed, top.entity, finger, point, player));
    hold(world, top.entity, shape, true);
}

static void grab_or_hover(tw_world *world, int player) {
    bool has_fingers = false;
    for (int finger = 0; finger < TW_MAX_TOUCHES; finger++) {
        tw_touch_state touch = tw_player_touch(player, finger);
        has_fingers |= touch.pressed || touch.held || touch.released;
        if (touch.pressed)
            grab(world, player, finger);
    }
    // The first finger also acts as the pointer, and must not count twice.
    if (has_fingers)
        return;
    if (tw_player_mouse_pressed(player, TW_MOUSE_LEFT))
        grab(world, player, TW_POINTER);
    tw_pointer_state pointer = tw_player_pointer(player);
    if (pointer.is_known && !tw_player_mouse_held(player, TW_MOUSE_LEFT)) {
        tw_entity under = hit_at(world, player, pointer.position).entity;
        tw_touchable *shape = tw_is_none(under) ? NULL : tw_get(world, under, tw_touchable);
        if (shape && !shape->is_held)
            shape->is_hovered = true;
    }
}

static void touch_all(tw_world *world) {
    TW_EACH(world, (tw_entity, entity), (tw_touchable, shape)) {
        shape->is_hovered = false;
        if (shape->is_held)
            hold(world, entity, shape, false);
    }
    for (int player = 0; player < tw_pointing_player_limit(); player++)
        grab_or_hover(world, player);
}

TW_HOOKS(tw_touchable, .update = touch_all, .order = TW_ORDER_TOUCH,
         .needs = {TW_TYPE(tw_transform)});
