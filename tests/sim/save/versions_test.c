// The game of tale.h two versions later, opening the files that the first wrote. The fixtures are
// of format 1, and every later release must open them as they are.
#define _XOPEN_SOURCE 700
#include "sim/save/disk.h"
#include <tickwork/components.h>
#include <tickwork/physics.h>
#include <tickwork/sound.h>

// Reordered; CROSS is renamed, SLEEPY is gone, and BORED is new.
typedef enum {
    GLAD,
    BORED,
    ANGRY,
    CALM
} Mood;
TW_ENUM(Mood, GLAD, BORED, ANGRY, CALM);

typedef struct {
    int damage;
} Weapon;
TW_DEFINITION(Weapon);
TW_DEFINE(Weapon, axe, .damage = 9);
TW_DEFINE(Weapon, blade, .damage = 2);

typedef struct {
    tw_string name;
    int price;
    Mood mood;
    double weight;
} Item;
#define Item_DEFAULTS (.price = 25)
TW_STRUCT(Item, name, price, (Mood, mood), weight);
TW_LIST(Items, Item);
TW_GRID(Shelves, Items);
TW_MAP(Fears, Mood, float);
TW_LIST(Scores, int64_t);

typedef struct {
    tw_any pocket;
    Fears fears;
    Shelves shelves;
    char motto[6];
    Scores scores;
    WeaponId weapon;
    Mood night_mood, mood;
    int armour;
    int16_t large;
    double speed;
    int64_t health;
} Hero;
#define Hero_DEFAULTS (.armour = 5, .night_mood = BORED)
TW_COMPONENT(Hero, pocket, (Fears, fears), (Shelves, shelves), motto, (Scores, scores),
             (WeaponId, weapon), (Mood, night_mood), (Mood, mood), armour, large, speed, health);
TW_TAG(Crate);
TW_TAG(Blessed);

typedef struct {
    bool has_won;
    int64_t best;
} Profile;
#define Profile_DEFAULTS (.has_won = true)
TW_COMPONENT(Profile, has_won, best);

typedef struct {
    int gold;
} Purse;
#define Purse_DEFAULTS (.gold = 10)
TW_COMPONENT(Purse, gold);

TW_MACHINE(Life, (Dozing, TW_ADDS(TW(Blessed))));

static void open_purse(tw_world *world) {
    tw_add(world, tw_game_entity(), TW(Purse));
}

TW_SCENE(Cavern, .enter = NULL);
TW_STATE(Playing, .scene = "Cavern");

static bool trades_swords;

static void migrate(tw_world *world, int saved_version) {
    assert_int_equal(saved_version, 1);
    TW_EACH(world, (tw_entity, entity), (Hero, hero)) {
        hero->speed *= 60;
        if (trades_swords && tw_is(hero->weapon, "sword"))
            hero->weapon = Weapon_id("axe");
        tw_add(world, entity, TW(Blessed));
    }
    TW_EACH(world, (Profile, profile))
        profile->best *= 100;
}

static const tw_rename renames[] = {{2, "Player", "Hero"},      {2, "Hero.hp", "life"},
                                    {3, "Hero.life", "health"}, {3, "Mood.CROSS", "ANGRY"},
                                    {2, "sword", "blade"},      {1, "Hero.speed", "armour"},
                                    {3, "Cave", "Cavern"},      {0, NULL, NULL}};

static tw_game *start_on_fixtures(const tw_rename *list) {
    copy_file(FIXTURES "/format1/slot-quick.save", "saves/slot-quick.save");
    copy_file(FIXTURES "/format1/slot-zoo.save", "saves/slot-zoo.save");
    copy_file(FIXTURES "/format1/profile.save", "saves/profile.save");
    copy_file(FIXTURES "/format1/settings.txt", "saves/settings.txt");
    return start((tw_game_desc){
        .state = "Playing",
        .enter = open_purse,
        .saves = {.profile = TW_TYPE(Profile), .version = 3, .renames = list, .migrate = migrate}});
}

static const Hero *load_hero(tw_game *game) {
    load(game, "quick");
    assert_int_equal(logged.errors, 0);
    const char *const changes[] = {"there is no Hero.junk", "there is no Curse",
                                   "there is no Mood.SLEEPY", "Hero.motto is cut short",
                                   "Hero.large is changed to the nearest number"};
    for (int i = 0; i < TW_COUNT(changes); i++)
        assert_contains(logged.text, changes[i]);
    return tw_single(tw_game_scene(game), Hero);
}

static void fields_are_found_by_name_whatever_their_order_and_width(void **state) {
    tw_game *game = start_on_fixtures(renames);
    const Hero *hero = load_hero(game);
    assert_int_equal(hero->health, -300);
    assert_int_equal(hero->armour, 5);
    assert_int_equal(hero->large, INT16_MAX);
    assert_string_equal(hero->motto, "Déj"); // The next character has two bytes.
    assert_int_equal(Scores_count(hero->scores), 3);
    assert_int_equal(*Scores_at(hero->scores, 2), 30);
    assert_int_equal(hero->mood, ANGRY);
    assert_int_equal(hero->night_mood, BORED);
    assert_true(tw_is(hero->weapon, "blade"));
    tw_game_destroy(game);
}

