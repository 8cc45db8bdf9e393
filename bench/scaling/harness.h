// A scaling case does one job at two sizes, the larger ten times the smaller. The larger may take
// at most fifteen times the processor time and the memory. A new case needs no list to join:
//
//     static void spawn_all(int size) {
//         tw_game *game = bench_game(...);
//         ...                                // work in proportion to `size`; check its result
//         bench_finish(game);
//     }
//     BENCH_SCALING(spawn, spawn_all, 1000);
//
// `bench scale_spawn` runs that one, and `bench scaling` all of them.
#pragma once

#include "../bench.h"

typedef struct bench_scaling {
    const char *name;
    void (*run)(int size);
    int size; ///< The smaller. Its work should outweigh making a game: a millisecond or more.
    struct bench_scaling *next;
} bench_scaling;

#define BENCH_SCALING(name, run, size)                                \
    __attribute__((constructor)) static void add_scale_##name(void) { \
        static bench_scaling it = {"scale_" #name, run, size, NULL};  \
        bench_add_scaling(&it);                                       \
    }                                                                 \
    _Static_assert((size) > 0, "a scaling case needs a size")

/// The size that the running case was given, for its hooks and systems.
extern int bench_size;

/// Leaves the time that the case has taken so far out of its figure. Its memory still counts.
void bench_start_clock(void);

/// The case's memory is the most that was in use at any call of this, or of `bench_finish`.
void bench_note_memory(void);

/// Notes the memory in use, and destroys `game`.
void bench_finish(tw_game *game);

// ---- For `main` --------------------------------------------------------------------------------

void bench_add_scaling(bench_scaling *it);

/// The first of a list that is sorted by name.
const bench_scaling *bench_scalings(void);

typedef struct bench_growth {
    bench_result time, memory;
    bool is_within_limit;
} bench_growth;

bench_growth bench_measure_growth(const bench_scaling *it);
