/// Making, changing and removing entities.
///
/// No component moves in memory while a system runs, so a pointer to one lasts until that system
/// ends, whatever is spawned, added or removed meanwhile. Keep handles, not pointers, for longer.
/// A change shows at once through the entity's handle, and in queries when the system ends.
///
/// Changing an entity that is gone, or is in another world, is skipped and logged once as an error.
/// So is changing a world that is NULL or has ended, or changing one from outside a step.
#pragma once

#include <tickwork/ecs/describe.h>

TW_BEGIN_C

/// Makes an entity from any number of `TW` values, and returns its handle.
///
///     tw_entity ship = tw_spawn(world, TW(Player), TW(tw_transform, .position = {160, 90}));
#define tw_spawn(...) TW_SPAWN_(__VA_ARGS__, {NULL, NULL})

/// Entities that were spawned together. Like a pointer to a component, it lasts until the system
/// ends.
typedef struct tw_spawned {
    const tw_entity *entities;
    int count;
    const struct tw_table *table_;
    const tw_value *cosmetics_;
} tw_spawned;

/// Makes `count` entities from the same values, far quicker than one by one. Their added hooks run
/// once all are in place, and before this returns. A negative count is an error, and makes none.
///
///     tw_spawned stars = tw_spawn_many(world, 500, TW(Star), TW(tw_transform));
///     tw_transform *at = tw_get_all(stars, tw_transform);
///     for (int i = 0; i < stars.count; i++)
///         at[i].position = tw_random_in_rect(random, sky);
#define tw_spawn_many(world, ...) TW_SPAWN_MANY_(world, __VA_ARGS__, {NULL, NULL})

/// An array of the `T` of each of those entities, or NULL if they were given none.
#define tw_get_all(spawned, T) ((T *)tw_get_all_of_type(spawned, TW_TYPE(T)))

/// Gives `entity` one or more `TW` values. One that it already has is overwritten, with no hook.
#define tw_add(world, entity, ...) tw_add_values(world, entity, TW_VALUES(__VA_ARGS__))

/// Takes the component `T` from `entity`, if it has one.
#define tw_drop(world, entity, T) tw_drop_type(world, entity, TW_TYPE(T))

/// Handles in scratch memory, which lasts until the step or the picture ends; see `TW_SELECT`.
typedef struct tw_selection {
    tw_entity *entities;
    int count;
} tw_selection;

/// As `tw_add` and `tw_drop` for each entity of a selection in turn, but quicker.
///
///     tw_drop_all(world, TW_SELECT(world, TW_WITH(Lit)), Lit);
#define tw_add_all(world, selection, ...) \
    tw_add_all_values(world, selection, TW_VALUES(__VA_ARGS__))
#define tw_drop_all(world, selection, T) tw_drop_all_type(world, selection, TW_TYPE(T))

/// A pointer to the entity's `T`, which is const if `world` is. NULL if it has none or is gone.
#define tw_get(world, entity, T) TW_AS_(world, T, tw_get_(world, entity, TW_TYPE(T), sizeof(T)))
#define tw_has(world, entity, T) (tw_get_(world, entity, TW_TYPE(T), 0) != NULL)

/// The first entity with a `T`, or none; and its `T`, or NULL. For components of which a world has
/// one. Unlike a query, these and `tw_find` also see what the running system has spawned or added.
#define tw_first(world, T) tw_first_with_type(world, TW_TYPE(T))
#define tw_single(world, T) TW_AS_(world, T, tw_single_of_type(world, TW_TYPE(T)))

/// How many entities a query for `T` would give, flagged ones included.
#define tw_count(world, T) tw_count_with_type(world, TW_TYPE(T))

/// Flags `entity` and its children for removal at the end of this step. Until then it can still be
/// read. A stale or already flagged handle is ignored. Returns whether this call flagged it, so
/// `if (tw_remove(world, coin)) score++;` counts a coin once.
bool tw_remove(tw_world *world, tw_entity entity);

/// Whether `entity` exists in this world. A flagged entity does, until the step ends.
bool tw_is_alive(const tw_world *world, tw_entity entity);

/// Whether `entity` exists and is flagged for removal.
bool tw_is_flagged(const tw_world *world, tw_entity entity);

/// A new entity with a copy of each of this one's components, and of its children. It has the same
/// parent. Handles in the copies still refer to the originals.
tw_entity tw_clone(tw_world *world, tw_entity entity);

/// Moves `entity` and its children to another world of the game, with no hooks. Their handles stay
/// good, in that world. It leaves its parent, and keeps its place in world space. A flagged entity
/// is removed all the same, so take one out of a scene in its exit hook, not in a removing hook.
void tw_move_to_world(tw_world *world, tw_entity entity, tw_world *to);

/// Says that an entity lacks a needed component on purpose, so there is no warning.
TW_TAG_TYPE_(tw_incomplete);
TW_DECLARE_(tw_incomplete);

/// A name for `tw_find`, dumps and messages: `TW(tw_name, "player")`.
typedef struct tw_name {
    char text[48];
} tw_name;
TW_DECLARE_(tw_name);

/// Gives `entity` a name that is made at run time, as by printf. One that is too long is an error.
void tw_set_name(tw_world *world, tw_entity entity, const char *format, ...) TW_PRINTF_(3, 4);

