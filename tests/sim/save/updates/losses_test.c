// What a load drops or changes is named, and the file that held it is kept.
#include "sim/save/updates/builds.h"
#include <math.h>

typedef struct {
    int gold, gems;
} Purse;
TW_COMPONENT(Purse, gold, gems);
TW_TAG(Cursed);
TW_TAG(Omen);

typedef struct {
    int size;
} Ring;
TW_STRUCT(Ring, size);

typedef struct {
    tw_any held;
} Pocket;
TW_COMPONENT(Pocket, held);

typedef struct {
    int best;
} Profile;
TW_COMPONENT(Profile, best);

static void fill_world(tw_world *world) {
    for (int i = 0; i < 100; i++)
        tw_spawn(world, TW(Purse, 900, 5), TW(Cursed), TW(Pocket, tw_any_make(TW(Ring, 3))));
    tw_emit(world, TW(Omen));
}

static void each_thing_that_is_gone_is_named_once(void **state) {
    save_and_quit(start((tw_game_desc){0}, fill_world));
    respell("gold", "cash");
    respell("Cursed", "Doomed");
    respell("Omen", "Sign");
    respell("Ring", "Band");
    tw_game_destroy(load(start((tw_game_desc){0}, NULL)));
    const char *names[] = {"no Purse.cash", "no Doomed", "no Sign", "no Band"};
    for (int i = 0; i < TW_COUNT(names); i++) {
        assert_contains(last_load.message, names[i]);
        assert_contains(logged.text, names[i]);
        assert_null(strstr(strstr(logged.text, names[i]) + 1, names[i]));
    }
}

static void the_original_outlives_later_saves(void **state) {
    save_and_quit(start((tw_game_desc){0}, fill_world));
    respell("gold", "cash");
    for (int i = 0; i < 3; i++)
        save_and_quit(load(start((tw_game_desc){0}, NULL)));

    // With the rename that was forgotten, it gives the gold back.
    const tw_buffer *kept = &kept_original()->bytes;
    write_file(NULL, "slot-a.save", kept->bytes, kept->size, NULL);
    tw_game *game = load(start(
        (tw_game_desc){.saves = {.version = 1, .renames = TW_RENAMES({1, "Purse.cash", "gold"})}},
        NULL));
    int gold = 0;
    TW_EACH(tw_game_world(), (const Purse, purse))
        gold += purse->gold;
    assert_int_equal(gold, 90000);
    tw_game_destroy(game);
}

TW_SCENE(Vault, .enter = NULL);
TW_STATE(Playing, .scene = "Vault");

static void a_slot_that_is_refused_outlives_the_new_game_that_follows(void **state) {
    tw_game_desc desc = {.state = "Playing"};
    save_and_quit(start(desc, fill_world));
    respell("Vault", "Crypt");
    tw_game *game = start(desc, NULL);
    assert_true(tw_game_load(game, "a", NULL));
    run_steps(game, 2);
    assert_false(last_load.has_worked);
    assert_true(tw_game_save(game, "a", NULL));
    save_and_quit(game);

    const stored_file *kept = kept_original();
    assert_non_null(kept);
    write_file(NULL, "slot-a.save", kept->bytes.bytes, kept->bytes.size, NULL);
    desc.saves = (tw_saves_desc){.version = 1, .renames = TW_RENAMES({1, "Crypt", "Vault"})};
    game = load(start(desc, NULL));
    assert_true(tw_count(tw_game_world(), Purse) > 0);
    tw_game_destroy(game);
}

static void a_field_gives_way_to_one_that_is_renamed_to_it(void **state) {
    save_and_quit(start((tw_game_desc){0}, fill_world));
    tw_game *game = load(start(
        (tw_game_desc){.saves = {.version = 1, .renames = TW_RENAMES({1, "Purse.gold", "gems"})}},
        NULL));
    const tw_world *world = tw_game_world();
    assert_int_equal(tw_get(world, tw_first(world, Purse), Purse)->gems, 900);
    assert_contains(last_load.message, "Purse.gems gives way");
    tw_game_destroy(game);
}

