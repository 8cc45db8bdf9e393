#include "rig.h"

TW_TAG(Start);

static struct { int grabs, releases, clicks, starts; } heard;

static void hear(tw_world *world) {
    TW_READ(world, tw_grabbed, event)
        heard.grabs++;
    TW_READ(world, tw_let_go, event)
        heard.releases++;
    TW_READ(world, tw_clicked, event)
        heard.clicks += tw_same(event->entity, it);
    TW_READ(world, Start, event)
        heard.starts++;
}

static void settle(void) {
    step(hear);
    step(hear);
}

static void begin(change_fn *enter) {
    memset(&heard, 0, sizeof heard);
    start(enter, NULL);
}

static void spawn_followers(tw_world *world) {
    tw_spawn(world, TW(tw_camera, .zoom = 2), TW(tw_transform));
    it = tw_spawn(world, TW(tw_transform, .position = {7, 7}), TW(tw_at_pointer, .offset = {1, 0}));
    other = tw_spawn(world, TW(tw_transform), TW(tw_velocity), TW(tw_seek_pointer, .speed = 60));
}

static void entities_go_to_the_pointer_through_the_camera(void **state) {
    begin(spawn_followers);
    steps(2);
    assert_vec2_near(position_of(it), 7, 7, 0);
    point_at(260, 90);
    for (int i = 1; i <= 70; i++) {
        steps(1);
        assert_vec2_near(position_of(it), 51, 0, 0);
        assert_true(position_of(other).x <= tw_min((float)i, 50.001f));
    }
    assert_vec2_near(position_of(other), 50, 0, 0.001);
    finger(DOWN, 5, 160, 110);
    steps(1);
    assert_vec2_near(position_of(it), 1, 10, 0);
}

static void spawn_cards(tw_world *world) {
    it = tw_spawn(world, TW(tw_transform, .position = {50, 50}), TW(tw_velocity),
                  TW(tw_touchable, .size = {40, 40}, .layer = 1), TW(tw_draggable, .fling = 1));
    other = tw_spawn(world, TW(tw_transform, .position = {70, 50}), TW(tw_velocity),
                     TW(tw_touchable, .radius = 20), TW(tw_draggable));
}

static void only_the_topmost_is_dragged_and_it_keeps_its_grip(void **state) {
    begin(spawn_cards);
    point_at(60, 55);
    set_control(TW_MOUSE_LEFT, 1);
    settle();
    point_at(160, 105);
    settle();
    assert_vec2_near(position_of(it), 150, 100, 0);
    assert_vec2_near(position_of(other), 70, 50, 0);
    set_control(TW_MOUSE_LEFT, 0);
    settle();
    assert_int_equal(heard.grabs, 1);
    assert_int_equal(heard.releases, 1);
    assert_int_equal(heard.clicks, 0);
}

static void each_finger_drags_its_own(void **state) {
    begin(spawn_cards);
    point_at(40, 50); // As a window does for the first finger.
    set_control(TW_MOUSE_LEFT, 1);
    finger(DOWN, 8, 40, 50);
    finger(DOWN, 9, 80, 50);
    finger(DOWN, 7, 45, 50);
    settle();
    finger(MOVE, 8, 40, 150);
    finger(MOVE, 9, 280, 50);
    finger(MOVE, 7, 0, 0);
    steps(2);
    assert_vec2_near(position_of(it), 50, 150, 0);
    assert_vec2_near(position_of(other), 270, 50, 0);
    assert_int_equal(heard.grabs, 2);
}

static void a_fling_keeps_the_speed_of_the_hand(void **state) {
    begin(spawn_cards);
    point_at(50, 50);
    set_control(TW_MOUSE_LEFT, 1);
    for (int i = 1; i <= 30; i++) {
        point_at(50 + 2 * (float)i, 50);
        if (i == 30)
            set_control(TW_MOUSE_LEFT, 0);
        steps(1);
    }
    assert_vec2_near(the(tw_velocity)->linear, 120, 0, 0.1);
}

static void spawn_button(tw_world *world) {
    tw_spawn(world, TW(tw_camera, .max_layer = 8), TW(tw_transform, .position = {900, 0}));
    tw_spawn(world, TW(tw_camera, .min_layer = 9, .order = 1),
             TW(tw_transform, .position = {160, 90}));
    other = tw_spawn(world, TW(tw_transform, .position = {900, 0}),
                     TW(tw_touchable, .size = {999, 999}));
    it = tw_spawn_button(world, TW(tw_transform, .position = {50, 50}),
                         TW(tw_sprite, .region = {0, 0, 40, 10}, .layer = 9),
                         TW(tw_on_click, tw_any_make(TW(Start))));
}

static void a_button_shows_hover_and_press_and_emits_its_event(void **state) {
    begin(spawn_button);
    point_at(50, 56);
    settle();
    assert_near(the(tw_sprite)->tint.r, 1, 0);
    assert_true(tw_get(world_now(), other, tw_touchable)->is_hovered);
    point_at(69, 54);
    settle();
    assert_true(the(tw_sprite)->tint.r > 1);
    set_control(TW_MOUSE_LEFT, 1);
    settle();
    assert_true(the(tw_sprite)->tint.r < 1);
    assert_int_equal(heard.starts, 0);
    set_control(TW_MOUSE_LEFT, 0);
    settle();
    assert_int_equal(heard.starts, 1);
    assert_int_equal(heard.clicks, 1);
}

static void a_tap_shorter_than_a_step_clicks_once(void **state) {
    begin(spawn_button);
    point_at(50, 50);
    set_control(TW_MOUSE_LEFT, 1);
    set_control(TW_MOUSE_LEFT, 0);
    settle();
    assert_int_equal(heard.starts, 1);
    finger(DOWN, 1, 50, 50);
    set_control(TW_MOUSE_LEFT, 1);
    finger(UP, 1, 50, 50);
    set_control(TW_MOUSE_LEFT, 0);
    settle();
    assert_int_equal(heard.starts, 2);
}

static void disable(tw_world *world) {
    tw_get(world, it, tw_touchable)->disabled = true;
}

static void sliding_off_losing_focus_or_disabling_is_no_click(void **state) {
    for (int way = 0; way < 3; way++) {
        begin(spawn_button);
        point_at(50, 50);
        set_control(TW_MOUSE_LEFT, 1);
        settle();
        if (way == 0)
            point_at(200, 50);
        else if (way == 1)
            post(.kind = TW_INPUT_FOCUS, .on = false);
        else
            step(disable);
        set_control(TW_MOUSE_LEFT, 0);
        settle();
        assert_int_equal(heard.releases, 1);
        assert_int_equal(heard.starts, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        clean_test(entities_go_to_the_pointer_through_the_camera),
        clean_test(only_the_topmost_is_dragged_and_it_keeps_its_grip),
        clean_test(each_finger_drags_its_own),
        clean_test(a_fling_keeps_the_speed_of_the_hand),
        clean_test(a_button_shows_hover_and_press_and_emits_its_event),
        clean_test(a_tap_shorter_than_a_step_clicks_once),
        clean_test(sliding_off_losing_focus_or_disabling_is_no_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
