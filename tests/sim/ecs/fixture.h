// A world with no game around it. The test plays the part of a system.
#pragma once

#include "sim/ecs/archetypes.h"
#include "sim/ecs/internal.h"
#include "support/log.h"
#include "support/test.h"

static tw_context context;
static kept_log logged;
static tw_store *store;
static tw_world *world;

static inline int set_up(void **state) {
    context = (tw_context){.activity = TW_IN_STEP, .interpolation = 1, .log = keep_in(&logged)};
    tw_context_swap(&context);
    store = tw_store_create(&context);
    tw_thread_heap = &store->heap;
    world = tw_store_open_world(store);
    return 0;
}

static inline void assert_store_valid(void) {
    tw_failure failure;
    if (!tw_store_validate(store, &failure))
        fail_msg("%s", failure.text);
}

static inline int tear_down(void **state) {
    assert_store_valid();
    tw_store_destroy(store);
    tw_context_swap(NULL);
    tw_context_free(&context);
    return 0;
}

#define WORLD_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

static inline void end_system(void) {
    tw_store_commit(store);
}

static inline void end_step(void) {
    end_system();
    tw_family_update_all(world);
    tw_store_remove_flagged(store);
    tw_events_age(world);
    tw_store_warn_of_needs(world);
    tw_store_keep_containers(store);
    tw_heap_sweep(&store->heap);
    tw_arena_reset(&context.scratch);
}

static inline uint64_t hash_of(const tw_store *of, tw_hash_scope scope) {
    tw_hasher hasher = {.scope = scope, .heap = &of->heap};
    tw_store_hash(of, &hasher);
    return tw_hasher_flush(&hasher);
}

#define assert_same(a, b) assert_true(tw_same(a, b))

typedef struct {
    int points;
} Health;
#define Health_DEFAULTS (.points = 100)
TW_COMPONENT(Health, points);

typedef struct {
    float x, y;
} Velocity;
TW_COMPONENT(Velocity, x, y);

TW_TAG(Frozen);