static void fill_world_twice(tw_world *world) {
    tw_spawn(world, TW(Purse, 900, 5), TW(Profile, 1));
    tw_emit(world, TW(Omen));
    tw_emit(world, TW(Cursed));
}

static void types_that_are_merged_say_where_they_have_met(void **state) {
    save_and_quit(start((tw_game_desc){0}, fill_world_twice));
    const tw_rename *renames = TW_RENAMES({1, "Profile", "Purse"}, {1, "Cursed", "Omen"});
    tw_game_destroy(load(start((tw_game_desc){.saves = {.version = 1, .renames = renames}}, NULL)));
    assert_contains(logged.text, "an entity has two components that are both Purse");
    assert_contains(logged.text, "two kinds of event are both Omen");
}

static void a_slot_that_fits_says_nothing_whatever_became_of_the_profile(void **state) {
    const tw_game_desc desc = {.saves.profile = TW_TYPE(Profile)};
    save_and_quit(start(desc, fill_world));
    respell("best", "most");
    tw_game_destroy(load(start(desc, NULL)));
    assert_string_equal(logged.text, "");
    assert_null(kept_original());
}

// ---- Values, through a profile whose type changes ----------------------------------------------

typedef enum {
    STICK,
    DAGGER,
    EXCALIBUR
} Weapon;
TW_ENUM(Weapon, STICK, DAGGER, EXCALIBUR);
TW_LIST(Weapons, Weapon);

typedef enum __attribute__((packed)) {
    LOW = 1,
    HIGH = 200
} Small;
TW_ENUM(Small, LOW, HIGH);

typedef struct {
    unsigned weapon, spares[2], all[2];
    uint8_t small;
    char board[4];
    double far;
} Numbers;
TW_COMPONENT(Numbers, weapon, spares, all, small, board, far);

typedef struct {
    Weapon weapon, spares[2];
    Weapons all;
    Small small;
    int board[4];
    float far;
} Typed;
TW_COMPONENT(Typed, (Weapon, weapon), (Weapon, spares), (Weapons, all), (Small, small), board, far);

TW_MAP(Kills, Weapon, int);

typedef struct {
    Kills kills;
} Tally;
TW_COMPONENT(Tally, (Kills, kills));

static void count_kills(tw_world *world) {
    Kills_put(&tw_shared(Tally)->kills, STICK, 1);
    Kills_put(&tw_shared(Tally)->kills, DAGGER, 2);
}

static void keys_that_have_become_one_are_reported(void **state) {
    tw_game_desc desc = {.saves.profile = TW_TYPE(Tally)};
    tw_game_destroy(start(desc, count_kills));
    desc.saves.version = 1;
    desc.saves.renames = TW_RENAMES({1, "Weapon.DAGGER", "STICK"});
    tw_game *game = start(desc, NULL);
    assert_int_equal(Kills_count(tw_shared(Tally)->kills), 1);
    assert_contains(last_load.message, "Tally.kills loses entries");
    tw_game_destroy(game);
}

static tw_value to_save;

static void set_profile(tw_world *world) {
    tw_add(world, tw_game_entity(), to_save);
}

/// The game of a later version, whose profile has been read from `saved`.
static tw_game *update(tw_value saved, const tw_type *today) {
    to_save = saved;
    tw_game_destroy(start((tw_game_desc){.saves.profile = saved.type}, set_profile));
    return start((tw_game_desc){.saves = {.profile = today, .version = 1}}, NULL);
}

static void numbers_load_whole_once_they_are_listed_with_their_types(void **state) {
    tw_game *game = update(TW(Numbers, EXCALIBUR, {STICK, DAGGER}, {DAGGER, EXCALIBUR}, HIGH,
                              {1, 0, -1}, (double)INFINITY),
                           TW_TYPE(Typed));
    const Typed *typed = tw_shared(Typed);
    assert_true(typed->weapon == EXCALIBUR && typed->spares[1] == DAGGER && typed->small == HIGH);
    assert_int_equal(*Weapons_at(typed->all, 1), EXCALIBUR);
    assert_memory_equal(typed->board, ((int[]){1, 0, -1, 0}), sizeof typed->board);
    assert_true(isinf(typed->far));
    assert_string_equal(logged.text, "");
    tw_game_destroy(game);
}

