// Pads, played by SDL's virtual joysticks.
#include "host/platform/pads.h"
#include "host/platform/sdl_rig.h"
#include <math.h>

typedef struct virtual_pad {
    SDL_Joystick *joystick;
    int heavy, light;
    bool sensors_on;
} virtual_pad;
static virtual_pad pads[4];

static bool SDLCALL note_rumble(void *user, Uint16 heavy, Uint16 light) {
    virtual_pad *pad = user;
    pad->heavy = heavy;
    pad->light = light;
    return true;
}

static bool SDLCALL note_sensors(void *user, bool on) {
    virtual_pad *pad = user;
    pad->sensors_on = on;
    return true;
}

static void plug_in_model(int index, const char *name) {
    static const SDL_VirtualJoystickSensorDesc sensors[] = {{SDL_SENSOR_ACCEL, 0},
                                                            {SDL_SENSOR_GYRO, 0}};
    SDL_VirtualJoystickDesc desc = {.version = sizeof desc,
                                    .type = SDL_JOYSTICK_TYPE_GAMEPAD,
                                    .vendor_id = 0xfffe,
                                    .product_id = 0xfffe,
                                    .name = name,
                                    .naxes = SDL_GAMEPAD_AXIS_COUNT,
                                    .nbuttons = SDL_GAMEPAD_BUTTON_COUNT,
                                    .nsensors = 2,
                                    .sensors = sensors,
                                    .userdata = &pads[index],
                                    .Rumble = note_rumble,
                                    .SetSensorsEnabled = note_sensors};
    pads[index] = (virtual_pad){0};
    pads[index].joystick = SDL_OpenJoystick(SDL_AttachVirtualJoystick(&desc));
    assert_non_null(pads[index].joystick);
}

static void plug_in(int index) {
    plug_in_model(index, "Pad");
}

static void unplug(int index) {
    assert_true(SDL_DetachVirtualJoystick(SDL_GetJoystickID(pads[index].joystick)));
    turn();
}

static void set_button(int index, SDL_GamepadButton button, bool is_down) {
    assert_true(SDL_SetJoystickVirtualButton(pads[index].joystick, button, is_down));
}

static void set_axis(SDL_GamepadAxis axis, Sint16 position) {
    assert_true(SDL_SetJoystickVirtualAxis(pads[0].joystick, axis, position));
}

static void a_pad_works_once_plugged_in_and_lets_go_when_unplugged(void **state) {
    plug_in(0);
    turn();
    assert_true(tw_player(0).has_pad);
    set_button(0, SDL_GAMEPAD_BUTTON_SOUTH, true);
    set_button(0, SDL_GAMEPAD_BUTTON_DPAD_LEFT, true);
    set_button(0, SDL_GAMEPAD_BUTTON_MISC2, true);
    turn();
    assert_true(tw_pressed(0, "jump") && tw_pressed(0, "left"));
    assert_false(tw_pad_held(0, TW_PAD_LEFT_TRIGGER));
    unplug(0);
    assert_true(tw_released(0, "jump") && !tw_player(0).has_pad);
}

static void sticks_and_triggers_reach_their_full_range(void **state) {
    plug_in(0);
    turn();
    set_axis(SDL_GAMEPAD_AXIS_LEFTX, -32768);
    set_axis(SDL_GAMEPAD_AXIS_RIGHTX, 32767 * 3 / 5);
    set_axis(SDL_GAMEPAD_AXIS_RIGHTY, 32767 * 4 / 5);
    set_axis(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, 32767);
    turn();
    assert_vec2_near(tw_left_stick(0), -1, 0, 0);
    assert_vec2_near(tw_right_stick(0), 0.6, 0.8, 0.001);
    assert_near(tw_strength(0, "fire"), 1, 0);
    assert_near(tw_pad_strength(0, TW_PAD_LEFT_TRIGGER), 0, 0);
}

static void make_room_for_two(tw_world *world) {
    tw_set_max_players(2);
}

