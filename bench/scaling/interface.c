// Views with many rows, and with deep nesting, while a player works them.
#include "harness.h"

enum {
    STEPS = 20
};

static int declared;

static void work(void (*view)(tw_world *world)) {
    tw_scene_desc scene = {.view = view};
    tw_game *game = bench_game(&scene, NULL);
    declared = 0;
    for (int step = 0; step < STEPS; step++) {
        tw_game_post(game, &(tw_input_event){.kind = TW_INPUT_CONTROL,
                                             .control = TW_KEY_DOWN,
                                             .value = (float)(step % 2)});
        tw_game_post(game, &(tw_input_event){.kind = TW_INPUT_POINTER, .xy = {(float)step, 50}});
        tw_game_step(game);
    }
    if (declared < STEPS * bench_size)
        bench_fail("the view did not run in every step");
    bench_finish(game);
}

static void row(const char *label) {
    tw_button(label);
    declared += tw_last_widget().player < 0;
}

static void ticking_rows(tw_world *world) {
    (void)world;
    TW_SCROLL(.height = 150) {
        for (int i = 0; i < bench_size; i++)
            row(tw_format("Row %c: %05d", 'a' + i % 26, (int)tw_time()->step * bench_size + i));
    }
}

static void change_labels(int size) {
    (void)size;
    work(ticking_rows);
}
BENCH_SCALING(ui_labels, change_labels, 500);

static void reversing_rows(tw_world *world) {
    (void)world;
    TW_SCROLL(.height = 150) {
        for (int i = 0; i < bench_size; i++)
            TW_ROW(.id = tw_format("%05d", tw_time()->step % 2 ? i : bench_size - i)) {
                tw_label("Sword", .grow = (float)(1 + i % 7));
                row("Buy");
            }
    }
}

static void reorder_rows(int size) {
    (void)size;
    work(reversing_rows);
}
BENCH_SCALING(ui_reorder, reorder_rows, 300);

static void alike_rows(tw_world *world) {
    (void)world;
    int box = tw_begin_box_with(tw_time()->step % 2 ? TW_WIDGET_PANEL : TW_WIDGET_CELLS, 8, NULL);
    for (int i = 0; i < bench_size; i++)
        row("Buy");
    tw_end_box(box);
}

static void change_container(int size) {
    (void)size;
    work(alike_rows);
}
BENCH_SCALING(ui_alike, change_container, 500);

static void nested_lists(tw_world *world) {
    (void)world;
    int *boxes = tw_scratch(int, bench_size);
    for (int i = 0; i < bench_size; i++) {
        boxes[i] = tw_begin_box_with(TW_WIDGET_SCROLL, 0, NULL);
        row("Deeper");
    }
    for (int i = bench_size - 1; i >= 0; i--)
        tw_end_box(boxes[i]);
}

static void nest(int size) {
    (void)size;
    work(nested_lists);
}
BENCH_SCALING(ui_nesting, nest, 300);
