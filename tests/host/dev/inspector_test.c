// The inspector, worked through SDL's events as a person would, with no window.
#include "host/app/app_rig.h"
#include "host/dev/inspector/inspector.h"
#include "host/platform/devices.h"
#include "sim/game/scenes.h"
#include "sim/ui/view.h"
#include "support/process.h"
#include <SDL3/SDL_filesystem.h>
#include <tickwork/formats.h>
#include <tickwork/tickwork.h>

typedef enum Mood {
    CALM,
    CROSS
} Mood;
TW_ENUM(Mood, CALM, CROSS);
TW_LIST(Coins, int);

typedef struct Purse {
    Coins coins;
    tw_string motto;
} Purse;
TW_STRUCT(Purse, (Coins, coins), motto);

typedef struct Hero {
    int steps, keys, health;
    Mood mood;
    Purse purse;
    int jar_side;
    tw_image_id jar;
} Hero;
TW_COMPONENT(Hero, steps, keys, health, (Mood, mood), (Purse, purse), jar_side, jar);
TW_TAG(Pebble);

typedef struct Cairn {
    Pebble pebbles[3];
} Cairn;
TW_COMPONENT(Cairn, (Pebble, pebbles));
TW_MACHINE(Legs, (Standing, .lasts = 100, .then = "Sitting"), Sitting);

enum {
    PEBBLES = 1000
};

static void enter(tw_world *world) {
    tw_entity hero =
        tw_spawn(world, TW(Hero, .health = 3), TW(tw_name, "the hero"),
                 TW(tw_transform, .position = {100, 50}), TW(tw_sprite, .size = {20, 20}));
    for (int i = 0; i < 40; i++)
        Coins_push(&tw_get(world, hero, Hero)->purse.coins, i);
    tw_start_machine(world, hero, "Legs");
    tw_do(world, hero, tw_wait(2));
    tw_spawn(world, TW(tw_transform, .position = {160, 90}), TW(tw_sprite, .size = {300, 170}));
    tw_spawn_many(world, PEBBLES, TW(Pebble));
    tw_warn("the bridge is out");
}

static void live(tw_world *world) {
    Hero *hero = tw_single(world, Hero);
    hero->steps++;
    if (hero->jar.hash)
        hero->jar_side = (int)tw_image_size(hero->jar).x;
    hero->keys += tw_key_held(TW_KEY_7) + tw_mouse_held(TW_MOUSE_LEFT);
}

static void ignore(const tw_log_entry *entry, void *user) {}

static const tw_scene_desc scene = {.enter = enter, .systems = TW_SYSTEMS(live)};
static const tw_game_desc desc = {.scene = &scene, .log.sink = ignore};
static const tw_window_size map = {1280, 720, 1280, 720};

static tw_app_calls app;
static tw_inspector *inspector;
static tw_devices *devices;
static int64_t now_ns;

static void begin(tw_options options) {
#ifdef TW_SHIPPING
    skip();
#endif
    options.saves_path = "saves";
    options.has_seed = !options.replay_path;
    tw_enable_development();
    tw_app *created = create_app(&desc, options);
    app = tw_calls_of_app(created);
    assert_true(app.start(app.user, NULL));
    inspector = created->inspector;
    devices = tw_devices_create(app.run->game, NULL);
}

static tw_exit_status end(void) {
    tw_devices_destroy(devices);
    return app.finish(app.user);
}

static void frames(int count) {
    for (int i = 0; i < count; i++) {
        app.step(app.user, 1);
        if (!inspector->is_open)
            continue;
        tw_inspector_update(inspector, now_ns += 16666667);
        tw_rect picture = inspector->layout.picture;
        tw_gizmos_begin(&inspector->gizmos, app.run->game);
        tw_game_draw(app.run->game, (int)picture.width, (int)picture.height, 1);
        tw_gizmos_end(&inspector->gizmos, app.run->game);
        assert_int_equal(
            tw_game_error_count(inspector->panels) + tw_game_error_count(app.run->game), 0);
    }
}

static void send(SDL_Event event) {
    if (!tw_linked_inspector->take_event(inspector, &(tw_window_event){&event, map}))
        tw_devices_translate(devices, &event, &map);
}

static void set_key(SDL_Scancode code, bool is_down) {
    send((SDL_Event){.key = {is_down ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP, .scancode = code,
                             .down = is_down}});
}

static void press(SDL_Scancode code) {
    set_key(code, true);
    frames(1);
    set_key(code, false);
    frames(1);
}

