// Hooks and systems that write their names to a trace, and a game that runs under the sync test.
#pragma once

#include "sim/game/scenes.h"
#include "support/game.h"
#include <tickwork/record.h>

static kept_log logged;
static tw_game *game;
static tw_sync_test *sync_test;

/// What the running system does in the next step alone.
static void (*task)(tw_world *world);
static uint64_t task_step;

static inline const char *name_of(const tw_world *world) {
    return world == tw_game_world() ? "game" : tw_name_of(tw_scene_of(world));
}

static inline void write_trace(const tw_log_entry *entry, void *user) {
    size_t used = strlen(logged.text);
    (void)snprintf(logged.text + used, sizeof logged.text - used, "%s%s", used ? " " : "",
                   entry->text);
    logged.errors += entry->level == TW_LOG_ERROR;
}

/// Checks what was traced since the last call.
#define assert_trace(expected) (assert_string_equal(logged.text, expected), logged.text[0] = '\0')

#define TRACED(hook)                                \
    static inline void on_##hook(tw_world *world) { \
        tw_info("%s." #hook, name_of(world));       \
    }
TRACED(enter)
TRACED(exit)
TRACED(suspend)
TRACED(resume)
TRACED(update)

static inline void on_pause(tw_world *world, tw_pause reason, bool is_set) {
    const char *by = reason == TW_PAUSE_PLAYER   ? "player"
                     : reason == TW_PAUSE_SYSTEM ? "system"
                                                 : "subscene";
    tw_info("%s%c%s", name_of(world), is_set ? '+' : '-', by);
}

static inline void on_state(tw_world *world, tw_state_id from, tw_state_id to) {
    tw_info("%s.told(%s>%s)", name_of(world), tw_name_of(from), tw_name_of(to));
}

#define TRACED_HOOKS                                                                \
    .enter = on_enter, .exit = on_exit, .suspend = on_suspend, .resume = on_resume, \
    .pause_changed = on_pause, .state_changed = on_state

static inline void run_task(tw_world *world) {
    if (task && tw_time()->step == task_step)
        task(world);
}

static inline void start_game(tw_game_desc desc) {
    logged = (kept_log){0};
    task = NULL;
    desc.log.sink = write_trace;
    game = make_game(desc, 1);
    // A task is known for its own step only, so the test goes back by just one.
    sync_test = tw_sync_test_create(game, 1);
    tw_game_select(game);
}

static inline void step_with(void (*next_task)(tw_world *world)) {
    task = next_task;
    task_step = tw_game_time(game)->step + 1;
    tw_failure failure;
    if (!tw_sync_test_step(sync_test, &failure) || !tw_scenes_validate(game, &failure))
        fail_msg("%s", failure.text);
}

static inline void steps(int count) {
    while (count-- > 0)
        step_with(NULL);
}

static inline int end_game(void **state) {
    tw_failure failure;
    if (game && !tw_game_validate(game, &failure))
        fail_msg("%s", failure.text);
    tw_sync_test_destroy(sync_test);
    tw_game_destroy(game);
    sync_test = NULL;
    game = NULL;
    return 0;
}

#define GAME_TEST(test) cmocka_unit_test_teardown(test, end_game)

/// Defines a function for `step_with`.
#define TASK(name, ...)                 \
    static void name(tw_world *world) { \
        __VA_ARGS__;                    \
    }                                   \
    struct tw_semicolon_

typedef struct {
    int number;
} Level;
TW_COMPONENT(Level, number);