// A later build's enums have the same names, which C allows only by hand.
#define RENUMBERED(T, ...)                                                                   \
    static const tw_enum_value values_of_##T[] = {__VA_ARGS__};                              \
    TW_DEFINE_(static, T, .kind = TW_KIND_ENUM, .size = sizeof(T), .alignment = _Alignof(T), \
               .values = values_of_##T, .value_count = TW_COUNT(values_of_##T))

typedef enum {
    FIRE = 1,
    ICE = 2,
    ACID = 4
} Charms, NewCharms;
typedef Weapon NewWeapon;
typedef Small NewSmall;
TW_ENUM(Charms, FIRE, ICE, ACID);
RENUMBERED(NewCharms, {"ICE", 1}, {"FIRE", 8});
RENUMBERED(NewWeapon, {"DAGGER", 0}, {"STICK", 1}, {"EXCALIBUR", 5});
RENUMBERED(NewSmall, {"HIGH", 201});

typedef struct {
    Charms charms;
    Weapon weapon;
    Small small;
} Gear, NewGear;
TW_COMPONENT(Gear, (Charms, charms), (Weapon, weapon), (Small, small));
TW_COMPONENT(NewGear, (NewCharms, charms), (NewWeapon, weapon), (NewSmall, small));

// A value that was left off the list, and another that has taken its number.
typedef Weapon Listed, NewListed;
TW_ENUM(Listed, STICK, DAGGER);
RENUMBERED(NewListed, {"STICK", 0}, {"DAGGER", 1}, {"SPEAR", 2});

typedef struct {
    Weapon weapon;
} Pack, NewPack;
TW_COMPONENT(Pack, (Listed, weapon));
TW_COMPONENT(NewPack, (NewListed, weapon));

static void sums_of_flags_and_narrow_enums_follow_their_names(void **state) {
    tw_game *game = update(TW(Gear, FIRE | ICE, EXCALIBUR, HIGH), TW_TYPE(NewGear));
    const NewGear *gear = tw_shared(NewGear);
    assert_true(gear->charms == 9 && gear->weapon == 5 && gear->small == 201);
    assert_string_equal(logged.text, "");
    tw_game_destroy(game);
}

static void a_number_that_cannot_follow_a_name_is_reported(void **state) {
    tw_game *game = update(TW(Gear, FIRE | ACID, (Weapon)3, HIGH), TW_TYPE(NewGear));
    assert_true(tw_shared(NewGear)->charms == 8 && tw_shared(NewGear)->weapon == 3);
    assert_contains(last_load.message, "there is no Charms.ACID");
    assert_contains(last_load.message, "Gear.weapon keeps a number that had no name");
    tw_game_destroy(game);

    wipe_files(NULL);
    game = update(TW(Pack, EXCALIBUR), TW_TYPE(NewPack));
    assert_contains(last_load.message, "Pack.weapon keeps a number that had no name");
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_thing_that_is_gone_is_named_once),
        TEST(the_original_outlives_later_saves),
        TEST(a_slot_that_is_refused_outlives_the_new_game_that_follows),
        TEST(a_field_gives_way_to_one_that_is_renamed_to_it),
        TEST(types_that_are_merged_say_where_they_have_met),
        TEST(a_slot_that_fits_says_nothing_whatever_became_of_the_profile),
        TEST(keys_that_have_become_one_are_reported),
        TEST(numbers_load_whole_once_they_are_listed_with_their_types),
        TEST(sums_of_flags_and_narrow_enums_follow_their_names),
        TEST(a_number_that_cannot_follow_a_name_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
