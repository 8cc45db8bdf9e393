// `tw_pan_zoom` lets the player move a camera by dragging, and zoom it by the wheel or a pinch.
#include "sim/components/common.h"
#include "sim/draw/split.h"
#include "sim/draw/view.h"

TW_ENGINE_COMPONENT(tw_pan_zoom, (unsigned, button), zoom_per_notch, min_zoom, max_zoom, fingers_,
                    is_pinching_, (tw_added_int, pincher_));

// What was under `from` on the screen is to be under `to`, at `factor` times the zoom.
typedef struct gesture {
    tw_vec2 from, to;
    float factor;
} gesture;

static float area_of(tw_rect viewport) {
    return viewport.width * viewport.height;
}

/// Whether a point of the player's screen is in this camera's viewport, and not in that of a
/// smaller camera above it that also pans and zooms.
static bool is_over(const tw_world *world, tw_entity entity, int player, tw_vec2 point) {
    tw_vec2 screen = tw_screen_size();
    tw_vec2 fraction = {point.x / screen.x, point.y / screen.y};
    tw_rect viewport = tw_camera_viewport(world, entity);
    TW_EACH(world, (tw_entity, other), TW_WITH(tw_camera), TW_WITH(tw_pan_zoom)) {
        tw_rect inset = tw_camera_viewport(world, other);
        if (tw_player_sees_camera(world, player, other) && area_of(inset) < area_of(viewport) &&
            tw_rect_contains(inset, fraction) && tw_is_camera_above(world, other, entity))
            return false;
    }
    return tw_rect_contains(viewport, fraction);
}

static gesture read_pinch(tw_pan_zoom *control, tw_vec2 a, tw_vec2 b) {
    const tw_vec2 *last = control->fingers_;
    gesture pinch = {a, a, 1};
    float last_span = tw_distance(last[0], last[1]);
    if (control->is_pinching_)
        pinch = (gesture){tw_vec2_lerp(last[0], last[1], 0.5f), tw_vec2_lerp(a, b, 0.5f),
                          last_span >= 1 ? tw_distance(a, b) / last_span : 1};
    control->fingers_[0] = a;
    control->fingers_[1] = b;
    control->is_pinching_ = true;
    return pinch;
}

/// One player pinches at a time.
static gesture read_gesture(const tw_world *world, tw_entity camera, tw_pan_zoom *control,
                            int player) {
    tw_touch_state a = tw_player_touch(player, 0);
    tw_touch_state b = tw_player_touch(player, 1);
    if (a.held && b.held && is_over(world, camera, player, a.pressed_at)) {
        if (control->is_pinching_ && control->pincher_ != player)
            return (gesture){.factor = 1};
        control->pincher_ = player;
        return read_pinch(control, a.position, b.position);
    }
    control->is_pinching_ &= control->pincher_ != player;

    tw_pointer_state pointer = tw_player_pointer(player);
    gesture mouse = {pointer.position, pointer.position, 1};
    if (pointer.wheel.y != 0 && control->zoom_per_notch > 0 &&
        is_over(world, camera, player, pointer.position))
        mouse.factor = tw_pow(control->zoom_per_notch, -pointer.wheel.y);
    if (control->button != TW_NO_CONTROL && tw_player_mouse_held(player, control->button) &&
        is_over(world, camera, player, pointer.pressed_at))
        mouse.from = tw_player_mouse_pressed(player, control->button)
                         ? pointer.pressed_at
                         : tw_vec2_sub(pointer.position, pointer.motion);
    return mouse;
}

static bool has_target(const tw_world *world, const tw_follow *follow) {
    for (int i = 0; i < TW_MAX_FOLLOWED; i++)
        if (tw_is_alive(world, follow->targets[i]))
            return true;
    return false;
}

static void move_camera(tw_world *world, tw_entity entity, const tw_pan_zoom *control,
                        gesture move) {
    tw_camera *camera = tw_get(world, entity, tw_camera);
    tw_follow *follow = tw_get(world, entity, tw_follow);
    bool is_following = follow && has_target(world, follow);
    tw_vec2 held = tw_screen_to_world(world, entity, move.from);
    tw_vec2 dragged = tw_vec2_sub(held, tw_screen_to_world(world, entity, move.to));
    if (move.factor != 1) {
        camera->zoom = tw_clamp(camera->zoom * move.factor, control->min_zoom, control->max_zoom);
        if (follow)
            follow->zoom = camera->zoom;
    }
    // A camera that follows zooms about its target, which would otherwise slide out of view.
    tw_vec2 shift =
        is_following ? dragged : tw_vec2_sub(held, tw_screen_to_world(world, entity, move.to));
    if (is_following)
        follow->pan = tw_vec2_add(follow->pan, shift);
    tw_vec2 center = tw_vec2_add(tw_world_transform(world, entity).position, shift);
    tw_get(world, entity, tw_transform)->position = tw_point_in_parent(world, entity, center);
}

static void pan_and_zoom(tw_world *world) {
    TW_EACH(world, (tw_entity, entity), (tw_pan_zoom, control), (const tw_camera, camera),
            TW_WITH(tw_transform)) {
        for (int player = 0; player < tw_pointing_player_limit(); player++) {
            // One who watches another's camera, for lack of their own, cannot move it.
            if (!tw_is_shown_at(world, entity, tw_machine_of_player(player))) {
                control->is_pinching_ &= control->pincher_ != player;
                continue;
            }
            gesture move = read_gesture(world, entity, control, player);
            if (!camera->disabled && (move.factor != 1 || tw_distance(move.from, move.to) != 0))
                move_camera(world, entity, control, move);
        }
    }
}

TW_HOOKS(tw_pan_zoom, .update = pan_and_zoom, .phase = TW_PHASE_FINISH, .order = TW_ORDER_PAN,
         .needs = {TW_TYPE(tw_camera), TW_TYPE(tw_transform)});
