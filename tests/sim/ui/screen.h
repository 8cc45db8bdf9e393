// A game with one view, worked as a player would. Every step is also rewound and run again.
#pragma once

#include "sim/ui/interface.h"
#include "support/game.h"
#include <tickwork/record.h>

/// What the views edit, and what the scene has seen.
typedef struct {
    char trace[256];
    bool is_on, is_asking;
    float volume;
    int lives, page;
    char name[8];
    tw_string note;
} Model;
TW_COMPONENT(Model, trace, is_on, is_asking, volume, lives, page, name, note);

static tw_game *game;
static tw_sync_test *sync_test;
static kept_log logged;

static inline Model *model(void) {
    return tw_shared(Model);
}

static inline void trace(const char *word) {
    size_t used = strlen(model()->trace);
    (void)snprintf(model()->trace + used, sizeof model()->trace - used, "%s%s", used ? " " : "",
                   word);
}

/// A button that leaves its label in the trace.
#define traced_button(...) (tw_button(__VA_ARGS__) ? trace(TW_FIRST_(__VA_ARGS__)) : (void)0)

static inline void add_model(tw_world *world) {
    tw_add(world, tw_game_entity(), TW(Model, .volume = 0.5f, .lives = 3));
}

/// Leaves in the trace all input that reaches the game.
static inline void overhear(tw_world *world) {
    static const char *const actions[] = {"left",    "down", "jump", "fire",
                                          "confirm", "back", "pause"};
    for (int i = 0; i < TW_COUNT(actions); i++) {
        if (tw_pressed(0, actions[i]))
            trace(tw_format("+%s", actions[i]));
        if (tw_released(0, actions[i]))
            trace(tw_format("-%s", actions[i]));
    }
    if (tw_pointer().wheel.y != 0)
        trace("wheel");
    if (tw_touch(0).pressed)
        trace("touch");
    if (*tw_typed_text())
        trace("text");
}

static inline void start_with(tw_game_desc desc) {
    static const tw_system systems[] = {{.name = "overhear", .run = overhear, .while_paused = true},
                                        {0}};
    tw_sync_test_destroy(sync_test);
    tw_game_destroy(game);
    desc.enter = add_model;
    desc.systems = systems;
    desc.log = keep_in(&logged);
    game = make_game(desc, 1);
    sync_test = tw_sync_test_create(game, 2);
    tw_game_select(game);
}

static inline void start(void (*view)(tw_world *)) {
    static tw_scene_desc scene;
    scene.view = view;
    start_with((tw_game_desc){.scene = &scene});
}

/// A teardown, which fails on any error that the test has not cleared.
static inline int finish(void **state) {
    tw_sync_test_destroy(sync_test);
    tw_game_destroy(game);
    sync_test = NULL;
    game = NULL;
    if (logged.errors)
        print_error("%s", logged.text);
    return logged.errors;
}
#define UI_TEST(test) cmocka_unit_test_teardown(test, finish)

static inline void wait_steps(int count) {
    tw_failure failure;
    while (count-- > 0)
        if (!tw_sync_test_step(sync_test, &failure))
            fail_msg("%s", failure.text);
}

#define post(...) tw_game_post(game, &(tw_input_event){__VA_ARGS__})

static inline void set_control(tw_control control, float value) {
    post(.kind = TW_INPUT_CONTROL, .control = control, .value = value);
    wait_steps(1);
}

static inline void tap(tw_control control) {
    set_control(control, 1);
    set_control(control, 0);
}

static inline void point_at(tw_vec2 point) {
    post(.kind = TW_INPUT_POINTER, .xy = point);
    wait_steps(1);
}

static inline void finger(tw_input_kind kind, uint64_t which, tw_vec2 point) {
    post(.kind = kind, .device = which, .xy = point);
    wait_steps(1);
}

static inline void type(const char *text) {
    post(.kind = TW_INPUT_TEXT, .text = text);
    wait_steps(1);
}

static inline const tw_shown_widget *find_in(const tw_world *world, const char *label) {
    const tw_shown_widget *widgets;
    for (int i = 0, count = tw_shown_widgets(world, &widgets); i < count; i++)
        if (strcmp(widgets[i].label, label) == 0)
            return &widgets[i];
    return NULL;
}

static inline bool shows(const char *label) {
    return find_in(tw_game_scene(game), label) != NULL;
}

static inline tw_shown_widget widget(const char *label) {
    const tw_shown_widget *found = find_in(tw_game_scene(game), label);
    if (!found)
        fail_msg("\"%s\" is not shown", label);
    return found ? *found : (tw_shown_widget){0};
}

static inline tw_vec2 middle_of(const char *label) {
    tw_rect rect = widget(label).rect;
    return tw_xy(rect.x + rect.width / 2, rect.y + rect.height / 2);
}

static inline void click(const char *label) {
    point_at(middle_of(label));
    tap(TW_MOUSE_LEFT);
}

/// The label that has a player's focus, or "".
static inline const char *focus_of(int player) {
    const tw_shown_widget *widgets;
    for (int i = 0, count = tw_shown_widgets(tw_game_scene(game), &widgets); i < count; i++)
        if (widgets[i].focused_by >> player & 1)
            return widgets[i].label;
    return "";
}

#define assert_focus(label) assert_string_equal(focus_of(0), label)
#define assert_trace(expected) assert_string_equal(model()->trace, expected)
