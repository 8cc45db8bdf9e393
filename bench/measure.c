#define _POSIX_C_SOURCE 200809L
#include "base/memory.h"
#include "bench.h"
#include <SDL3/SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

void bench_fail(const char *reason) {
    (void)fprintf(stderr, "bench: %s\n", reason);
    exit(1);
}

void bench_print(const char *name, const char *suffix, bench_result result) {
    (void)printf("%s%s\t%.4g\t%.4g\t%s\t%s\n", name, suffix, result.ours, result.peers, result.unit,
                 result.peer);
    (void)fflush(stdout);
}

tw_game *bench_game(const tw_scene_desc *scene, const tw_host *host) {
    tw_failure failure;
    tw_game *game =
        tw_game_create(&(tw_game_desc){.scene = scene, .screen = {.width = 1280, .height = 720}},
                       &(tw_run_desc){.host = host}, &failure);
    if (!game)
        bench_fail(failure.text);
    return game;
}

// ---- Time --------------------------------------------------------------------------------------

static double time_ns(bench_side side) {
    uint64_t start = SDL_GetTicksNS();
    side.run(side.user);
    return (double)(SDL_GetTicksNS() - start);
}

static int by_size(const void *a, const void *b) {
    double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

double bench_median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, by_size);
    return values[count / 2];
}

double bench_cpu_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

bench_result bench_race(bench_side ours, bench_side peer, int rounds, int items) {
    double *times = TW_NEW_ARRAY(double, 2 * (size_t)rounds);
    for (int i = 0; i < rounds; i++) {
        times[i] = time_ns(ours);
        times[rounds + i] = time_ns(peer);
    }
    bench_result result = {.ours = bench_median(times, rounds) / items,
                           .peers = bench_median(times + rounds, rounds) / items};
    tw_free(times);
    return result;
}

// ---- Allocations -------------------------------------------------------------------------------

void bench_keep_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
#endif
}

double bench_heap_bytes(void) {
#ifdef __GLIBC__
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
#else
    bench_fail("this case needs glibc, to ask how much is allocated");
#endif
}

static _Thread_local uint64_t sdl_allocations;

static void *counting_malloc(size_t size) {
    sdl_allocations++;
    return malloc(size);
}

static void *counting_calloc(size_t count, size_t size) {
    sdl_allocations++;
    return calloc(count, size);
}

static void *counting_realloc(void *memory, size_t size) {
    sdl_allocations++;
    return realloc(memory, size);
}

uint64_t bench_allocations(void) {
    // Setting these again changes nothing. `main` calls this before anything else uses SDL.
    SDL_SetMemoryFunctions(counting_malloc, counting_calloc, counting_realloc, free);
    return tw_allocation_count() + sdl_allocations;
}
