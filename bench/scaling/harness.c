// Lists the scaling cases, and measures one at its two sizes.
#include "harness.h"
#include <string.h>

enum {
    FACTOR = 10,
    LIMIT = 15,
    ROUNDS = 5,
};

int bench_size;

static bench_scaling *first;
static double started_ns, most_bytes;

void bench_add_scaling(bench_scaling *it) {
    bench_scaling **link = &first;
    while (*link && strcmp((*link)->name, it->name) < 0)
        link = &(*link)->next;
    it->next = *link;
    *link = it;
}

const bench_scaling *bench_scalings(void) {
    return first;
}

void bench_start_clock(void) {
    started_ns = bench_cpu_ns();
}

void bench_note_memory(void) {
    double paused_ns = bench_cpu_ns(), bytes = bench_heap_bytes();
    if (bytes > most_bytes)
        most_bytes = bytes;
    started_ns += bench_cpu_ns() - paused_ns; // Asking walks the allocator's free lists.
}

void bench_finish(tw_game *game) {
    bench_note_memory();
    tw_game_destroy(game);
}

typedef struct cost {
    double ms, kib;
} cost;

static cost run_once(const bench_scaling *it, int size) {
    double bytes_before = bench_heap_bytes();
    most_bytes = 0;
    bench_size = size;
    bench_start_clock();
    it->run(size);
    double ns = bench_cpu_ns() - started_ns;
    if (most_bytes == 0)
        bench_fail("the case did not note its memory");
    return (cost){ns / 1e6, (most_bytes - bytes_before) / 1024};
}

bench_growth bench_measure_growth(const bench_scaling *it) {
    double small_ms[ROUNDS], large_ms[ROUNDS];
    cost small = {0}, large = {0};
    for (int i = 0; i < ROUNDS; i++) {
        small = run_once(it, it->size);
        large = run_once(it, FACTOR * it->size);
        small_ms[i] = small.ms;
        large_ms[i] = large.ms;
    }
    small.ms = bench_median(small_ms, ROUNDS);
    large.ms = bench_median(large_ms, ROUNDS);
    const char *peer = "a tenth of the work";
    return (bench_growth){
        .time = {large.ms, small.ms, "ms", peer},
        .memory = {large.kib, small.kib, "KiB", peer},
        .is_within_limit = large.ms <= LIMIT * small.ms && large.kib <= LIMIT * small.kib,
    };
}
