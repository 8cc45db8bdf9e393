// A case measures Tickwork and a peer in the same run. Lower is better.
#pragma once

#include <tickwork/tickwork.h>

enum {
    ENTITY_COUNT = 100000
};

#define QUARTER_FRAME_MS (1000.0 / 60 / 4)

/// How many entities the entity cases have: `ENTITY_COUNT`, or what `--entities` says.
extern int bench_entities;

typedef struct bench_result {
    double ours, peers;
    const char *unit, *peer;
} bench_result;

typedef struct bench_side {
    void (*run)(void *user);
    void *user;
} bench_side;

/// Times the two sides in turn, `rounds` times each, and gives each one's median in nanoseconds
/// for each of `items`.
bench_result bench_race(bench_side ours, bench_side peer, int rounds, int items);

/// The processor time that this thread has used.
double bench_cpu_ns(void);

/// Sorts `values`.
double bench_median(double *values, int count);

/// Has the allocator keep what is freed, as that of a running game mostly does. Otherwise the
/// system's page faults fall on whichever side's memory was last handed back.
void bench_keep_memory(void);

/// What the process has allocated and not freed.
double bench_heap_bytes(void);

/// Prints a case's line.
void bench_print(const char *name, const char *suffix, bench_result result);

/// Says why the case has no result, and ends the program with status 1.
_Noreturn void bench_fail(const char *reason);

tw_game *bench_game(const tw_scene_desc *scene, const tw_host *host);

/// How many times the engine and SDL have allocated on this thread.
uint64_t bench_allocations(void);

bench_result bench_iterate(void);
bench_result bench_iterate_mixed(void);
bench_result bench_spawn(void);
bench_result bench_spawn_bulk(void);
bench_result bench_get(void);
bench_result bench_add_remove(void);
bench_result bench_add_remove_each(void);
bench_result bench_remove_batch(void);
bench_result bench_churn(void);
bench_result bench_snapshot(void);
bench_result bench_save(void);
bench_result bench_memory(void);
bench_result bench_sprites_cpu(void);
bench_result bench_sprites_frame(void);
bench_result bench_sprite_draw_calls(void);
bench_result bench_step_allocations(void);
bench_result bench_frame_allocations(void);
bench_result bench_map_draw(void);
bench_result bench_map_step(void);
bench_result bench_physics_pyramid(void);
bench_result bench_physics_circles(void);
bench_result bench_physics_sleep(void);
bench_result bench_physics_scaling(void);
bench_result bench_sound_mix(void);
bench_result bench_shooter(void);
bench_result bench_shooter_recording(void);
bench_result bench_rewind(void);
bench_result bench_horde(void);