static void so_are_those_inside_containers(void **state) {
    tw_game *game = start_on_fixtures(renames);
    const Hero *hero = load_hero(game);
    assert_true(Shelves_width(hero->shelves) == 3 && Shelves_height(hero->shelves) == 2);
    const Item *lamp = Items_at(*Shelves_at(hero->shelves, 2, 1), 0);
    assert_string_equal(tw_string_text(lamp->name), "lamp");
    assert_true(lamp->weight == 200 && lamp->price == 25 && lamp->mood == GLAD);
    assert_string_equal(tw_string_text(tw_any_as(hero->pocket, Item)->name), "ring");
    assert_int_equal(Fears_count(hero->fears), 3);
    assert_near(*Fears_get(hero->fears, CALM), 100, 0);
    assert_near(*Fears_get(hero->fears, ANGRY), 101, 0);
    assert_near(*Fears_get(hero->fears, GLAD), 103, 0);
    tw_game_destroy(game);
}

static void the_hook_migrates_each_thing_once_and_the_game_goes_on(void **state) {
    tw_game *game = start_on_fixtures(renames);
    assert_true(tw_shared(Profile)->best == 200 && tw_shared(Profile)->has_won);
    assert_string_equal(tw_slot_named("quick")->label, "In the cave");
    assert_near(load_hero(game)->speed, 90, 0);
    assert_int_equal(tw_shared(Profile)->best, 200);
    const tw_world *world = tw_game_scene(game);
    tw_entity hero = tw_first(world, Blessed);
    assert_string_equal(tw_name_of(tw_get(world, hero, tw_sprite)->image), "hero.png");
    assert_false(tw_is_none(tw_next_sibling(world, tw_first_child(world, hero))));
    run_steps(game, 120);
    assert_true(tw_is_doing(world, hero, NULL));
    assert_int_equal(tw_count(world, Crate), 3);
    TW_EACH(world, (const tw_body, body), (const tw_transform, at))
        assert_true(body->is_asleep && at->position.y > 69 && at->position.y < 91);
    assert_int_equal(logged.errors, 0);
    tw_game_destroy(game);
}

static void a_slot_in_a_scene_that_is_gone_is_refused(void **state) {
    tw_game *game = start_on_fixtures(NULL);
    load(game, "quick");
    assert_contains(logged.text, "is in the scene \"Cave\", which this game does not have");
    assert_int_equal(tw_game_time(game)->step, 1);
    tw_game_destroy(game);
}

static void a_definition_that_is_gone_is_refused_unless_the_hook_replaces_it(void **state) {
    tw_game *game = start_on_fixtures(TW_RENAMES({2, "Player", "Hero"}, {3, "Cave", "Cavern"}));
    load(game, "quick");
    assert_contains(logged.text,
                    "slot-quick.save holds the Weapon \"sword\", which this game does");
    assert_int_equal(tw_game_time(game)->step, 1);
    assert_int_equal(tw_count(tw_game_scene(game), Hero), 0);
    trades_swords = true;
    load(game, "quick");
    trades_swords = false;
    assert_int_equal(Weapon_of(tw_single(tw_game_scene(game), Hero)->weapon)->damage, 9);
    tw_game_destroy(game);
}

static void the_games_entity_keeps_a_component_that_is_newer_than_the_slot(void **state) {
    tw_game *game = start_on_fixtures(renames);
    tw_shared(Purse)->gold = 3;
    load_hero(game);
    assert_non_null(tw_shared(Purse));
    assert_int_equal(tw_shared(Purse)->gold, 10);
    tw_game_destroy(game);

    // One that knew of purses, and had none, stays so.
    game = start((tw_game_desc){.state = "Playing"});
    assert_true(tw_game_save(game, "poor", NULL));
    tw_game_destroy(game);
    game = start((tw_game_desc){.state = "Playing", .enter = open_purse});
    load(game, "poor");
    assert_null(tw_shared(Purse));
    tw_game_destroy(game);
}

static void a_machine_whose_state_is_gone_starts_afresh(void **state) {
    tw_game *game = start_on_fixtures(TW_RENAMES({2, "Zoo", "Cavern"}, {2, "Visiting", "Playing"}));
    load(game, "zoo");
    assert_contains(logged.text, "this game has no state Asleep in a machine Life");
    run_steps(game, 30); // Its prefab, callback, clip and map are gone too.
    const tw_world *world = tw_game_scene(game);
    assert_true(tw_has(world, tw_first(world, Blessed), tw_spin)); // Which Asleep had taken away.
    tw_game_destroy(game);
}

static void the_first_settings_file_is_read(void **state) {
    tw_game *game = start_on_fixtures(renames);
    tw_game_step(game);
    const tw_settings *settings = tw_game_settings(game);
    assert_true(settings->fullscreen && settings->no_vsync && settings->frame_cap == 120);
    assert_near(tw_shared(tw_volumes)->buses[TW_BUS_MUSIC], 0.25, 0);
    assert_int_equal(tw_binding(0, "jump", TW_BINDING_KEY), TW_KEY_LEFT_SHIFT);
    assert_int_equal(tw_binding(1, "fire", TW_BINDING_PAD), TW_PAD_NORTH);
    assert_null(strstr(logged.text, "settings.txt"));
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(fields_are_found_by_name_whatever_their_order_and_width),
        TEST(so_are_those_inside_containers),
        TEST(the_hook_migrates_each_thing_once_and_the_game_goes_on),
        TEST(a_slot_in_a_scene_that_is_gone_is_refused),
        TEST(a_definition_that_is_gone_is_refused_unless_the_hook_replaces_it),
        TEST(the_games_entity_keeps_a_component_that_is_newer_than_the_slot),
        TEST(a_machine_whose_state_is_gone_starts_afresh),
        TEST(the_first_settings_file_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