static void set_button(tw_vec2 at, bool is_down) {
    send((SDL_Event){.button = {is_down ? SDL_EVENT_MOUSE_BUTTON_DOWN : SDL_EVENT_MOUSE_BUTTON_UP,
                                .button = SDL_BUTTON_LEFT, .down = is_down, .x = at.x, .y = at.y}});
}

static void click(tw_vec2 at) {
    set_button(at, true);
    frames(1);
    set_button(at, false);
    frames(2);
}

/// The middle of the first widget with this text or hint, or of one that many after it.
static tw_vec2 place_of(const char *text, int later) {
    tw_game_select(inspector->panels);
    const tw_ui_view *view =
        &tw_single(tw_game_scene(inspector->panels), tw_interface)->layers[TW_UI_SCENE];
    const char *texts = tw_ui_text_data(view->looks.text);
    tw_rect found = {0};
    TW_EACH_IN(tw_ui_nodes, node, view->looks.nodes)
        if (found.width == 0 &&
            (strstr(texts + node->text, text) || strstr(texts + node->hint, text)))
            found = node[later].rect;
    tw_game_select(NULL);
    if (found.width == 0)
        fail_msg("no widget says \"%s\"", text);
    return tw_xy(found.x + found.width / 2, found.y + found.height / 2);
}

static void type(const char *text) {
    send((SDL_Event){.text = {SDL_EVENT_TEXT_INPUT, .text = text}});
    frames(1);
    press(SDL_SCANCODE_RETURN);
}

static void click_in_game(float x, float y) {
    tw_rect picture = inspector->layout.picture;
    click(tw_xy(picture.x + x / 320 * picture.width, picture.y + y / 180 * picture.height));
}

static void click_timeline(float part) {
    tw_rect track = inspector->layout.track;
    click(tw_xy(track.x + tw_min(part * track.width, track.width - 0.1f), track.y + 5));
}

static const Hero *hero(void) {
    return tw_single(tw_game_scene(app.run->game), Hero);
}

static uint64_t hash_after(int steps) {
    tw_game *game = tw_game_create(&desc, NULL, NULL);
    for (int i = 0; i < steps; i++)
        tw_game_step(game);
    uint64_t hash = tw_game_hash(game);
    tw_game_destroy(game);
    return hash;
}

static void looking_and_typing_change_no_hash(void **state) {
    begin((tw_options){0});
    press(SDL_SCANCODE_F1);
    press(SDL_SCANCODE_F2);
    click_in_game(100, 50);
    click(place_of("name, component", 0));
    press(SDL_SCANCODE_7);
    type("pebble");
    assert_int_equal(inspector->match_count, PEBBLES);
    press(SDL_SCANCODE_F5);
    press(SDL_SCANCODE_F7);
    press(SDL_SCANCODE_F1);
    frames(3);
    assert_int_equal(tw_game_hash(app.run->game), hash_after(hero()->steps));
    assert_int_equal(end(), TW_EXIT_OK);
}

static void what_was_held_is_released_and_other_keys_reach_the_game(void **state) {
    begin((tw_options){0});
    set_button(tw_xy(9, 9), true);
    frames(2);
    press(SDL_SCANCODE_F1);
    assert_int_equal(hero()->keys, 2);
    set_key(SDL_SCANCODE_7, true);
    click(place_of("name, component", 0));
    set_key(SDL_SCANCODE_7, false);
    frames(5);
    assert_int_equal(hero()->keys, 2 + 3);
    assert_int_equal(end(), TW_EXIT_OK);
}

static void a_click_picks_the_smallest_thing_and_shows_what_it_does(void **state) {
    begin((tw_options){0});
    press(SDL_SCANCODE_F1);
    click_in_game(125, 50);
    assert_string_equal(tw_title_of(app.run->game, inspector->gizmos.selected).name, "tw_sprite");
    click_in_game(108, 42);
    assert_string_equal(tw_title_of(app.run->game, inspector->gizmos.selected).name, "the hero");
    place_of("Machine Legs", 0);
    place_of("Standing, 0.1", 0);
    place_of("wait, 2.00 s", 0);
    place_of("the bridge is out", 0);
    click_in_game(2, 2);
    assert_true(tw_is_none(inspector->gizmos.selected));
    assert_int_equal(end(), TW_EXIT_OK);
}

static void pile_up(tw_world *world) {
    tw_spawn(world, TW(Cairn));
}

