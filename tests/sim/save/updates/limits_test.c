// A save that reports success loads, whole: the reader refuses nothing that the writer lets by.
#include "sim/save/updates/builds.h"
#include <tickwork/assets.h>
#include <tickwork/record.h>

/// Fails unless the game comes back from a slot just as it was.
static tw_game *save_and_load(void (*enter)(tw_world *)) {
    tw_game *game = start((tw_game_desc){0}, enter);
    assert_true(tw_game_save(game, "a", NULL));
    tw_game_step(game);
    uint64_t hash = tw_game_hash(game);
    tw_game_destroy(game);
    game = load(start((tw_game_desc){0}, NULL));
    assert_string_equal(logged.text, "");
    assert_int_equal(tw_game_hash(game), hash);
    return game;
}

typedef struct {
    int size;
} Speech, Weapon;
TW_ASSET(Speech);
TW_DEFINITION(Weapon);
TW_DEFINE(Weapon, axe, .size = 1);

static bool load_speech(tw_loader *loader, const char *name, Speech *speech, tw_failure *failure) {
    return true;
}
TW_LOADER(Speech, .load = load_speech);

typedef struct {
    SpeechId speech;
    WeaponId weapon;
    char board[9];
} Sign;
TW_COMPONENT(Sign, (SpeechId, speech), (WeaponId, weapon), board);

static void put_up_sign(tw_world *world) {
    tw_spawn(world, TW(Sign, Speech_id("welcome.txt"), {tw_name_hash("never defined")},
                       {1, 0, 0, 0, 2, 0, 0, 0, (char)200}));
}

static void ids_of_any_kind_and_all_of_a_char_array_come_back(void **state) {
    tw_game *game = save_and_load(put_up_sign);
    const Sign *sign = tw_single(tw_game_world(), Sign);
    assert_string_equal(tw_name_of(sign->speech), "welcome.txt");
    assert_true(tw_is(sign->weapon, "never defined"));
    assert_memory_equal(sign->board, "\1\0\0\0\2\0\0\0\310", 9);
    tw_game_destroy(game);
}

static void use_streams(tw_world *world) {
    for (int i = 0; i < 66000; i++)
        tw_random_int(tw_stream(tw_format("%d", i)), 0, 9);
}

static void so_do_many_random_streams(void **state) {
    tw_game_destroy(save_and_load(use_streams));
}

TW_SCENE(Room, .enter = NULL);

static void go_to_next_room(tw_world *world) {
    tw_change_scene("Room", .keep = true, .key = (int)tw_time()->step);
}

TW_STATE(Roaming, .scene = "Room", .update = go_to_next_room);

static void and_many_kept_scenes(void **state) {
    tw_game *game = start((tw_game_desc){.state = "Roaming"}, NULL);
    run_steps(game, 4200);
    assert_true(tw_game_save(game, "a", NULL));
    tw_game_step(game);
    uint64_t hash = tw_game_hash(game);
    assert_int_equal(tw_game_hash(load(game)), hash);
    tw_game_destroy(game);
}

static void nest_acts(tw_world *world) {
    tw_act act = tw_wait(5);
    for (int i = 0; i < 1100; i++)
        act = tw_sequence(act);
    tw_do(world, tw_spawn(world, TW(tw_transform)), act);
}

static void and_an_action_that_was_built_up_in_a_loop(void **state) {
    tw_game_destroy(save_and_load(nest_acts));
}

// ---- Types that are made at run time -----------------------------------------------------------

enum {
    MANY = 5000,
    DEEPEST = 256,
};

static const tw_type *spawned_type;

static void spawn_ones(tw_world *world) {
    void *ones = memset(tw_scratch_bytes(1, spawned_type->size), 1, spawned_type->size);
    tw_spawn(world, {spawned_type, ones});
}

static const tw_type *make_struct(tw_type *type, const char *name, const tw_field *fields,
                                  int count) {
    *type = (tw_type){.name = name,
                      .kind = TW_KIND_STRUCT,
                      .size = (uint32_t)count * sizeof(int),
                      .alignment = _Alignof(int),
                      .is_component = true,
                      .fields = fields,
                      .field_count = count};
    tw_type_register(type);
    return type;
}

static void a_type_may_have_any_number_of_fields_and_values(void **state) {
    static char names[MANY][8];
    static tw_enum_value values[MANY];
    static tw_field fields[300];
    static tw_type wide, choice = {.name = "Choice",
                                   .kind = TW_KIND_ENUM,
                                   .size = sizeof(int),
                                   .alignment = _Alignof(int),
                                   .values = values,
                                   .value_count = MANY};
    for (int i = 0; i < MANY; i++) {
        (void)snprintf(names[i], sizeof names[i], "n%d", i);
        values[i] = (tw_enum_value){names[i], i};
    }
    tw_type_register(&choice);
    for (uint32_t i = 0; i < TW_COUNT(fields); i++)
        fields[i] = (tw_field){names[i], &choice, i * (uint32_t)sizeof(int), sizeof(int), false};
    spawned_type = make_struct(&wide, "Wide", fields, TW_COUNT(fields));
    tw_game_destroy(save_and_load(spawn_ones));
}

static void what_is_too_deep_to_load_is_not_saved(void **state) {
    static char names[DEEPEST][16];
    static tw_field fields[DEEPEST];
    static tw_type types[DEEPEST];
    for (int i = 0; i < DEEPEST; i++) {
        (void)snprintf(names[i], sizeof names[i], "Deep%d", i);
        fields[i] =
            (tw_field){"inner", i > 0 ? &types[i - 1] : TW_TYPE(int), 0, sizeof(int), false};
        make_struct(&types[i], names[i], &fields[i], 1);
    }
    spawned_type = &types[DEEPEST - 2]; // With its int, that is all the levels.
    tw_game_destroy(save_and_load(spawn_ones));
    spawned_type = &types[DEEPEST - 1];
    tw_game *game = start((tw_game_desc){0}, spawn_ones);
    assert_false(tw_game_save(game, "a", NULL));
    tw_game_destroy(game);
}

typedef struct {
    tw_any inner;
} Box;
TW_COMPONENT(Box, inner);

static void nest_boxes(tw_world *world) {
    Box box = {0};
    for (int i = 0; i < 32; i++)
        box.inner = tw_any_make(TW_FROM(Box, &box));
    tw_spawn(world, TW_FROM(Box, &box));
}

static void containers_load_as_deep_as_they_can_be_nested(void **state) {
    tw_game_destroy(save_and_load(nest_boxes));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(ids_of_any_kind_and_all_of_a_char_array_come_back),
        TEST(so_do_many_random_streams),
        TEST(and_many_kept_scenes),
        TEST(and_an_action_that_was_built_up_in_a_loop),
        TEST(containers_load_as_deep_as_they_can_be_nested),
        TEST(a_type_may_have_any_number_of_fields_and_values),
        TEST(what_is_too_deep_to_load_is_not_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
