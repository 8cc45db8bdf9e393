// The store holds all of a game's entities. Its worlds share one set of slots, which is what makes
// a handle unique in the game.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "base/context.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/memory.h"
#include "sim/ecs/ancestry.h"
#include "sim/ecs/tables/storage.h"
#include "sim/ecs/composition.h"
#include "sim/ecs/event_queue.h"
#include "sim/ecs/old_columns.h"
#include "sim/ecs/spares.h"
#include "sim/ecs/store.h"
#include "sim/ecs/table_list.h"
#include "sim/reflect/heap.h"

/// Keeps a rare path out of line, so that the usual one has no registers to save for it.
#define TW_APART __attribute__((noinline))

/// Gives each caller a copy that is fitted to its constant arguments.
#define TW_FLATTENED __attribute__((always_inline))

/// Slot 0 is never used. A slot whose generations have run out retires, with generation 0, so that
/// no old handle comes back to life.
typedef tw_slot_ tw_entity_slot;

/// What a slot's `table` can be, besides the index of one.
enum {
    TW_SLOT_FREE,
    TW_SLOT_CHANGING, ///< It has a `tw_pending`, and the slot's `row` is the index of that.
    TW_FIRST_TABLE,
};

typedef enum tw_fate {
    TW_FATE_STAYING,
    TW_FATE_FLAGGED, ///< It will be removed when the step ends.
    TW_FATE_DYING,   ///< And its removing hooks have started.
} tw_fate;

/// A component that was added in the running system, and has no column yet.
typedef struct tw_staged {
    struct tw_staged *next;
    uint32_t type;
    uint8_t room[]; ///< See `tw_staged_value`.
} tw_staged;

/// All that the running system added to one entity or dropped from it, which becomes one move.
typedef struct tw_pending {
    uint32_t slot, row;
    uint32_t from, to; ///< Tables.
    tw_staged *staged;
} tw_pending;

/// The last add or drop, if it needed nothing but a move: no hook, history, links or containers.
/// The same change to another entity of that table can then skip its checks.
typedef struct tw_streak {
    const tw_type *type; ///< NULL if there is none.
    const tw_world *world;
    uint32_t from, to;
    uint32_t value_offset, staged_size; ///< Of an add.
} tw_streak;

/// Where a spawn of the running system went. Another with that key can skip its checks.
typedef struct tw_recent_spawn {
    uint64_t key;    ///< See `tw_spawn_`.
    tw_table *table; ///< NULL if there is none.
} tw_recent_spawn;

enum {
    TW_RECENT_SPAWN_BITS = 4,
    TW_STEPS_TO_SLEEP = 3, ///< The step that last touched a world counts as one.
};

/// An entity's relatives, by slot index. The first child's `previous` is the last child.
typedef struct tw_links {
    uint32_t parent, first_child, next, previous;
} tw_links;

/// A removing hook that is running because of `tw_drop`.
typedef struct tw_dropping {
    const struct tw_dropping *outer;
    uint32_t slot, type;
} tw_dropping;

typedef TW_ARRAY(tw_table *) tw_tables;

/// See directory.h.
typedef struct tw_directory {
    tw_column_ **by_type;
    tw_column_ *none; ///< The list of each type that has had no column.
    uint32_t size;    ///< How many tables each list has room for.
    TW_ARRAY(uint32_t) free_indices;
} tw_directory;

typedef struct tw_store {
    // The state.
    tw_slots_ slots;
    uint32_t *births; ///< By slot; see births.h.
    uint32_t last_birth;
    TW_ARRAY(uint32_t) free_slots; ///< The last is used first.
    TW_ARRAY(tw_links) links;      ///< By slot, as far as the last slot that has had a relative.
    TW_ARRAY(uint32_t) flagged;    ///< Slots, in the order that they were flagged.
    TW_ARRAY(uint8_t) fates;       ///< The same by slot, as far as any has been flagged.
    TW_ARRAY(tw_world *) worlds;
    tw_heap heap;

    // What the running system has left to do.
    uint64_t system_number; ///< Goes up as each ends.
    tw_tables unsettled;    ///< Those that it has spawned into.
    tw_tables restyled;     ///< Those in which it has added or dropped a cosmetic component.
    TW_ARRAY(tw_table_list *) unsettled_lists;
    TW_ARRAY(tw_pending) changes;
    tw_streak adds, drops;
    tw_recent_spawn recent_spawns[1 << TW_RECENT_SPAWN_BITS]; ///< By the top bits of their keys.
    tw_arena staging;
    uint8_t *stage;    ///< Where the next `tw_staged` goes, in a piece of `staging`.
    size_t stage_left; ///< Its bytes.
    const tw_dropping *dropping;
    bool is_removing; ///< Entities may be dying, so no streak starts.
    int hook_depth;
    const char *last_cache; ///< The name of the one last used, for the sync test to blame.
    uint32_t reader_circle; ///< Systems of one name in different circles are different readers.

    const tw_context *context;
    struct tw_game *game;        ///< Its owner, for the module above.
    const tw_activity *activity; ///< What its owner is doing.
    struct tw_registered *types; ///< A copy of the registry, as it was when the store was made.
    uint32_t type_count;
    tw_tables tables; ///< By index. NULL where the index is free, or is an annex's.
    tw_directory directory;
    tw_catalog catalog;
    TW_ARRAY(tw_world *) awake_worlds; ///< In the order of their indices; see waking.h.
    uint32_t open_below;               ///< Every world before this index is open.
    tw_spares spares;
    tw_ancestry ancestry;
    tw_table_list no_tables; ///< The list of each type that a world has had no table for.
    bool has_removing_hook;  ///< Some table has had one.
    tw_old_columns old_columns;
    tw_type_indices type_list, column_list, hooked_list; ///< Scratch.
} tw_store;

