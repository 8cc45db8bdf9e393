// Renames: across versions, of each kind of name, and the lists that are refused.
#include "sim/save/updates/builds.h"
#include <tickwork/components.h>

typedef enum {
    CALM,
    ANGRY
} Mood;
TW_ENUM(Mood, CALM, ANGRY);

typedef struct {
    int damage;
} Weapon;
TW_DEFINITION(Weapon);
TW_DEFINE(Weapon, Hero, .damage = 1);
TW_DEFINE(Weapon, Dude, .damage = 2);
TW_DEFINE(Weapon, blade, .damage = 3);

typedef struct {
    float heat;
} Gun;
TW_STRUCT(Gun, heat);

typedef struct {
    int health, left, right;
    Mood mood;
    WeaponId weapon;
    tw_image_id face, back;
    tw_clip_id clip;
    Gun guns[2];
} Hero;
TW_COMPONENT(Hero, health, left, right, (Mood, mood), (WeaponId, weapon), face, back,
             (tw_clip_id, clip), (Gun, guns));

typedef struct {
    int count;
} Cats, Dogs;
TW_COMPONENT(Cats, count);
TW_COMPONENT(Dogs, count);
TW_TAG(Bell);

TW_MACHINE(Door, Shut, Open);
TW_MACHINE(Chest, Full, Open, Ajar);

static int bells_heard;

static void listen(tw_world *world) {
    if (tw_time()->step == 1 || tw_time()->step == 20)
        TW_READ(world, Bell, bell)
            bells_heard++;
    tw_emit(world, TW(Bell));
}

static void build_cave(tw_world *world) {
    tw_entity hero = tw_spawn(world,
                              TW(Hero, 73, 1, 2, ANGRY, Weapon_id("Dude"), tw_image("new.png"),
                                 tw_image("two.png"), tw_clip("dash"), {{0}}),
                              TW(Cats, 3), TW(Dogs, 4));
    tw_do(world, hero, tw_tween(Hero, guns[1].heat, 60, 1, TW_LINEAR));
    tw_start_machine(world, hero, "Door");
    tw_start_machine(world, hero, "Chest");
    tw_change_machine(world, hero, "Door", "Open");
    tw_change_machine(world, hero, "Chest", "Ajar");
}

TW_SCENE(Cave, .enter = build_cave, .systems = TW_SYSTEMS(listen));
TW_STATE(Cave, .scene = "Cave");

static tw_game *game;

static void save_first_version(void) {
    game = start((tw_game_desc){.state = "Cave"}, NULL);
    run_steps(game, 9);
    save_and_quit(game);
}

static const Hero *load_with(const tw_rename *renames) {
    game = load(
        start((tw_game_desc){.state = "Cave", .saves = {.version = 4, .renames = renames}}, NULL));
    assert_string_equal(logged.text, "");
    return tw_single(tw_game_scene(game), Hero);
}

static void a_line_stays_as_it_was_written_when_its_type_is_renamed(void **state) {
    save_first_version();
    respell("Hero", "Chap");
    respell("health", "energy");
    const tw_rename *lists[] = {
        TW_RENAMES({2, "Chap.energy", "health"}, {3, "Chap", "Hero"}),
        TW_RENAMES({3, "Chap", "Hero"}, {2, "Chap.energy", "health"}),
        TW_RENAMES({2, "Hero.energy", "health"}, {3, "Chap", "Hero"}),
        TW_RENAMES({2, "Chap", "Hero"}, {2, "Chap.energy", "health"}),
        TW_RENAMES({4, "Man", "Hero"}, {3, "Man.hp", "health"}, {2, "Chap", "Man"},
                   {1, "Chap.energy", "hp"}),
        TW_RENAMES({2, "Chap", "Man"}, {2, "Man", "Hero"}, {2, "Hero.energy", "hp"},
                   {2, "Hero.hp", "health"}),
    };
    for (int i = 0; i < TW_COUNT(lists); i++) {
        assert_int_equal(load_with(lists[i])->health, 73);
        tw_game_destroy(game);
    }
}

static void names_can_change_places(void **state) {
    save_first_version();
    const tw_rename *lists[] = {
        TW_RENAMES({2, "Hero.left", "right"}, {2, "Hero.right", "left"}, {2, "Cats", "Dogs"},
                   {2, "Dogs", "Cats"}, {3, "new.png", "two.png"}, {3, "two.png", "new.png"}),
        TW_RENAMES({2, "Hero.left", "x"}, {2, "Hero.right", "left"}, {2, "Hero.x", "right"},
                   {2, "Cats", "X"}, {3, "Dogs", "Cats"}, {4, "X", "Dogs"}, {3, "new.png", "x.png"},
                   {3, "two.png", "new.png"}, {3, "x.png", "two.png"}),
    };
    for (int i = 0; i < TW_COUNT(lists); i++) {
        const Hero *hero = load_with(lists[i]);
        assert_true(hero->left == 2 && hero->right == 1);
        assert_true(tw_is(hero->face, "two.png") && tw_is(hero->back, "new.png"));
        assert_int_equal(tw_single(tw_game_scene(game), Cats)->count, 4);
        assert_int_equal(tw_single(tw_game_scene(game), Dogs)->count, 3);
        tw_game_destroy(game);
    }
}