static void an_array_of_tags_is_listed_as_one(void **state) {
    const tw_game_desc pile = {.scene = &(tw_scene_desc){.enter = pile_up}};
    tw_game *game = tw_game_create(&pile, NULL, NULL);
    tw_fields fields = {0};
    tw_list_fields(&fields, game, tw_first_with_type(tw_game_scene(game), TW_TYPE(Cairn)));
    assert_int_equal(fields.rows.count, 2);
    assert_string_equal(fields.rows.items[1].label, "pebbles");
    tw_fields_free(&fields);
    tw_game_destroy(game);
}

static uint32_t count_matches(const char *words, uint32_t first, uint32_t listed) {
    tw_entity found[8];
    tw_entity_search search = {.words = words, .first = first, .room = 8, .found = found};
    tw_search_entities(app.run->game, &search);
    assert_int_equal(search.found_count, listed);
    return search.match_count;
}

static void a_search_needs_each_word_in_a_name_a_component_or_a_number(void **state) {
    begin((tw_options){0});
    assert_int_equal(count_matches("PEB", PEBBLES - 3, 3), PEBBLES);
    assert_int_equal(count_matches(" sprite ", 0, 2), 2);
    assert_int_equal(count_matches("sprite THE", 0, 1), 1);
    assert_int_equal(count_matches("pebble #500", 0, 1), 1);
    assert_int_equal(count_matches("pebble hero", 0, 0), 0);
    assert_int_equal(end(), TW_EXIT_OK);
}

static void expect_replay_to_end_in(uint64_t hash) {
    begin((tw_options){.replay_path = "run.replay"});
    while (!tw_run_is_over(app.run))
        frames(1);
    assert_int_equal(tw_game_hash(app.run->game), hash);
    assert_int_equal(end(), TW_EXIT_OK);
}

static void edit_nested_fields(void) {
    click(place_of("CALM", 0));
    click(place_of("+ purse", 0));
    click(place_of("motto", 1));
    type("say \"hi\" # now");
    click(place_of("+ coins", 0));
    click(place_of("[2]", 1));
    type("-5");
    tw_game_select(app.run->game);
    assert_int_equal(hero()->mood, CROSS);
    assert_string_equal(tw_string_text(hero()->purse.motto), "say \"hi\" # now");
    assert_int_equal(Coins_data(hero()->purse.coins)[2], -5);
    tw_game_select(NULL);
}

static void edits_in_the_paused_past_show_at_once_and_are_recorded(void **state) {
    begin((tw_options){.record_path = "run.replay"});
    frames(98);
    press(SDL_SCANCODE_F1);
    click_in_game(100, 50);
    press(SDL_SCANCODE_PAGEUP);
    assert_int_equal(hero()->steps, 43);
    click(place_of("health", 1));
    type("many");
    assert_contains(inspector->status.text, "expected a whole number, but found `many`");
    click(place_of("health", 1));
    type("9");
    edit_nested_fields();
    assert_int_equal(hero()->health, 9);
    assert_int_equal(hero()->steps, 43);

    click_in_game(125, 50); // It has no name.
    click(place_of("angle", 1));
    type("1.5");
    press(SDL_SCANCODE_F1);
    assert_int_equal(hero()->steps, 45);
    assert_int_equal(hero()->health, 9);
    assert_near(
        tw_get(tw_game_scene(app.run->game), inspector->gizmos.selected, tw_transform)->angle, 1.5,
        0);
    uint64_t hash = tw_game_hash(app.run->game);
    assert_int_equal(end(), TW_EXIT_OK);
    expect_replay_to_end_in(hash);
}

static void a_seek_discards_edits_and_a_run_ends_at_its_latest_step(void **state) {
    begin((tw_options){.record_path = "run.replay"});
    frames(20);
    tw_playback_seek(&inspector->playback, 10);
    assert_false(tw_playback_edit(&inspector->playback, "nobody.Hero.health 1", NULL));
    tw_playback_move(&inspector->playback, 1);
    assert_true(tw_playback_edit(&inspector->playback, "Hero.health 1", NULL));
    tw_playback_seek(&inspector->playback, 12);
    assert_int_equal(tw_game_hash(app.run->game), hash_after(12));
    tw_linked_inspector->end(inspector);
    assert_int_equal(tw_game_hash(app.run->game), hash_after(20));
    assert_int_equal(end(), TW_EXIT_OK);
    expect_replay_to_end_in(hash_after(20));
}

