// The inside of the store, which only sim/ecs may include. A handle leads to a slot, which gives
// its entity's table and row. All worlds share the slots, so a handle is unique in its game.
//
// No column moves while a system runs. What the system adds or drops waits as a pending change, and
// commit.c applies it afterwards.
#pragma once

#include "sim/ecs/store.h"
#include "sim/ecs/tables/storage.h"

/// Slot 0 is never used. A slot whose generations have run out retires, with generation 0, so that
/// no old handle comes back to life.
typedef tw_slot_ tw_entity_slot;

/// What a slot's `table` can be, besides the index of one.
enum {
    TW_SLOT_FREE,
    TW_SLOT_CHANGING, ///< It has a `tw_pending`, and the slot's `row` is the index of that.
    TW_FIRST_TABLE,
};

typedef enum tw_removal {
    TW_REMOVAL_NONE,
    TW_REMOVAL_FLAGGED, ///< It will be removed when the step ends.
    TW_REMOVAL_DYING,   ///< And its removing hooks have started.
} tw_removal;

/// A component that was added in the running system, and has no column yet.
typedef struct tw_staged {
    struct tw_staged *next;
    uint32_t type;
    uint8_t room[]; ///< The value is at `tw_staged_offset` from the struct's start.
} tw_staged;

/// All that the running system added to one entity or dropped from it, which becomes one move.
typedef struct tw_pending {
    uint32_t slot, row;
    uint32_t from, to; ///< Tables.
    tw_staged *staged;
} tw_pending;

/// The tables of the last add or drop, if it needed nothing but a move: no hook, history, links or
/// containers. The same change to another entity of that table can then skip its checks.
typedef struct tw_cached_edge {
    const tw_type *type; ///< NULL if there is none.
    const tw_world *world;
    uint32_t from, to;
    uint32_t value_offset, staged_size; ///< Of an add.
} tw_cached_edge;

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

struct tw_store {
    // The state.
    tw_slots_ slots;
    uint32_t *births; ///< By slot; see `tw_birth_of`. Only their order is state.
    uint32_t last_birth;
    TW_ARRAY(uint32_t) free_slots; ///< The last is used first.
    TW_ARRAY(tw_links) links;      ///< By slot, as far as the last slot that has had a relative.
    TW_ARRAY(uint32_t) flagged;    ///< Slots, in the order that they were flagged.
    TW_ARRAY(uint8_t) removals;    ///< Each a `tw_removal`. By slot, as far as any was flagged.
    TW_ARRAY(tw_world *) worlds;
    tw_heap heap;

    // What the running system has left to do.
    uint64_t system_number;     ///< Goes up as each system ends.
    tw_tables unsettled;        ///< The tables that it has spawned into.
    tw_tables cosmetic_changes; ///< Where it added or dropped a cosmetic component.
    TW_ARRAY(tw_table_list *) unsettled_lists;
    TW_ARRAY(tw_pending) changes;
    tw_cached_edge add_edge, drop_edge;
    tw_recent_spawn recent_spawns[1 << TW_RECENT_SPAWN_BITS]; ///< By the top bits of their keys.
    tw_arena staging;                                         ///< Reset as the system ends.
    uint8_t *stage;    ///< Where the next `tw_staged` goes, in a piece of `staging`.
    size_t stage_left; ///< The bytes from there to the end of that piece.
    const tw_dropping *dropping;
    bool is_removing; ///< Entities may be dying, so no edge is cached.

    // Its set-up, and what only serves the above.
    tw_context *context;
    tw_registered *types; ///< A copy of the registry, as it was when the store was made.
    uint32_t type_count;
    tw_tables tables; ///< By index. NULL where the index is free, or is an overflow table's.
    tw_directory directory;
    tw_catalog catalog;
    TW_ARRAY(tw_world *) awake_worlds; ///< In the order of their indices; see sleep.c.
    uint32_t open_below;               ///< Every world before this index is open.
    tw_pool pool;
    TW_ARRAY(struct tw_ancestry_node) ancestry; ///< By slot, or empty; see ancestry.c.
    tw_table_list no_tables; ///< The list of each type that a world has had no table for.
    bool has_removing_hook;  ///< Some table has had a removing hook.
    tw_old_columns old_columns;
    tw_type_indices type_list, column_list, hooked_list; ///< Scratch.
};

