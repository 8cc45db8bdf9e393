// Lists, grids, maps and strings: filling them, reading them, and keeping them from step to step.
#include "harness.h"

TW_LIST(ScaleNumbers, int);
TW_LIST(ScaleRows, ScaleNumbers);
TW_GRID(ScaleCells, int);
TW_MAP(ScaleCounts, int, int);

typedef struct {
    ScaleNumbers numbers;
    ScaleRows rows;
    ScaleCells cells;
    ScaleCounts counts;
    tw_string text;
} ScaleHoard;
TW_COMPONENT(ScaleHoard, (ScaleNumbers, numbers), (ScaleRows, rows), (ScaleCells, cells),
             (ScaleCounts, counts), text);

static ScaleHoard *new_hoard(tw_world *world) {
    return tw_get(world, tw_spawn(world, TW(ScaleHoard)), ScaleHoard);
}

/// Each number below the size once, in no order.
static int scattered(int index) {
    return (int)((int64_t)index * 7919 % bench_size);
}

static void expect(bool is_right) {
    if (!is_right)
        bench_fail("a container does not hold what was put in it");
}

static void fill_and_keep(void (*fill)(tw_world *)) {
    const tw_scene_desc scene = {.enter = fill};
    tw_game *game = bench_game(&scene, NULL);
    for (int i = 0; i < 10; i++) {
        tw_game_step(game);
        tw_game_hash(game);
    }
    bench_finish(game);
}

#define CONTAINER_CASE(name, size)      \
    static void run_##name(int count) { \
        (void)count;                    \
        fill_and_keep(name);            \
    }                                   \
    BENCH_SCALING(name, run_##name, size)

static int rising(const int *a, const int *b) {
    return *a - *b;
}

static void list_push_and_sort(tw_world *world) {
    ScaleNumbers *numbers = &new_hoard(world)->numbers;
    for (int i = 0; i < bench_size; i++)
        ScaleNumbers_push(numbers, scattered(i));
    ScaleNumbers_sort(numbers, rising);
    expect(ScaleNumbers_pop(numbers) == bench_size - 1);
}
CONTAINER_CASE(list_push_and_sort, 20000);

static void list_of_lists(tw_world *world) {
    ScaleRows *rows = &new_hoard(world)->rows;
    for (int i = 0; i < bench_size; i++)
        ScaleNumbers_push(ScaleRows_push(rows, (ScaleNumbers){0}), i);
    expect(ScaleRows_count(ScaleRows_copy(*rows)) == bench_size);
}
CONTAINER_CASE(list_of_lists, 3000);

static void grid_cells(tw_world *world) {
    ScaleCells *cells = &new_hoard(world)->cells;
    ScaleCells_resize(cells, 100, bench_size / 100);
    for (int i = 0; i < bench_size; i++)
        *ScaleCells_at(*cells, scattered(i) % 100, scattered(i) / 100) = scattered(i);
    expect(*ScaleCells_at(*cells, 7, 3) == 307);
}
CONTAINER_CASE(grid_cells, 50000);

/// Keys are added in their order; one that goes in the middle moves those after it.
static void map_lookups(tw_world *world) {
    ScaleCounts *counts = &new_hoard(world)->counts;
    for (int i = 0; i < bench_size; i++)
        ScaleCounts_put(counts, i, -i);
    for (int i = 0; i < bench_size; i++)
        expect(*ScaleCounts_get(*counts, scattered(i)) == -scattered(i));
}
CONTAINER_CASE(map_lookups, 10000);

static void string_appends(tw_world *world) {
    tw_string *text = &new_hoard(world)->text;
    for (int i = 0; i < bench_size; i++)
        tw_string_append(text, "%d,", i % 10);
    expect(tw_string_length(*text) == 2 * bench_size);
}
CONTAINER_CASE(string_appends, 10000);
