// SDL's keyboard, mouse, touch and text events.
#include "host/platform/sdl_rig.h"

#define PUSH(member, ...) assert_true(SDL_PushEvent(&(SDL_Event){.member = {.type = __VA_ARGS__}}))

static void push_key(SDL_Scancode scancode) {
    PUSH(key, SDL_EVENT_KEY_DOWN, .scancode = scancode, .down = true);
}

static void keys_are_known_by_their_place(void **state) {
    static const struct {
        SDL_Scancode scancode;
        const char *name;
    } keys[] = {
        {SDL_SCANCODE_W, "W"},
        {SDL_SCANCODE_0, "0"},
        {SDL_SCANCODE_SPACE, "Space"},
        {SDL_SCANCODE_SLASH, "Slash"},
        {SDL_SCANCODE_F12, "F12"},
        {SDL_SCANCODE_DELETE, "Delete"},
        {SDL_SCANCODE_LEFT, "Left"},
        {SDL_SCANCODE_KP_0, "Num 0"},
        {SDL_SCANCODE_RSHIFT, "Right Shift"},
        {SDL_SCANCODE_MEDIA_PLAY, ""},
        {SDL_SCANCODE_UNKNOWN, ""},
    };
    for (int i = 0; i < TW_COUNT(keys); i++) {
        push_key(keys[i].scancode);
        turn();
        assert_string_equal(tw_control_name(tw_pressed_control(0)), keys[i].name);
    }
    PUSH(key, SDL_EVENT_KEY_UP, .scancode = SDL_SCANCODE_W);
    turn();
    assert_true(tw_released(0, "up"));
}

static void losing_focus_releases_a_key_and_its_repeats_do_not_press_it(void **state) {
    push_key(SDL_SCANCODE_D);
    turn();
    PUSH(window, SDL_EVENT_WINDOW_FOCUS_LOST);
    turn();
    assert_true(tw_released(0, "right") && !tw_viewport().has_focus);
    PUSH(window, SDL_EVENT_WINDOW_FOCUS_GAINED);
    PUSH(window, SDL_EVENT_WINDOW_ENTER_FULLSCREEN);
    PUSH(key, SDL_EVENT_KEY_DOWN, .scancode = SDL_SCANCODE_D, .down = true, .repeat = true);
    turn();
    assert_false(tw_held(0, "right") || tw_released(0, "right"));
    assert_true(tw_viewport().has_focus && tw_viewport().is_fullscreen);
}

static void each_stall_releases_the_keys(void **state) {
    for (int i = 0; i < 2; i++) {
        push_key(SDL_SCANCODE_D);
        turn();
        tw_devices_release_window_input(rig.devices);
        tw_game_step(rig.game);
        assert_true(tw_released(0, "right"));
    }
}

static tw_vec2 point_at(float x, float y) {
    PUSH(motion, SDL_EVENT_MOUSE_MOTION, .x = x, .y = y);
    turn();
    return tw_pointer().position;
}

static void the_pointer_is_right_at_density_2_between_bars(void **state) {
    rig.map = (tw_window_size){800, 600, 1600, 1200};
    static const float points[][4] = {
        {400, 300, 160, 90}, {0, 75, 0, 0}, {800, 525, 320, 180}, {400, 0, 160, -30}};
    for (int i = 0; i < TW_COUNT(points); i++) {
        tw_vec2 position = point_at(points[i][0], points[i][1]);
        assert_vec2_near(position, points[i][2], points[i][3], 1e-4);
    }
}

static void add_camera(tw_world *world) {
    tw_spawn(world, TW(tw_camera, .zoom = 2), TW(tw_transform, .position = {1000, 500}));
}

static void the_pointer_in_the_world_follows_a_moved_and_zoomed_camera(void **state) {
    rig.map = (tw_window_size){1000, 360, 1500, 540};
    rig.in_next_step = add_camera;
    point_at(500, 180);
    assert_vec2_near(tw_pointer_in_world(tw_game_scene(rig.game)), 1000, 500, 1e-3);
    point_at(180, 0);
    assert_vec2_near(tw_pointer_in_world(tw_game_scene(rig.game)), 920, 455, 1e-3);
}

static void a_window_of_no_size_gives_a_finite_pointer(void **state) {
    rig.map = (tw_window_size){0};
    assert_near(point_at(5, 5).x, 0, 1e6);
    assert_true(tw_pointer().is_known);
}

static void a_click_brings_its_own_position_and_the_wheel_turns_down_the_page(void **state) {
    PUSH(button, SDL_EVENT_MOUSE_BUTTON_DOWN, .button = SDL_BUTTON_RIGHT, .down = true, .x = 30,
         .y = 40);
    PUSH(button, SDL_EVENT_MOUSE_BUTTON_DOWN, .button = 17, .down = true, .x = 30, .y = 40);
    PUSH(wheel, SDL_EVENT_MOUSE_WHEEL, .x = 1, .y = -2);
    turn();
    assert_true(tw_mouse_pressed(TW_MOUSE_RIGHT) && !tw_player(0).has_pad);
    assert_vec2_near(tw_pointer().pressed_at, 30, 40, 0);
    assert_vec2_near(tw_pointer().wheel, 1, 2, 0);
}

static void fingers_on_two_screens_are_apart_and_a_cancelled_one_lifts(void **state) {
    rig.map = (tw_window_size){800, 600, 1600, 1200};
    PUSH(tfinger, SDL_EVENT_FINGER_DOWN, .touchID = 1, .fingerID = 1, .x = 0.5f, .y = 0.5f);
    PUSH(tfinger, SDL_EVENT_FINGER_DOWN, .touchID = 2, .fingerID = 1, .x = 0.5f, .y = 0.5f);
    PUSH(tfinger, SDL_EVENT_FINGER_MOTION, .touchID = 2, .fingerID = 1, .x = 1, .y = 0.125f);
    turn();
    assert_vec2_near(tw_touch(0).position, 160, 90, 1e-4);
    assert_vec2_near(tw_touch(1).position, 320, 0, 1e-4);
    PUSH(tfinger, SDL_EVENT_FINGER_CANCELED, .touchID = 1, .fingerID = 1);
    turn();
    assert_true(tw_touch(0).released && tw_touch(1).held);
}

static void start_text(tw_world *world) {
    tw_set_text_input(true);
}

static void stop_text(tw_world *world) {
    tw_set_text_input(false);
}

static void text_input_is_switched_by_the_main_threads_next_turn(void **state) {
    rig.in_next_step = start_text;
    turn();
    assert_false(SDL_TextInputActive(rig.window));
    turn();
    assert_true(SDL_TextInputActive(rig.window));
    PUSH(text, SDL_EVENT_TEXT_INPUT, .text = "naïve");
    rig.in_next_step = stop_text;
    turn();
    assert_string_equal(tw_typed_text(), "naïve");
    turn();
    assert_false(SDL_TextInputActive(rig.window));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(keys_are_known_by_their_place),
        RIG_TEST(losing_focus_releases_a_key_and_its_repeats_do_not_press_it),
        RIG_TEST(each_stall_releases_the_keys),
        RIG_TEST(the_pointer_is_right_at_density_2_between_bars),
        RIG_TEST(the_pointer_in_the_world_follows_a_moved_and_zoomed_camera),
        RIG_TEST(a_window_of_no_size_gives_a_finite_pointer),
        RIG_TEST(a_click_brings_its_own_position_and_the_wheel_turns_down_the_page),
        RIG_TEST(fingers_on_two_screens_are_apart_and_a_cancelled_one_lifts),
        RIG_TEST(text_input_is_switched_by_the_main_threads_next_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
