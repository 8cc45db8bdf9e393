// Thumbnails that the game's thread does not wait for.
#define _XOPEN_SOURCE 700
#include "host/render/renderer.h"
#include "sim/game/game.h"
#include "sim/save/disk.h"
#include "sim/save/internal.h"
#include <sched.h>
#include <stdatomic.h>

enum {
    RED = 0xff0000,
    BLUE = 0x0000ff,
    GREY = 0x404040,
};

static void fill(tw_world *world, tw_color color) {
    tw_spawn(world, TW(tw_transform), TW(tw_sprite, .size = {4000, 4000}, .tint = color));
}

static void enter_red(tw_world *world) {
    fill(world, (tw_color){1, 0, 0, 1});
}

static void enter_blue(tw_world *world) {
    fill(world, (tw_color){0, 0, 1, 1});
}

static void menu(tw_world *world) {
    tw_label("Menu");
}

TW_SCENE(Red, .enter = enter_red, .view = menu);
TW_SCENE(Blue, .enter = enter_blue, .view = menu);
TW_STATE(Level, .scene = "Red");
TW_STATE(Title, .scene = "Blue");

static void (*next_act)(void);
static int results;

static void act(tw_world *world) {
    for (int i = 0; tw_slot_result_at(i); i++)
        results += tw_slot_result_at(i)->has_worked;
    if (next_act)
        next_act();
    next_act = NULL;
}

static const tw_game_desc desc = {.state = "Level", .systems = TW_SYSTEMS(act)};

/// As in a window, where a frame has begun.
static tw_game *play(tw_readback_starter *starter, void *user) {
    results = 0;
    tw_game *game = start(desc);
    tw_game_set_readback_starter(game, starter, user);
    tw_game_begin_frame(game, 0);
    tw_game_begin_frame(game, 1);
    return game;
}

static void step(tw_game *game, void (*action)(void)) {
    next_act = action;
    tw_game_step(game);
}

static void end(tw_game *game) {
    tw_game_destroy(game);
    tw_folder_storage_destroy(storage);
    storage = NULL;
}

/// In the slot's file, once all is written. With no thumbnail it counts as grey.
static void assert_all_of(tw_game *game, const char *slot, int rgb) {
    storage->catch_up(storage->user, NULL);
    tw_pixels stored;
    assert_int_equal(tw_save_summarise(tw_saves_locate(game, slot), &stored).status, TW_SAVE_GOOD);
    tw_pixels shown = tw_thumbnail_shrink(tw_game_description(game)->screen, &stored);
    for (const uint8_t *at = shown.rgba; at < shown.rgba + shown.width * shown.height * 4; at += 4)
        assert_int_equal(at[0] << 16 | at[1] << 8 | at[2], rgb);
    tw_pixels_free(&shown);
    tw_pixels_free(&stored);
}

static void save(void) {
    tw_save("a");
}

// ---- With a GPU that has stalled ---------------------------------------------------------------

static atomic_bool has_given_up;
static int readbacks_alive;

static tw_pixels give_up(tw_readback *readback) {
    while (!has_given_up)
        sched_yield();
    return (tw_pixels){0};
}

static void forget(tw_readback *readback) {
    readbacks_alive--;
}

static tw_readback *stall(tw_game *game, int width, int height, void *user) {
    static tw_readback stalled = {give_up, forget};
    readbacks_alive++;
    return &stalled;
}

static void steps_go_on_and_a_picture_that_never_comes_loses_no_save(void **state) {
    tw_game *game = play(stall, NULL);
    for (int i = 0; i < 10; i++)
        step(game, save);
    assert_int_equal(results, 0);
    assert_int_equal(readbacks_alive, 2); // The rest have given way.
    has_given_up = true;
    assert_all_of(game, "a", GREY);
    step(game, NULL);
    assert_int_equal(results, 10);
    assert_int_equal(readbacks_alive, 0);
    end(game);
}

// ---- With a real one ---------------------------------------------------------------------------

static tw_readback *draw(tw_game *game, int width, int height, void *renderer) {
    return tw_renderer_start_readback(renderer, game, width, height);
}

static void save_around_a_change(void) {
    tw_save("before");
    tw_save("also before");
    tw_change_state("Title");
    tw_save("after");
}

static void each_shows_the_scene_of_its_slot_without_views(void **state) {
    tw_renderer *renderer = tw_renderer_create(NULL);
    assert_non_null(renderer);
    tw_game *game = play(draw, renderer);
    step(game, save);
    step(game, save_around_a_change);
    assert_all_of(game, "a", RED);
    assert_all_of(game, "before", RED);
    assert_all_of(game, "also before", RED);
    assert_all_of(game, "after", BLUE);
    end(game);
    tw_renderer_destroy(renderer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(steps_go_on_and_a_picture_that_never_comes_loses_no_save),
        TEST(each_shows_the_scene_of_its_slot_without_views),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
