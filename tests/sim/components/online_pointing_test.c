// The components that read the pointer, when each of several machines has one.
#include "rig.h"
#include "sim/input/seating.h"
#include "sim/reflect/values.h"

enum {
    GUEST = 2
};

static struct {
    int clicks, clicker, widget_user;
    unsigned grabbers;
} heard;

static tw_step_input records;

#define record(...) (*TW_PUSH(records.records) = (tw_input_record){__VA_ARGS__})

static void hear(tw_world *world) {
    TW_READ(world, tw_grabbed, event)
        heard.grabbers |= 1U << event->player;
    TW_READ(world, tw_clicked, event) {
        heard.clicks++;
        heard.clicker = event->player;
    }
}

/// The records' own step, and one in which its events are heard.
static void send(void) {
    tw_game_supply_input(scene.game, &records, false);
    tw_step_input_free(&records);
    step(hear);
    heard.widget_user = tw_input_widget_user(tw_game_input(scene.game));
    step(hear);
}

static void begin(change_fn *enter) {
    memset(&heard, 0, sizeof heard);
    start(enter, NULL);
    tw_seating seating = {{GUEST, -1, -1, -1, -1, -1, -1, -1}};
    tw_list_seat_taken(&seating, 0, &records);
    seating.seats[0] = 0;
    tw_list_seat_taken(&seating, 0, &records);
    tw_input_set_seating(tw_game_input(scene.game), &seating);
    send();
}

static void point(uint8_t player, float x, float y) {
    record(.kind = TW_RECORD_POINTER, .player = player, .values = {x, y});
}

static void set_button(uint8_t player, tw_control button, bool is_down) {
    record(.player = player, .id = button, .number = is_down * TW_FULL_STRENGTH, .on = is_down);
}

static void spawn_cards(tw_world *world) {
    it =
        tw_spawn(world, TW(tw_transform, .position = {50, 50}), TW(tw_touchable), TW(tw_draggable));
    other =
        tw_spawn(world, TW(tw_transform, .position = {90, 50}), TW(tw_touchable), TW(tw_draggable));
}

static void two_players_drag_at_once(void **state) {
    begin(spawn_cards);
    point(0, 90, 50);
    point(GUEST, 50, 50);
    set_button(0, TW_MOUSE_LEFT, true);
    set_button(GUEST, TW_MOUSE_LEFT, true);
    send();
    point(0, 200, 60);
    point(GUEST, 10, 100);
    send();
    assert_vec2_near(position_of(it), 10, 100, 0);
    assert_vec2_near(position_of(other), 200, 60, 0);
    assert_int_equal(the(tw_touchable)->player, GUEST);
    assert_int_equal(heard.grabbers, 1 | 1 << GUEST);
}

static uint64_t hash_of(const tw_type *type, const void *values) {
    tw_hasher hasher = {0};
    tw_hash_values(&hasher, type, values, 2);
    return tw_hasher_flush(&hasher);
}

static void a_player_is_hashed_but_player_0_leaves_old_hashes_as_they_were(void **state) {
    const tw_type *type = TW_TYPE(tw_clicked);
    tw_type released = *type;
    released.field_count--;
    const tw_clicked offline[2] = {{.finger = 1}}, one[2] = {{.player = 1}},
                     two[2] = {[1].player = 1};
    assert_int_equal(hash_of(type, offline), hash_of(&released, offline));
    assert_int_not_equal(hash_of(type, one), hash_of(type, two));
}

static void a_click_names_its_player_and_a_silent_one_makes_none(void **state) {
    begin(spawn_cards);
    point(GUEST, 50, 50);
    set_button(GUEST, TW_MOUSE_LEFT, true);
    send();
    set_button(GUEST, TW_MOUSE_LEFT, false);
    send();
    assert_true(heard.clicks == 1 && heard.clicker == GUEST && heard.widget_user == GUEST);

    set_button(GUEST, TW_MOUSE_LEFT, true);
    send();
    record(.kind = TW_RECORD_SEAT, .player = GUEST, .number = TW_SEAT_INTERRUPTED);
    send();
    assert_true(heard.clicks == 1 && !the(tw_touchable)->is_held);
}

static void spawn_own_cameras(tw_world *world) {
    other = tw_spawn(world, TW(tw_camera), TW(tw_transform), TW(tw_owner, 0), TW(tw_pan_zoom));
    tw_spawn(world, TW(tw_camera), TW(tw_transform, .position = {1000, 0}), TW(tw_owner, GUEST),
             TW(tw_pan_zoom));
    it = tw_spawn(world, TW(tw_transform), TW(tw_at_pointer, .player = GUEST), TW(tw_touchable));
}

static void a_pointer_works_through_its_own_players_camera_alone(void **state) {
    begin(spawn_own_cameras);
    point(0, 0, 0);
    point(GUEST, 170, 90);
    send();
    assert_vec2_near(position_of(it), 1010, 0, 0);
    assert_true(the(tw_touchable)->is_hovered);

    set_button(GUEST, TW_MOUSE_RIGHT, true);
    point(GUEST, 200, 90);
    send();
    assert_vec2_near(position_of(it), 1010, 0, 0);
    assert_vec2_near(position_of(other), 0, 0, 0);
}

static void spawn_shared_camera(tw_world *world) {
    it = tw_spawn(world, TW(tw_camera), TW(tw_transform), TW(tw_pan_zoom));
}

static void a_guest_pinches_a_shared_camera(void **state) {
    begin(spawn_shared_camera);
    for (int spread = 10; spread <= 20; spread += 10) {
        for (uint32_t i = 0; i < 2; i++)
            record(.kind = TW_RECORD_TOUCH, .player = GUEST, .number = i, .on = true,
                   .values = {(float)(i ? 160 + spread : 160 - spread), 90});
        send();
    }
    assert_true(the(tw_camera)->zoom == 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        clean_test(two_players_drag_at_once),
        cmocka_unit_test(a_player_is_hashed_but_player_0_leaves_old_hashes_as_they_were),
        clean_test(a_click_names_its_player_and_a_silent_one_makes_none),
        clean_test(a_pointer_works_through_its_own_players_camera_alone),
        clean_test(a_guest_pinches_a_shared_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
