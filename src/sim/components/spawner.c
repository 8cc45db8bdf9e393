// `tw_spawner` spawns a prefab at intervals, up to its limits.
#include "sim/components/common.h"
#include <limits.h>

TW_ENGINE_COMPONENT(tw_spawner, prefab, with, interval, area, max_alive, total, paused, spawned,
                    (tw_age, age));
TW_ENGINE_COMPONENT(tw_spawned_by, spawner);

typedef struct offspring {
    tw_entity spawner, entity;
    struct offspring *next; ///< In its bucket.
} offspring;

/// All that spawners have made, hashed by the spawner's index. It is made when first needed.
typedef struct offspring_table {
    offspring **buckets;
    uint32_t size;
} offspring_table;

static offspring_table find_offspring(const tw_world *world) {
    int size = tw_count(world, tw_spawned_by) + 1;
    offspring_table all = {tw_scratch(offspring *, size), (uint32_t)size};
    offspring *added = tw_scratch(offspring, size);
    TW_EACH(world, (tw_entity, entity), (const tw_spawned_by, by)) {
        offspring **bucket = &all.buckets[by->spawner.index % all.size];
        *added = (offspring){by->spawner, entity, *bucket};
        *bucket = added++;
    }
    return all;
}

static int count_alive(const tw_world *world, offspring_table *all, tw_entity spawner) {
    if (!all->buckets)
        *all = find_offspring(world);
    // Another spawner's prefab may have removed some since.
    int count = 0;
    for (const offspring *it = all->buckets[spawner.index % all->size]; it; it = it->next)
        count += tw_same(it->spawner, spawner) && !tw_is_flagged(world, it->entity);
    return count;
}

static void spawn_one(tw_world *world, tw_entity entity, tw_spawner *spawner) {
    tw_vec2 point = tw_random_in_rect(tw_stream("tw_spawner"), spawner->area);
    point = tw_transform_point(tw_world_transform(world, entity), point);
    // An empty `with` gives an empty value, which ends the list.
    tw_entity made = tw_spawn_prefab_values(
        world, spawner->prefab,
        TW_VALUES(TW(tw_transform, .position = point), tw_any_value(spawner->with)));
    if (!tw_is_alive(world, made))
        return;
    tw_add(world, made, TW(tw_spawned_by, entity));
    // The prefab may have changed the spawner's components.
    spawner = tw_get(world, entity, tw_spawner);
    if (spawner)
        spawner->spawned += spawner->spawned < INT_MAX;
}

static void start(tw_world *world, tw_entity entity) {
    tw_start_counting(&tw_get(world, entity, tw_spawner)->age.first_step_);
}

static void spawn_due(tw_world *world) {
    offspring_table all = {0};
    TW_EACH(world, (tw_entity, entity), (tw_spawner, spawner), TW_UNFLAGGED) {
        bool is_done = spawner->total > 0 && spawner->spawned >= spawner->total;
        if (spawner->paused || is_done || !tw_advance_age(&spawner->age) ||
            spawner->age.steps < tw_steps((double)spawner->interval))
            continue;
        spawner->age.steps = 0;
        if (spawner->max_alive <= 0 || count_alive(world, &all, entity) < spawner->max_alive)
            spawn_one(world, entity, spawner);
    }
}

TW_HOOKS(tw_spawner, .added = start, .update = spawn_due, .phase = TW_PHASE_FINISH,
         .order = TW_ORDER_TIME);
