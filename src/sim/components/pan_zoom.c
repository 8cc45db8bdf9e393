// `tw_pan_zoom` lets the player move a camera by dragging, and zoom it by the wheel or a pinch.
#include "sim/components/common.h"
#include "sim/draw/view.h"

TW_ENGINE_COMPONENT(tw_pan_zoom, (unsigned, button), zoom_per_notch, min_zoom, max_zoom, fingers_,
                    is_pinching_);

// What was under `from` on the screen is to be under `to`, at `factor` times the zoom.
typedef struct gesture {
    tw_vec2 from, to;
    float factor;
} gesture;

static float area_of(const tw_camera *camera) {
    return camera->viewport.width * camera->viewport.height;
}

/// Whether a point of the screen is in this camera's viewport, and not in that of a smaller camera
/// above it that also pans and zooms.
static bool is_over(const tw_world *world, tw_entity entity, tw_vec2 point) {
    tw_vec2 screen = tw_screen_size();
    tw_vec2 fraction = {point.x / screen.x, point.y / screen.y};
    const tw_camera *camera = tw_get(world, entity, tw_camera);
    TW_EACH(world, (tw_entity, other), (const tw_camera, inset), TW_WITH(tw_pan_zoom))
        if (!inset->disabled && area_of(inset) < area_of(camera) &&
            tw_rect_contains(inset->viewport, fraction) && tw_is_camera_above(world, other, entity))
            return false;
    return tw_rect_contains(camera->viewport, fraction);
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

static gesture read_gesture(const tw_world *world, tw_entity camera, tw_pan_zoom *control) {
    tw_touch_state a = tw_touch(0);
    tw_touch_state b = tw_touch(1);
    if (a.held && b.held && is_over(world, camera, a.pressed_at))
        return read_pinch(control, a.position, b.position);
    control->is_pinching_ = false;

    tw_pointer_state pointer = tw_pointer();
    gesture mouse = {pointer.position, pointer.position, 1};
    if (pointer.wheel.y != 0 && control->zoom_per_notch > 0 &&
        is_over(world, camera, pointer.position))
        mouse.factor = tw_pow(control->zoom_per_notch, -pointer.wheel.y);
    if (control->button != TW_NO_CONTROL && tw_mouse_held(control->button) &&
        is_over(world, camera, pointer.pressed_at))
        mouse.from = tw_mouse_pressed(control->button)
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

static void pan_and_zoom(tw_world *world) {
    TW_EACH(world, (tw_entity, entity), (tw_pan_zoom, control), (tw_camera, camera),
            (tw_transform, at), TW_OPTIONAL(tw_follow, follow)) {
        gesture move = read_gesture(world, entity, control);
        if (camera->disabled || (move.factor == 1 && tw_distance(move.from, move.to) == 0))
            continue;
        bool is_following = follow && has_target(world, follow);
        tw_vec2 held = tw_screen_to_world(world, entity, move.from);
        tw_vec2 dragged = tw_vec2_sub(held, tw_screen_to_world(world, entity, move.to));
        if (move.factor != 1) {
            camera->zoom =
                tw_clamp(camera->zoom * move.factor, control->min_zoom, control->max_zoom);
            if (follow)
                follow->zoom = camera->zoom;
        }
        // A camera that follows zooms about its target, which would otherwise slide out of view.
        tw_vec2 shift =
            is_following ? dragged : tw_vec2_sub(held, tw_screen_to_world(world, entity, move.to));
        if (is_following)
            follow->pan = tw_vec2_add(follow->pan, shift);
        tw_vec2 center = tw_vec2_add(tw_world_transform(world, entity).position, shift);
        at->position = tw_point_in_parent(world, entity, center);
    }
}

TW_HOOKS(tw_pan_zoom, .update = pan_and_zoom, .phase = TW_PHASE_FINISH, .order = TW_ORDER_PAN,
         .needs = {TW_TYPE(tw_camera), TW_TYPE(tw_transform)});