static void rumble_second(tw_world *world) {
    tw_rumble(1, 2, 0.2f, 30);
    tw_rumble(5, 1, 1, 30);
}

static void rumble_second_for_nan_seconds(tw_world *world) {
    tw_rumble(1, 1, 1, NAN);
}

static void rumble_reaches_the_pad_of_its_player(void **state) {
    plug_in(0);
    plug_in(1);
    rig.in_next_step = make_room_for_two;
    turn();
    set_button(1, SDL_GAMEPAD_BUTTON_START, true);
    turn();
    set_button(0, SDL_GAMEPAD_BUTTON_START, true);
    rig.in_next_step = rumble_second;
    turn();
    assert_true(tw_player(1).joined);
    assert_int_equal(pads[0].heavy, 65535);
    assert_int_equal(pads[0].light, 65535 / 5);
    assert_int_equal(pads[1].heavy, 0);
    rig.in_next_step = rumble_second_for_nan_seconds;
    turn();
    assert_int_equal(pads[0].heavy + pads[0].light, 0);
}

static void make_room_for_four(tw_world *world) {
    tw_set_max_players(4);
}

/// Plugs it in and presses a button. Returns the player whose press that is, or -1.
static int join_on(int index, const char *model) {
    plug_in_model(index, model);
    turn();
    set_button(index, SDL_GAMEPAD_BUTTON_START, true);
    turn();
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        if (tw_pad_pressed(player, TW_PAD_START))
            return player;
    return -1;
}

static void pads_of_different_models_come_back_to_their_players_in_any_order(void **state) {
    const char *models[] = {"Red", "Green", "Blue", "Grey"};
    rig.in_next_step = make_room_for_four;
    turn();
    for (int i = 0; i < 4; i++)
        assert_int_equal(join_on(i, models[i]), i);
    for (int i = 0; i < 4; i++)
        unplug(i);
    const int order[] = {2, 0, 3, 1};
    for (int i = 0; i < 4; i++)
        assert_int_equal(join_on(order[i], models[order[i]]), order[i]);
    rig.in_next_step = rumble_second;
    turn();
    assert_int_equal(pads[1].heavy, 65535);
}

static void of_identical_pads_the_last_in_use_to_leave_is_the_first_back(void **state) {
    rig.in_next_step = make_room_for_four;
    turn();
    for (int i = 0; i < 3; i++)
        assert_int_equal(join_on(i, "Pad"), i);
    plug_in(3);
    turn();
    unplug(1);
    unplug(2);
    unplug(3);
    assert_int_equal(join_on(2, "Pad"), 2);
    assert_int_equal(join_on(1, "Pad"), 1);
}

static uint64_t recognise(tw_known_pads *numbers, tw_pad_identity identity) {
    tw_known_pad found = {0};
    tw_pad_recognise(numbers, identity, &found);
    return found.number;
}

static void a_pad_is_known_by_its_serial_number_and_else_by_its_model_and_port(void **state) {
    tw_known_pad absent[] = {{{.model = 1, .serial = 11}, .number = 1},
                             {{.model = 1, .serial = 12}, .number = 2},
                             {{.model = 2, .port = 21}, .number = 3},
                             {{.model = 2, .port = 22}, .number = 4},
                             {{.model = 2, .port = 23}, .number = 5}};
    tw_known_pads numbers = {absent, TW_COUNT(absent), TW_COUNT(absent)};
    assert_int_equal(recognise(&numbers, (tw_pad_identity){.model = 1, .serial = 13}), 0);
    assert_int_equal(recognise(&numbers, (tw_pad_identity){.model = 3, .port = 21}), 0);
    assert_int_equal(recognise(&numbers, (tw_pad_identity){.model = 4, .serial = 11}), 1);
    assert_int_equal(recognise(&numbers, (tw_pad_identity){.model = 2, .port = 21}), 3);
    assert_int_equal(recognise(&numbers, (tw_pad_identity){.model = 2, .port = 21}), 5);
}

