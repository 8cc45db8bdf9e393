// `tw_at_pointer` stays under the pointer or a finger, and `tw_seek_pointer` flies to it.
#include "sim/components/common.h"
#include "sim/input/input.h"

TW_ENGINE_COMPONENT(tw_at_pointer, finger, while_held, offset, camera, (tw_added_int, player));
TW_ENGINE_COMPONENT(tw_seek_pointer, finger, while_held, offset, camera, speed, acceleration,
                    disabled, (tw_added_int, player));

int tw_pointing_player_limit(void) {
    return tw_input_get_state(tw_thread_input)->is_online ? TW_MAX_PLAYERS : 1;
}

tw_touch_state tw_finger(int player, int finger) {
    if (finger != TW_POINTER)
        return tw_player_touch(player, finger);
    tw_pointer_state pointer = tw_player_pointer(player);
    return (tw_touch_state){.position = pointer.position,
                            .pressed_at = pointer.pressed_at,
                            .pressed = tw_player_mouse_pressed(player, TW_MOUSE_LEFT),
                            .held = tw_player_mouse_held(player, TW_MOUSE_LEFT),
                            .released = tw_player_mouse_released(player, TW_MOUSE_LEFT)};
}

static bool find_on_screen(int player, int finger, bool while_held, tw_vec2 *point) {
    for (int i = 0; finger == TW_POINTER && i < TW_MAX_TOUCHES; i++)
        if (tw_player_touch(player, i).held)
            finger = i;
    tw_touch_state touch = tw_finger(player, finger);
    *point = touch.position;
    return touch.held || touch.pressed ||
           (finger == TW_POINTER && !while_held && tw_player_pointer(player).is_known);
}

// Where the entity's position would be under a point of the player's screen.
static tw_vec2 place_under(const tw_world *world, tw_entity entity, int player, tw_entity camera,
                           tw_vec2 point, tw_vec2 offset) {
    camera = tw_is_none(camera) ? tw_player_camera_at(world, player, point) : camera;
    return tw_point_in_parent(world, entity,
                              tw_vec2_add(tw_screen_to_world(world, camera, point), offset));
}

static void put_at_pointer(tw_world *world) {
    TW_EACH(world, (tw_entity, entity), (const tw_at_pointer, rule), (tw_transform, at)) {
        tw_vec2 point;
        if (!find_on_screen(rule->player, rule->finger, rule->while_held, &point))
            continue;
        at->position = place_under(world, entity, rule->player, rule->camera, point, rule->offset);
        // A finger that comes down has not travelled here.
        bool is_finger = rule->finger != TW_POINTER;
        if (tw_player_touch(rule->player, is_finger ? rule->finger : 0).pressed ||
            (!is_finger && rule->while_held && tw_finger(rule->player, TW_POINTER).pressed))
            tw_teleport(world, entity, at->position);
    }
}

TW_HOOKS(tw_at_pointer, .update = put_at_pointer, .order = TW_ORDER_CONTROL,
         .needs = {TW_TYPE(tw_transform)});

static void seek_pointer(tw_world *world) {
    TW_EACH(world, (tw_entity, entity), (const tw_seek_pointer, seek), (tw_velocity, velocity),
            (const tw_transform, at)) {
        tw_vec2 point;
        if (seek->disabled || !find_on_screen(seek->player, seek->finger, seek->while_held, &point))
            continue;
        tw_vec2 goal = place_under(world, entity, seek->player, seek->camera, point, seek->offset);
        tw_vec2 wanted =
            tw_arrival_velocity(tw_vec2_sub(goal, at->position), seek->speed, seek->acceleration);
        tw_accelerate_to(velocity, wanted, seek->acceleration);
    }
}

TW_HOOKS(tw_seek_pointer, .update = seek_pointer, .order = TW_ORDER_CONTROL,
         .needs = {TW_TYPE(tw_velocity), TW_TYPE(tw_transform)});