/// The first entity with this name, in query order, or none. It looks at every named entity.
tw_entity tw_find(const tw_world *world, const char *name);

// GCC lets such a function fill a cache, and then lifts the lookups of `tw_get` out of a loop.
#if defined(__GNUC__) && !defined(__clang__)
#define TW_ONLY_CACHES_ __attribute__((pure))
#else
#define TW_ONLY_CACHES_
#endif

// ---- The same, for types that are chosen at run time -------------------------------------------

/// `values` ends with an element whose type is NULL.
tw_entity tw_spawn_values(tw_world *world, const tw_value *values);
tw_spawned tw_spawn_many_values(tw_world *world, int count, const tw_value *values);
void *tw_get_all_of_type(tw_spawned spawned, const tw_type *type);
void tw_add_values(tw_world *world, tw_entity entity, const tw_value *values);
void tw_drop_type(tw_world *world, tw_entity entity, const tw_type *type);
void tw_add_all_values(tw_world *world, tw_selection selection, const tw_value *values);
void tw_drop_all_type(tw_world *world, tw_selection selection, const tw_type *type);
TW_ONLY_CACHES_ void *tw_get_type(const tw_world *world, tw_entity entity, const tw_type *type);
void *tw_single_of_type(const tw_world *world, const tw_type *type);
tw_entity tw_first_with_type(const tw_world *world, const tw_type *type);
int tw_count_with_type(const tw_world *world, const tw_type *type);

// ---- Plumbing ----------------------------------------------------------------------------------

#define TW_LIKELY_(condition) __builtin_expect(!!(condition), 1)

enum {
    TW_TABLE_BITS_ = 20,
    TW_ROW_BITS_ = 28,
};

/// Where the entity with this index is.
typedef struct tw_slot_ {
    uint64_t generation : 16, table : TW_TABLE_BITS_, row : TW_ROW_BITS_;
} tw_slot_;

typedef struct tw_slots_ {
    tw_slot_ *items;
    uint32_t count, capacity;
} tw_slots_;

typedef struct tw_column_ {
    uint8_t *cells;
    uint32_t cached_for; ///< The number of the table's world, or 0 if a get needs the slow path.
    bool is_written, may_hold_blocks;
} tw_column_;

/// A world starts with this, so that `tw_get` needs no call.
typedef struct tw_directory_ {
    const tw_slots_ *slots;
    tw_column_ *const *columns; ///< By type, then table.
    uint32_t type_count, number;
} tw_directory_;

/// Given a whole handle, GCC would keep it in a vector register and take it apart on every get.
TW_ONLY_CACHES_ void *tw_get_slowly_(const tw_world *world, uint32_t index, uint32_t generation,
                                     const tw_type *type);

TW_INLINE_ void *tw_get_(const tw_world *world, tw_entity entity, const tw_type *type,
                         size_t size) {
    if (!world)
        return NULL;
    // All read before any test, so that a loop can keep them in registers. No table has type 0.
    const tw_directory_ *in = (const tw_directory_ *)world;
    const tw_column_ *columns = in->columns[type->index_ < in->type_count ? type->index_ : 0];
    const tw_slots_ slots = *in->slots;
    const uint32_t number = in->number;
    if (TW_LIKELY_(entity.index < slots.count)) {
        const tw_slot_ slot = slots.items[entity.index];
        const tw_column_ *column = &columns[slot.table];
        // A tag's struct has one byte, and its column has none.
        if (TW_LIKELY_(column->cached_for == number && slot.generation == entity.generation)) {
            if (!column->cells) // Spares the caller its own test.
                __builtin_unreachable();
            return column->cells + (size_t)slot.row * (size == 1 ? type->size : size);
        }
    }
    return tw_get_slowly_(world, entity.index, entity.generation, type);
}

tw_entity tw_spawn_keyed_(tw_world *world, const tw_value *values, uint64_t key);

/// The key is a hash of the types' addresses, which a compiler can often work out ahead. It only
/// says where to remember their table, so no order comes from it.
TW_INLINE_ tw_entity tw_spawn_(tw_world *world, const tw_value *values, int count) {
    uint64_t key = (uintptr_t)world;
    for (int i = 0; i < count; i++)
        key = key * 0x9e3779b97f4a7c15U + (uintptr_t)values[i].type;
    return tw_spawn_keyed_(world, values, key * 0x9e3779b97f4a7c15U);
}

#define TW_SPAWN_MANY_(world, count, ...) \
    tw_spawn_many_values(world, count, (const tw_value[]){__VA_ARGS__})
#define TW_SPAWN_(world, ...) TW_SPAWN_FROM_(world, ((const tw_value[]){__VA_ARGS__}))
#define TW_SPAWN_FROM_(world, values) tw_spawn_(world, values, TW_COUNT_VALUES_(values))
#define TW_COUNT_VALUES_(values) ((int)(sizeof values / sizeof(tw_value)) - 1)
// clang-format off
#define TW_AS_(world, T, pointer) \
    _Generic((world), const tw_world *: (const T *)(pointer), default: (T *)(pointer))
// clang-format on

TW_END_C