static void a_line_renames_one_kind_of_name(void **state) {
    save_first_version();
    // No type is called Dude today, but a weapon is; and so is one called Hero.
    respell("Hero", "Dude");
    assert_true(tw_is(load_with(TW_RENAMES({2, "Dude", "Hero"}))->weapon, "Dude"));
    tw_game_destroy(game);
    const Hero *hero = load_with(TW_RENAMES({2, "type:Dude", "Hero"}, {2, "Weapon:Dude", "blade"},
                                            {2, "cue:dash", "hop"}, {2, "clip:new.png", "run"}));
    assert_true(tw_is(hero->weapon, "blade") && tw_is(hero->clip, "dash"));
    assert_true(tw_is(hero->face, "new.png"));
    tw_game_destroy(game);
}

static void values_files_clips_scenes_and_states_are_renamed(void **state) {
    save_first_version();
    respell("ANGRY", "CROSS");
    respell("new.png", "old.png");
    respell("Cave", "Hole");
    const Hero *hero = load_with(TW_RENAMES({2, "Mood.CROSS", "ANGRY"}, {2, "old.png", "new.png"},
                                            {3, "Hole", "Cave"}, {3, "clip:dash", "run"}));
    assert_true(hero->mood == ANGRY && tw_in_state("Cave"));
    assert_string_equal(tw_name_of(hero->face), "new.png");
    assert_string_equal(tw_name_of(hero->clip), "run");
    tw_game_destroy(game);
}

static void a_state_is_renamed_in_one_machine(void **state) {
    save_first_version();
    const tw_rename *lists[] = {TW_RENAMES({2, "Door.Open", "Shut"}),
                                TW_RENAMES({2, "Open", "Shut"}, {2, "Ajar", "Shut"})};
    for (int i = 0; i < TW_COUNT(lists); i++) {
        load_with(lists[i]);
        const tw_world *world = tw_game_scene(game);
        assert_true(tw_machine_in(world, tw_first(world, Hero), "Door", "Shut"));
        assert_true(tw_machine_in(world, tw_first(world, Hero), "Chest", "Ajar"));
        tw_game_destroy(game);
    }
}

static void a_running_tween_follows_its_field(void **state) {
    save_first_version();
    respell("Hero", "Chap");
    respell("guns[1].heat", "arms[1].glow");
    respell("guns", "arms");
    respell("heat", "glow");
    load_with(TW_RENAMES({2, "Chap.arms", "guns"}, {3, "Chap", "Hero"}, {4, "Gun.glow", "heat"}));
    run_steps(game, 60);
    assert_near(tw_single(tw_game_scene(game), Hero)->guns[1].heat, 60, 0);
    assert_string_equal(logged.text, "");
    tw_game_destroy(game);
}

static void a_renamed_system_keeps_its_place_among_the_events(void **state) {
    save_first_version();
    respell("listen", "attend");
    load_with(TW_RENAMES({2, "attend", "listen"}));
    bells_heard = 0;
    run_steps(game, 15);
    assert_int_equal(bells_heard, 19); // Those of steps 1 to 19.
    tw_game_destroy(game);
}

static void expect_refusal(const tw_rename *renames, const char *words) {
    tw_failure failure;
    tw_game_desc desc = {.state = "Cave", .saves = {.version = 4, .renames = renames}};
    assert_null(tw_game_create(&desc, NULL, &failure));
    assert_contains(failure.text, words);
}

static void a_list_that_cannot_be_right_stops_the_game(void **state) {
    expect_refusal(TW_RENAMES({2, "Hero.hp", "helth"}), "the nearest is \"health\"");
    expect_refusal(TW_RENAMES({2, "Hero.hp", "life"}, {3, "Hero.live", "health"}), "\"life\"");
    expect_refusal(TW_RENAMES({3, "Hero.hp", "life"}, {2, "Hero.life", "health"}), "\"life\"");
    expect_refusal(TW_RENAMES({2, "Hero.hp", "Hero.health"}), "which Hero does not have");
    expect_refusal(TW_RENAMES({2, "Mood.CROSS", "ANGY"}), "the nearest is \"ANGRY\"");
    expect_refusal(TW_RENAMES({2, "Hreo.hp", "health"}), "leads to nothing");
    expect_refusal(TW_RENAMES({2, "Chap", "Heor"}), "{2, \"Chap\", \"Heor\"} leads to nothing");
    expect_refusal(TW_RENAMES({2, "scene:Hole", "Hero"}), "the scene \"Hero\"");
    expect_refusal(TW_RENAMES({0, "Chap", "Hero"}), "a version from 1");
    expect_refusal(TW_RENAMES({5, "Chap", "Hero"}), "a version from 1");
    expect_refusal(TW_RENAMES({2, "Chap", NULL}), "needs a new name");
    expect_refusal(TW_RENAMES({2, "Chap", "Cats"}, {2, "Chap", "Dogs"}), "is not the only one");
    expect_refusal(TW_RENAMES({2, "Hero.a", "left"}, {2, "Hero.a", "left"}), "is not the only one");
    expect_refusal(TW_RENAMES({2, "Dude", "Hero"}, {2, "Hero", "Dude"}), "say which");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_line_stays_as_it_was_written_when_its_type_is_renamed),
        TEST(names_can_change_places),
        TEST(a_line_renames_one_kind_of_name),
        TEST(values_files_clips_scenes_and_states_are_renamed),
        TEST(a_state_is_renamed_in_one_machine),
        TEST(a_running_tween_follows_its_field),
        TEST(a_renamed_system_keeps_its_place_among_the_events),
        TEST(a_list_that_cannot_be_right_stops_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