static void a_replay_scrubs_both_ways_and_waits_at_its_end(void **state) {
    begin((tw_options){.record_path = "run.replay"});
    frames(200);
    assert_int_equal(end(), TW_EXIT_OK);

    begin((tw_options){.replay_path = "run.replay"});
    press(SDL_SCANCODE_F1);
    click_timeline(1);
    await((frames(1), hero()->steps == 200));
    assert_false(tw_run_is_over(app.run));
    assert_false(tw_playback_edit(&inspector->playback, "Hero.health 1", NULL));
    click_timeline(0.25f);
    assert_int_equal(tw_game_hash(app.run->game), hash_after(50));
    press(SDL_SCANCODE_F1);
    frames(148);
    assert_int_equal(tw_game_hash(app.run->game), hash_after(200));
    frames(1);
    assert_true(tw_run_is_over(app.run));
    assert_int_equal(end(), TW_EXIT_OK);
}

static void write_jar(int side) {
    tw_pixels jar = tw_pixels_make(side, side);
    assert_true(SDL_CreateDirectory("assets") && tw_png_write("assets/jar.png", &jar, NULL));
    tw_pixels_free(&jar);
}

static void a_reload_stays_at_its_step_and_comes_again_to_a_game_that_resumes(void **state) {
    write_jar(3);
    begin((tw_options){0});
    assert_true(tw_playback_edit(&inspector->playback, "Hero.jar jar.png", NULL));
    frames(5);
    write_jar(5);
    await((frames(1), hero()->jar_side == 5));
    uint64_t reloaded_at = (uint64_t)hero()->steps, hash = tw_game_hash(app.run->game);
    frames(2);
    tw_playback_seek(&inspector->playback, reloaded_at);
    assert_int_equal(tw_game_hash(app.run->game), hash);
    tw_playback_seek(&inspector->playback, 4);
    assert_int_equal(hero()->jar_side, 3);
    tw_playback_pause(&inspector->playback, false);
    frames(1);
    assert_int_equal(hero()->jar_side, 5);
    assert_int_equal(end(), TW_EXIT_OK);
}

static int steps_in_a_second(void) {
    int steps = 0;
    for (int i = 0; i < 10; i++)
        steps += tw_game_begin_frame(app.run->game, now_ns += 100000000);
    return steps;
}

static void speed_lasts_until_the_inspector_closes(void **state) {
    begin((tw_options){0});
    press(SDL_SCANCODE_F1);
    press(SDL_SCANCODE_F3);
    press(SDL_SCANCODE_F3);
    tw_game_begin_frame(app.run->game, now_ns);
    assert_in_range(steps_in_a_second(), 14, 16);
    press(SDL_SCANCODE_F1);
    assert_in_range(steps_in_a_second(), 59, 61);
    assert_int_equal(end(), TW_EXIT_OK);
}

static void any_window_has_room_for_the_picture(void **state) {
    begin((tw_options){0});
    press(SDL_SCANCODE_F1);
    click_in_game(100, 50);
    const int sizes[][2] = {{1, 1}, {200, 40}, {360, 640}, {899, 700}, {1921, 1081}, {3840, 2160}};
    for (int i = 0; i < TW_COUNT(sizes) * TW_PANE_COUNT; i++) {
        app.run->width_px = sizes[i / TW_PANE_COUNT][0];
        app.run->height_px = sizes[i / TW_PANE_COUNT][1];
        inspector->tab = (tw_pane)(i % TW_PANE_COUNT);
        frames(1);
        tw_rect picture = inspector->layout.picture;
        assert_in_range(picture.x + picture.width, 1, app.run->width_px);
        assert_in_range(picture.y + picture.height, 1, app.run->height_px);
    }
    assert_int_equal(end(), TW_EXIT_OK);
}

static void a_headless_run_has_none(void **state) {
    begin((tw_options){.is_headless = true});
    assert_null(inspector);
    assert_int_equal(end(), TW_EXIT_OK);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, enter_scratch_folder, leave_scratch_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(looking_and_typing_change_no_hash),
        TEST(what_was_held_is_released_and_other_keys_reach_the_game),
        TEST(a_click_picks_the_smallest_thing_and_shows_what_it_does),
        TEST(an_array_of_tags_is_listed_as_one),
        TEST(a_search_needs_each_word_in_a_name_a_component_or_a_number),
        TEST(edits_in_the_paused_past_show_at_once_and_are_recorded),
        TEST(a_seek_discards_edits_and_a_run_ends_at_its_latest_step),
        TEST(a_replay_scrubs_both_ways_and_waits_at_its_end),
        TEST(a_reload_stays_at_its_step_and_comes_again_to_a_game_that_resumes),
        TEST(speed_lasts_until_the_inspector_closes),
        TEST(any_window_has_room_for_the_picture),
        TEST(a_headless_run_has_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