/// The world's own list of the tables with this registry index, which is made if there is none.
tw_table_list *tw_tables_with(tw_world *world, uint32_t type);

/// False, and logged once, for the world's own entity. `verb` follows "cannot be".
bool tw_may_uproot(const tw_world *world, tw_entity entity, const char *verb);

/// The first entity whose component of this type is accepted, or that has one if `accept` is NULL.
typedef bool tw_accept(const void *component, const void *wanted);
tw_entity tw_search(const tw_world *world, const tw_type *type, tw_accept *accept,
                    const void *wanted);

/// Releases the world's caches. With `for_good`, their memory goes too.
void tw_world_drop_caches(tw_world *world, bool for_good);

/// Whether an entity can have this type. If not, that is logged once.
bool tw_store_accepts(const tw_store *store, const tw_type *type);

static inline bool tw_store_knows(const tw_store *store, const tw_type *type) {
    return type->index_ != 0 && type->index_ < store->type_count;
}

// ---- Slots -------------------------------------------------------------------------------------

/// Makes room for this many slots, and their births.
void tw_reserve_slots(tw_store *store, size_t count);

typedef union tw_slot_word {
    tw_entity_slot slot;
    uint64_t bits;
} tw_slot_word;

/// Each number must fit its field. Given bit-fields, compilers would store and mask one at a time.
static inline tw_entity_slot tw_slot_make(uint32_t generation, uint32_t table, uint32_t row) {
    uint64_t bits = generation * (tw_slot_word){.slot.generation = 1}.bits |
                    table * (tw_slot_word){.slot.table = 1}.bits |
                    row * (tw_slot_word){.slot.row = 1}.bits;
    return (tw_slot_word){.bits = bits}.slot;
}

static inline void tw_slot_move(tw_entity_slot *slot, uint32_t table, uint32_t row) {
    *slot = tw_slot_make(slot->generation, table, row);
}

/// The entity's row, in `tw_slot_table`.
static inline uint32_t tw_slot_row(const tw_store *store, const tw_entity_slot *slot) {
    return slot->table == TW_SLOT_CHANGING ? store->changes.items[slot->row].row : slot->row;
}

/// The table that holds the entity's row.
static inline tw_table *tw_slot_table(const tw_store *store, const tw_entity_slot *slot) {
    bool is_changing = slot->table == TW_SLOT_CHANGING;
    return store->tables.items[is_changing ? store->changes.items[slot->row].from : slot->table];
}

/// The table that the entity will be in when the running system ends; NULL for a free slot.
static inline tw_table *tw_slot_target(const tw_store *store, const tw_entity_slot *slot) {
    if (TW_LIKELY_(slot->table != TW_SLOT_CHANGING))
        return store->tables.items[slot->table];
    return store->tables.items[store->changes.items[slot->row].to];
}

static inline tw_fate tw_slot_fate(const tw_store *store, uint32_t index) {
    return index < store->fates.count ? store->fates.items[index] : TW_FATE_STAYING;
}

/// Lists a slot that is staying among the flagged.
void tw_slot_flag(tw_store *store, uint32_t index);

/// The world that the entity in a used slot is in. A hook may have moved it.
static inline tw_world *tw_slot_world(const tw_store *store, uint32_t index) {
    return tw_slot_target(store, &store->slots.items[index])->world;
}

/// The slot of an entity that is alive in `world`, or NULL. It lasts until the next spawn.
static inline tw_entity_slot *tw_slot_of(const tw_world *world, tw_entity entity) {
    if (!world || entity.index >= world->store->slots.count)
        return NULL;
    const tw_store *store = world->store;
    tw_entity_slot *slot = &store->slots.items[entity.index];
    bool is_alive = slot->generation == entity.generation && slot->table != TW_SLOT_FREE;
    return is_alive && tw_slot_target(store, slot)->world == world ? slot : NULL;
}

/// The handle of the entity in a slot; none for slot 0.
static inline tw_entity tw_slot_entity(const tw_store *store, uint32_t index) {
    return (tw_entity){index, store->slots.items[index].generation};
}

/// Points the slot of the entity in this row at it. Only for between systems.
static inline void tw_slot_follow(tw_store *store, const tw_table *table, uint32_t row) {
    tw_entity entity = table->entities[row];
    store->slots.items[entity.index] = tw_slot_make(entity.generation, table->index, row);
}

// ---- Changes that wait -------------------------------------------------------------------------

/// What the running system will do to a live entity, which is nothing yet if it is new.
tw_pending *tw_pending_for(tw_store *store, tw_entity entity);

/// Most values need no more than a float's alignment, and so no padding.
static inline size_t tw_staged_offset(const tw_type *type) {
    const size_t widest = _Alignof(max_align_t);
    const size_t tight = offsetof(tw_staged, room);
    return type->alignment <= sizeof(uint32_t) ? tight : (tight + widest - 1) / widest * widest;
}

static inline uint8_t *tw_staged_value(tw_staged *staged, const tw_type *type) {
    return (uint8_t *)staged + tw_staged_offset(type);
}