/// False, and logged once, for the world's own entity. `verb` follows "cannot be".
bool tw_check_not_own(const tw_world *world, tw_entity entity, const char *verb);

/// Releases the world's caches. With `for_good`, their memory goes too.
void tw_world_drop_caches(tw_world *world, bool for_good);

/// Ends a step: takes the worlds that have been quiet for long enough off `awake_worlds`.
void tw_let_worlds_sleep(tw_store *store);

/// Whether an entity can have this type. If not, that is logged once.
bool tw_store_accepts(const tw_store *store, const tw_type *type);

static inline bool tw_store_knows(const tw_store *store, const tw_type *type) {
    return type->index_ != 0 && type->index_ < store->type_count;
}

// ---- Slots -------------------------------------------------------------------------------------

/// Numbers the live entities from 1, in the order of their births, and returns how many there are.
/// `ranks` is by slot, and may be the store's own `births`. Only for between systems.
uint32_t tw_rank_births(const tw_store *store, uint32_t *ranks);

/// How a document holds an entity's rank.
typedef struct tw_birth {
    uint32_t number;
} tw_birth;
TW_DECLARE_(tw_birth);

/// Makes room for this many slots, and their births.
void tw_reserve_slots(tw_store *store, size_t count);

typedef union tw_slot_word {
    tw_entity_slot slot;
    uint64_t bits;
} tw_slot_word;

/// Multiplies each number into its field, as compilers would store and mask bit-fields one by one.
static inline tw_entity_slot tw_slot_make(uint32_t generation, uint32_t table, uint32_t row) {
    assert(generation <= UINT16_MAX && table < TW_MAX_TABLES && row < TW_MAX_ROWS);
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

static inline tw_removal tw_slot_removal(const tw_store *store, uint32_t index) {
    return index < store->removals.count ? store->removals.items[index] : TW_REMOVAL_NONE;
}

/// Flags the entity in a slot, which must not be flagged yet.
void tw_slot_flag(tw_store *store, uint32_t index);

/// The world that the entity in a used slot is in. A hook may have moved it.
static inline tw_world *tw_slot_world(const tw_store *store, uint32_t index) {
    assert(store->slots.items[index].table != TW_SLOT_FREE);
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

// ---- Pending changes ---------------------------------------------------------------------------

/// The pending change of a live entity. If it had none, this is a new one that changes nothing.
tw_pending *tw_pending_for(tw_store *store, tw_entity entity);

/// Most values need no more than a float's alignment, and so no padding.
static inline size_t tw_staged_offset(const tw_type *type) {
    const size_t widest = _Alignof(max_align_t);
    const size_t tight = offsetof(tw_staged, room);
    return type->alignment <= sizeof(uint32_t) ? tight : (tight + widest - 1) / widest * widest;
}

// ---- Hooks -------------------------------------------------------------------------------------

/// Runs one of `type`'s hooks, unless hooks are nested too deep.
void tw_run_hook(void (*hook)(tw_world *, tw_entity), tw_world *world, tw_entity entity,
                 const tw_type *type);

/// The components that one call has added and that have an added hook. The hooks wait until all of
/// the call's values are in place. It lasts until the system ends.
typedef struct tw_hooked tw_hooked;

/// Lists `type` if it has an added hook, and is not yet listed.
void tw_note_added(tw_store *store, tw_hooked **list, const tw_type *type);

/// Skips the components that an earlier hook has dropped.
void tw_run_added_hooks(tw_store *store, tw_entity entity, const tw_hooked *list);
