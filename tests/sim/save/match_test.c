// The input of a match in snapshots, hashes, slots and documents.
#define _XOPEN_SOURCE 700
#include "sim/game/game.h"
#include "sim/input/seating.h"
#include "sim/reflect/encoding/encoding.h"
#include "sim/save/disk.h"

static struct {
    unsigned joined, left;
    int presses;
} seen;

static void watch(tw_world *world) {
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        seen.joined |= (unsigned)tw_player(player).joined << player;
        seen.left |= (unsigned)tw_player(player).left << player;
        seen.presses += tw_player_mouse_pressed(player, TW_MOUSE_LEFT);
    }
}

TW_SCENE(Arena, .systems = TW_SYSTEMS(watch));
TW_STATE(Playing, .scene = "Arena");

static tw_input_state *input_of(const tw_game *game) {
    return tw_input_get_state(tw_game_input(game));
}

static void step_with(tw_game *game, const tw_input_record *records, int count) {
    tw_step_input input = {0};
    for (int i = 0; i < count; i++)
        *TW_PUSH(input.records) = records[i];
    tw_game_supply_input(game, &input, false);
    tw_game_step(game);
    tw_step_input_free(&input);
}

/// The guest holds the left button at 10, 20, and has unbound a key.
static void go_online(tw_game *game, uint8_t guest) {
    const tw_input_record records[] = {
        {.kind = TW_RECORD_SEAT, .on = true},
        {.kind = TW_RECORD_SEAT, .player = guest, .on = true, .number = 8U * guest},
        {.kind = TW_RECORD_PLAYER, .player = guest, .on = true},
        {.kind = TW_RECORD_POINTER, .player = guest, .values = {10, 20}},
        {.kind = TW_RECORD_BUTTON,
         .player = guest,
         .id = TW_MOUSE_LEFT,
         .number = 1024,
         .on = true},
        {.kind = TW_RECORD_BINDING, .player = guest, .id = tw_name_hash("jump"), .on = true},
    };
    tw_input_set_seating(tw_game_input(game), &(tw_seating){{0, -1, -1, -1, -1, -1, -1, -1}});
    step_with(game, records, TW_COUNT(records));
}

static tw_game *begin(void) {
    tw_game *game = start((tw_game_desc){.state = "Playing"});
    tw_game_step(game);
    return game;
}

static void snapshots_and_hashes_hold_every_seat(void **state) {
    tw_game *game = begin();
    tw_snapshot *offline = tw_snapshot_create(), *online = tw_snapshot_create();
    tw_game_snapshot(game, offline);
    const uint64_t offline_hash = tw_game_hash(game);
    go_online(game, 7);
    tw_game_snapshot(game, online);
    const uint64_t online_hash = tw_game_hash(game);
    input_of(game)->others[6].pointer.position.x++;
    assert_int_not_equal(tw_game_hash(game), online_hash);

    tw_game_restore(game, offline);
    assert_int_equal(tw_game_hash(game), offline_hash);
    assert_true(tw_input_state_is_valid(input_of(game)));
    tw_game_restore(game, online);
    assert_int_equal(tw_game_hash(game), online_hash);
    tw_snapshot_destroy(offline);
    tw_snapshot_destroy(online);
    tw_game_destroy(game);
}

static void a_document_holds_the_input_of_a_match_exactly(void **state) {
    tw_game *game = begin();
    go_online(game, 7);
    tw_game_select(game);
    tw_document_writer writer = {0};
    tw_buffer bytes = {0};
    tw_put_value(&writer, TW_FROM(tw_input_state, input_of(game)));
    assert_true(tw_document_finish(&writer, &bytes));
    const uint64_t hash = tw_game_hash(game);
    *input_of(game) = (tw_input_state){0};

    tw_document_reader reader = {.in = {bytes.bytes, bytes.size, NULL}};
    tw_document_open(&reader);
    tw_take_value(&reader, TW_TYPE(tw_input_state), input_of(game));
    assert_true(tw_document_close(&reader));
    assert_int_equal(tw_game_hash(game), hash);
    tw_buffer_free(&bytes);
    tw_game_destroy(game);
}

static void a_slot_from_a_match_loads_offline(void **state) {
    tw_game *game = begin();
    go_online(game, 2);
    assert_true(tw_game_save(game, "a", NULL));
    tw_game_destroy(game);

    game = begin();
    load(game, "a");
    tw_game_step(game);
    const tw_input_state *input = input_of(game);
    assert_true(!input->is_online && tw_input_state_is_valid(input));
    assert_true(input->players[2].is_present && input->button_count == 0);
    tw_game_destroy(game);
}

static void a_load_in_a_match_keeps_the_seats_and_tells_who_came_and_went(void **state) {
    tw_game *game = begin();
    tw_game_post(game, &(tw_input_event){
                           .kind = TW_INPUT_ACTION, .player = 1, .action = "jump", .value = 1});
    tw_game_step(game);
    assert_true(tw_game_save(game, "a", NULL));
    tw_game_destroy(game);

    game = begin();
    go_online(game, 4);
    memset(&seen, 0, sizeof seen);
    load(game, "a");
    step_with(game, NULL, 0);
    assert_true(seen.joined == 1U << 4 && seen.left == 1U << 1 && seen.presses == 0);
    tw_game_select(game);
    assert_true(tw_player_mouse_held(4, TW_MOUSE_LEFT) && !tw_held(1, "jump"));
    assert_vec2_near(tw_player_pointer(4).position, 10, 20, 0);
    assert_int_equal(tw_binding(4, "jump", TW_BINDING_KEY), TW_NO_CONTROL);
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(snapshots_and_hashes_hold_every_seat),
        TEST(a_document_holds_the_input_of_a_match_exactly),
        TEST(a_slot_from_a_match_loads_offline),
        TEST(a_load_in_a_match_keeps_the_seats_and_tells_who_came_and_went),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