static void start_sensors(tw_world *world) {
    tw_set_motion_sensors(true);
}

static void stop_sensors(tw_world *world) {
    tw_set_motion_sensors(false);
}

static void sensors_run_only_while_asked_for_even_on_a_later_pad(void **state) {
    plug_in(0);
    turn();
    assert_false(pads[0].sensors_on);
    rig.in_next_step = start_sensors;
    turn();
    plug_in(1);
    turn();
    assert_true(pads[0].sensors_on && pads[1].sensors_on);

    SDL_SendJoystickVirtualSensorData(pads[0].joystick, SDL_SENSOR_ACCEL, 1, (float[]){1, 2, 3}, 3);
    SDL_UpdateJoysticks(); // SDL 3.2.10 aborts if two readings wait at once.
    SDL_SendJoystickVirtualSensorData(pads[0].joystick, SDL_SENSOR_GYRO, 1, (float[]){4, 5, 6}, 3);
    rig.in_next_step = stop_sensors;
    turn();
    tw_motion_state motion = tw_motion(0);
    for (int i = 0; i < 3; i++) {
        assert_near(motion.acceleration[i], 1 + i, 0);
        assert_near(motion.spin[i], 4 + i, 0);
    }
    turn();
    assert_false(pads[0].sensors_on);
    assert_near(tw_motion(0).spin[0], 0, 0);
}

static int SDLCALL poll_and_step(void *unused) {
    tw_devices_release_window_input(rig.devices);
    tw_devices_poll_pads(rig.devices);
    tw_game_step(rig.game);
    return 0;
}

static void step_on_another_thread(void) {
    SDL_WaitThread(SDL_CreateThread(poll_and_step, "timer", NULL), NULL);
}

static void another_thread_reads_pads_and_leaves_the_windows_events(void **state) {
    SDL_PushEvent(&(SDL_Event){.type = SDL_EVENT_QUIT});
    plug_in(0);
    step_on_another_thread();
    set_button(0, SDL_GAMEPAD_BUTTON_SOUTH, true);
    step_on_another_thread();
    assert_true(tw_pressed(0, "jump"));
    assert_true(SDL_HasEvent(SDL_EVENT_QUIT));
    assert_false(SDL_HasEvent(SDL_EVENT_JOYSTICK_BUTTON_DOWN));
    turn();
    assert_true(tw_held(0, "jump") && !tw_pressed(0, "jump"));
}

static void a_press_that_is_overtaken_by_its_release_does_not_stick(void **state) {
    plug_in(0);
    turn();
    set_button(0, SDL_GAMEPAD_BUTTON_SOUTH, true);
    SDL_PumpEvents();
    SDL_Event press;
    assert_int_equal(SDL_PeepEvents(&press, 1, SDL_GETEVENT, SDL_EVENT_GAMEPAD_BUTTON_DOWN,
                                    SDL_EVENT_GAMEPAD_BUTTON_DOWN),
                     1);
    set_button(0, SDL_GAMEPAD_BUTTON_SOUTH, false);
    step_on_another_thread();
    tw_devices_translate(rig.devices, &press, &rig.map);
    turn();
    assert_true(tw_pressed(0, "jump") && !tw_held(0, "jump"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_pad_works_once_plugged_in_and_lets_go_when_unplugged),
        RIG_TEST(sticks_and_triggers_reach_their_full_range),
        RIG_TEST(rumble_reaches_the_pad_of_its_player),
        RIG_TEST(pads_of_different_models_come_back_to_their_players_in_any_order),
        RIG_TEST(of_identical_pads_the_last_in_use_to_leave_is_the_first_back),
        cmocka_unit_test(a_pad_is_known_by_its_serial_number_and_else_by_its_model_and_port),
        RIG_TEST(sensors_run_only_while_asked_for_even_on_a_later_pad),
        RIG_TEST(another_thread_reads_pads_and_leaves_the_windows_events),
        RIG_TEST(a_press_that_is_overtaken_by_its_release_does_not_stick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
