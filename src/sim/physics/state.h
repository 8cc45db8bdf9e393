// All that physics keeps from step to step. It is one component, on an entity that appears with a
// world's first body, and holds described lists. So it is in the snapshot and the hash, and its
// trees and free lists may decide an order. The names of these types and their fields are in saves.
//
// A body has colliders, a collider has convex parts, and two parts that are near each other have a
// pair. Records are known by their slot in a list. Slot 0 is never used, and means none. Lengths
// are in pixels, and validate.c has the invariants.
#pragma once

#include "sim/physics/geometry/tree.h"
#include "sim/physics/solver/solver.h"
#include <assert.h>
#include <tickwork/physics.h>

/// A body's components as physics last read or wrote them, to compare with at the next sync. A
/// collider with no body has a static one here.
typedef struct tw_body_copy {
    tw_entity entity; ///< None in a free slot.
    tw_transform transform;
    tw_body body;
    bool has_parent;
} tw_body_copy;

/// What physics works out about a body. Its velocity is in the copy.
typedef struct tw_body_record {
    tw_pose pose;
    float angle;
    tw_vec2 center, local_center; ///< Of mass: in the world, and in its own space.
    float inverse_mass, inverse_inertia;
    float reach;     ///< How far its outline is from its centre, at most; 0 if spin cannot move it.
    float thickness; ///< The least of its solid parts'.
    float rest_seconds;                 ///< How long it has been slow enough to sleep.
    uint32_t bounds_due;                ///< The travel at which a part may first leave its leaf.
    tw_vec2 center_before, turn_before; ///< Where its last sweep began.
    uint32_t moved_at;                  ///< The step of that sweep.
    tw_vec2 drive; ///< The velocity that a kinematic body gets from the game moving it.
    float drive_spin;
    tw_transform parent; ///< In world space.
    uint32_t first_part;
    uint32_t next;   ///< Around its sleeping island's ring, or itself; or the next free slot.
    bool is_active;  ///< It is neither disabled nor refused.
    bool is_jointed; ///< It has, or once had, a joint.
    bool is_pressed; ///< Well into something static, so it is swept however slowly it moves.
} tw_body_record;

/// What every contact reads of its bodies in every step, kept apart to stay in the cache.
typedef struct tw_body_mark {
    /// No point of it has gone farther than this, in units of which `TW_REUSE_TRAVEL` make the
    /// distance that a manifold stays good for. It wraps, so only differences count.
    uint32_t travel;
    uint32_t in_solver; ///< Its place there, or `TW_JUST_WOKEN`; 0 unless it is awake.
} tw_body_mark;

#define TW_REUSE_TRAVEL 4096
#define TW_JUST_WOKEN UINT32_MAX

typedef struct tw_collider_copy {
    tw_entity entity;     ///< None in a free slot.
    tw_collider collider; ///< Without the points of a chain.
    uint32_t body;        ///< Or the next free slot.
} tw_collider_copy;

typedef struct tw_collider_record {
    tw_pose pose;         ///< On its body.
    uint64_t path_digest; ///< Of the points of a chain.
    int part_count;       ///< 0 if it is disabled or refused.
} tw_collider_record;

/// A convex piece of a collider.
typedef struct tw_part {
    uint32_t body, collider;
    uint32_t next; ///< Of its body, with each collider's together; or the next free slot.
    uint32_t first_pair;
    int leaf;        ///< 0 while its body is not active.
    bool is_static;  ///< Which tree the leaf is in.
    bool is_partner; ///< Already paired with the part that is looking for new pairs.
    tw_vec2 center;
    float thickness;  ///< From its centre to the nearest side.
    tw_convex convex; ///< In its body's space.
} tw_part;

/// Two parts whose leaves overlap. A part that is not dynamic comes first.
typedef struct tw_pair {
    uint32_t bodies[2];
    uint32_t travel; ///< The sum of its bodies' when its manifold was made.
    uint8_t point_count;
    bool is_a_fixed; ///< The first body is not dynamic.
    bool is_sensor;
    bool is_touching; ///< As far as events have said.
} tw_pair;

/// The rest of a pair. Each part has a doubly linked list of its pairs, whose links are *keys*: the
/// pair's slot times 2, plus the side on which that part is.
typedef struct tw_pair_links {
    uint32_t parts[2];
    uint32_t next[2], previous[2]; ///< In a free slot, `next[0]` is the next free slot.
    uint16_t features[2];          ///< Its points' ids, to match them in the next manifold.
    bool is_new;                   ///< It has had no manifold yet.
} tw_pair_links;

/// A place in the index of records. See record_index.c.
typedef struct tw_entity_records {
    uint32_t body, collider;
} tw_entity_records;

/// The lists of records, each with the type of its elements.
#define TW_PHYSICS_RECORDS(X)            \
    X(tw_body_copy, body_copies)         \
    X(tw_body_record, bodies)            \
    X(tw_body_mark, marks)               \
    X(tw_collider_copy, collider_copies) \
    X(tw_collider_record, colliders)     \
    X(tw_part, parts)                    \
    X(tw_pair, pairs)                    \
    X(tw_pair_links, links)              \
    X(tw_constraint, constraints)        \
    X(tw_entity_records, by_entity)

/// Every list of the state.
#define TW_PHYSICS_LISTS(X)       \
    TW_PHYSICS_RECORDS(X)         \
    X(tw_tree_node, static_nodes) \
    X(tw_tree_node, moving_nodes) \
    X(tw_word, apart) /* Sorted keys of the bodies that joints keep from colliding. */

/// Each bit set of slots: its name in the state and in saves, and then in `tw_sim`.
#define TW_PHYSICS_SETS(X)                                                        \
    X(awake, awake)          /* Bodies. */                                        \
    X(stirred, dirty)        /* Bodies that the game has moved or reshaped. */    \
    X(unweighed, mass_dirty) /* Bodies whose mass is out of date. */              \
    X(moved, moved)          /* Parts whose leaves may overlap others anew. */    \
    X(live, live)            /* Solid pairs of which a body is awake or dirty. */ \
    X(sensing, sensing)      /* The same for pairs with a sensor. */

#define TW_DECLARE_LIST_(T, name) \
    TW_DECLARE_(T);               \
    TW_LIST(T##_list, T);
TW_PHYSICS_RECORDS(TW_DECLARE_LIST_)
TW_LIST(tw_tree_node_list, tw_tree_node);
typedef uint64_t tw_word;
TW_LIST(tw_word_list, uint64_t);

#define TW_STATE_LIST_(T, name) T##_list name;
#define TW_STATE_SET_(stored, name) tw_word_list stored;

typedef struct tw_physics_state {
    tw_physics settings;
    uint32_t step;
    uint32_t free_body, free_collider, free_part, free_pair;
    uint32_t body_count, collider_count, sensor_count;
    bool is_driving;       ///< Some body has a `drive`.
    uint64_t apart_digest; ///< Of `apart` in the joints' order, to tell when to sort it anew.
    tw_tree static_tree, moving_tree;
    TW_PHYSICS_LISTS(TW_STATE_LIST_)
    TW_PHYSICS_SETS(TW_STATE_SET_)
} tw_physics_state;
TW_DECLARE_(tw_physics_state);

// ---- Working on it -----------------------------------------------------------------------------

typedef struct tw_slot_set {
    uint64_t *words;
    uint32_t word_count;
} tw_slot_set;

#define TW_SIM_LIST_(T, name) T *name;
#define TW_SIM_SET_(stored, name) tw_slot_set name;

/// The state with its lists as plain arrays. Adding a record may move those of its kind.
typedef struct tw_sim {
    tw_world *world;
    tw_entity holder; ///< The entity that has the state.
    tw_physics_state *state;
    TW_PHYSICS_LISTS(TW_SIM_LIST_)
    TW_PHYSICS_SETS(TW_SIM_SET_)
    uint32_t index_size; ///< Of `by_entity`.
    float meter;         ///< In pixels.
    float delta;         ///< The step, in seconds.
} tw_sim;

/// A list of slots, in scratch memory.
typedef struct tw_slots {
    uint32_t *items;
    uint32_t count;
} tw_slots;

// Tolerances, in metres and seconds.
#define TW_SLOP 0.005f           ///< Too small to matter.
#define TW_CONTACT_MARGIN 0.02f  ///< Gaps below this get speculative contacts.
#define TW_REUSE_DISTANCE 0.01f  ///< How far two bodies go before their manifold is made anew.
#define TW_LEAF_MARGIN 0.05f     ///< How loose a moving part's leaf is.
#define TW_IMPACT_SPEED 1.0f     ///< Anything slower neither bounces nor counts as a hit.
#define TW_MAX_PUSH_SPEED 3.0f   ///< How fast an overlap is undone.
#define TW_MAX_SPEED 100000.0f   ///< Keeps every product finite.
#define TW_MAX_TURN (TW_PI / 4)  ///< In a step. Contacts cannot follow an outline that turns more.
#define TW_REST_SPEED 0.05f      ///< An island sleeps once all of it has been slower than this
#define TW_SECONDS_TO_SLEEP 0.5f ///< for this long.

/// The `update` hook of the state. See step.c.
void tw_physics_step(tw_world *world);

/// False if the world has no physics yet. With a const world, the caller only reads.
bool tw_sim_find(const tw_world *world, tw_sim *sim);

/// The world's physics, which is started if need be.
tw_sim tw_sim_open(tw_world *world);

/// The state that an entity holds. `tw_sim_start` first empties it.
tw_sim tw_sim_of(const tw_world *world, tw_entity holder);
tw_sim tw_sim_start(const tw_world *world, tw_entity holder);

/// Each takes a slot, whose records are zeros but for `entity`.
uint32_t tw_sim_add_body(tw_sim *sim, tw_entity entity);
uint32_t tw_sim_add_collider(tw_sim *sim, tw_entity entity);
uint32_t tw_sim_add_part(tw_sim *sim);
uint32_t tw_sim_add_pair(tw_sim *sim);

void tw_sim_free_body(tw_sim *sim, uint32_t body);
void tw_sim_free_collider(tw_sim *sim, uint32_t collider);
void tw_sim_free_part(tw_sim *sim, uint32_t part);
void tw_sim_free_pair(tw_sim *sim, uint32_t pair);

/// The `build` of a `TW_CACHE` that starts as zeros.
static inline void tw_start_empty(const tw_world *world, void *cache) {
    (void)world;
    (void)cache;
}

/// Memory for this step, aligned for any lanes and not zeroed.
#define tw_sim_scratch(T, count) ((T *)tw_sim_scratch_bytes((size_t)(count) * sizeof(T)))
void *tw_sim_scratch_bytes(size_t size);

/// `TW_PUSH` for a list in scratch memory, which has `items` and `count`. All zeros is empty.
#define TW_SCRATCH_PUSH(list)                                                          \
    ((list).items = tw_scratch_room((list).items, (list).count, sizeof *(list).items), \
     &(list).items[(list).count++])
void *tw_scratch_room(void *items, int count, size_t item_size);

// ---- The index of records ----------------------------------------------------------------------

typedef enum tw_physics_record {
    TW_BODY_RECORD,
    TW_COLLIDER_RECORD,
    TW_PART_RECORD, ///< Parts and pairs have no entity, and are not in the index.
    TW_PAIR_RECORD,
} tw_physics_record;

/// How many slots there are, counting slot 0 and the free ones.
static inline uint32_t tw_record_count(const tw_sim *sim, tw_physics_record kind) {
    switch (kind) {
    case TW_BODY_RECORD: return (uint32_t)tw_body_record_list_count(sim->state->bodies);
    case TW_COLLIDER_RECORD: return (uint32_t)tw_collider_record_list_count(sim->state->colliders);
    case TW_PART_RECORD: return (uint32_t)tw_part_list_count(sim->state->parts);
    default: return (uint32_t)tw_pair_list_count(sim->state->pairs);
    }
}

/// The slot must hold its entity at both of these calls.
void tw_index_add(tw_sim *sim, tw_physics_record kind, uint32_t slot);
void tw_index_remove(const tw_sim *sim, tw_physics_record kind, uint32_t slot);

/// Whether the index finds each record, and nothing else. Its cells may hold any numbers.
bool tw_index_is_valid(const tw_sim *sim);
void tw_index_rebuild(tw_sim *sim);

static inline tw_entity tw_record_entity(const tw_sim *sim, tw_physics_record kind, uint32_t slot) {
    return kind == TW_BODY_RECORD ? sim->body_copies[slot].entity
                                  : sim->collider_copies[slot].entity;
}

static inline uint32_t *tw_index_cell(const tw_sim *sim, tw_physics_record kind, uint32_t place) {
    return kind == TW_BODY_RECORD ? &sim->by_entity[place].body : &sim->by_entity[place].collider;
}

static inline uint32_t tw_index_next(const tw_sim *sim, uint32_t place) {
    return place + 1 < sim->index_size ? place + 1 : 0;
}

/// The place that holds the record for the entity's index, or where that would go.
static inline uint32_t tw_index_probe(const tw_sim *sim, tw_physics_record kind, tw_entity entity) {
    // Fibonacci hashing, which spreads a run of indices evenly.
    uint32_t place = (uint32_t)((uint64_t)(entity.index * 0x9e3779b9u) * sim->index_size >> 32);
    for (uint32_t slot; (slot = *tw_index_cell(sim, kind, place)) != 0 &&
                        tw_record_entity(sim, kind, slot).index != entity.index;)
        place = tw_index_next(sim, place);
    return place;
}

/// What is recorded under the entity's index, which may be for an earlier entity.
static inline uint32_t tw_record_under(const tw_sim *sim, tw_physics_record kind,
                                       tw_entity entity) {
    return *tw_index_cell(sim, kind, tw_index_probe(sim, kind, entity));
}

/// The slot of the entity's body, and of its collider; or 0.
static inline uint32_t tw_body_slot(const tw_sim *sim, tw_entity entity) {
    uint32_t body = tw_record_under(sim, TW_BODY_RECORD, entity);
    return tw_same(sim->body_copies[body].entity, entity) ? body : 0;
}

static inline uint32_t tw_collider_slot(const tw_sim *sim, tw_entity entity) {
    uint32_t collider = tw_record_under(sim, TW_COLLIDER_RECORD, entity);
    return tw_same(sim->collider_copies[collider].entity, entity) ? collider : 0;
}

// ---- Reading records ---------------------------------------------------------------------------

static inline tw_body_kind tw_kind_of(const tw_sim *sim, uint32_t body) {
    return sim->body_copies[body].body.kind;
}

static inline bool tw_is_dynamic(const tw_sim *sim, uint32_t body) {
    return sim->bodies[body].is_active && tw_kind_of(sim, body) == TW_DYNAMIC;
}

static inline bool tw_is_awake(const tw_sim *sim, uint32_t body) {
    return sim->marks[body].in_solver != 0;
}

/// Whether the body has a sweep in this step.
static inline bool tw_has_moved(const tw_sim *sim, uint32_t body) {
    return sim->bodies[body].moved_at == sim->state->step;
}

/// Starts the body's sweep from where it is.
static inline void tw_begin_sweep(const tw_sim *sim, uint32_t body) {
    tw_body_record *record = &sim->bodies[body];
    record->center_before = record->center;
    record->turn_before = record->pose.turn;
    record->moved_at = sim->state->step;
}

static inline const tw_collider *tw_collider_of(const tw_sim *sim, uint32_t part) {
    return &sim->collider_copies[sim->parts[part].collider].collider;
}

/// Makes every manifold of the body out of date.
static inline void tw_expire_manifolds(const tw_sim *sim, uint32_t body) {
    sim->marks[body].travel += TW_REUSE_TRAVEL;
}

#define TW_EACH_PART(sim, body, name) \
    for (uint32_t name = (sim)->bodies[body].first_part; name; name = (sim)->parts[name].next)

/// Runs the next statement with `name` as the key of each of a part's pairs, which it may drop.
#define TW_EACH_PAIR(sim, part, name)                                          \
    for (uint32_t name = (sim)->parts[part].first_pair, name##_next_;          \
         name && (name##_next_ = (sim)->links[name / 2].next[name % 2], true); \
         name = name##_next_)

// ---- Sets of slots -----------------------------------------------------------------------------

static inline void tw_set_add(tw_slot_set set, uint32_t slot) {
    assert(slot / 64 < set.word_count);
    set.words[slot / 64] |= (uint64_t)1 << slot % 64;
}

static inline void tw_set_remove(tw_slot_set set, uint32_t slot) {
    assert(slot / 64 < set.word_count);
    set.words[slot / 64] &= ~((uint64_t)1 << slot % 64);
}

static inline bool tw_set_has(tw_slot_set set, uint32_t slot) {
    assert(slot / 64 < set.word_count);
    return set.words[slot / 64] >> slot % 64 & 1;
}

void tw_set_clear(tw_slot_set set);
uint32_t tw_set_count(tw_slot_set set);

/// Runs the next statement for each slot of a set, in order. It may remove that slot. One that it
/// adds may be missed, and `break` is not allowed.
#define TW_EACH_SLOT(set, name)                                                            \
    for (uint32_t name##_word_ = 0, name; name##_word_ < (set).word_count; name##_word_++) \
        for (uint64_t name##_bits_ = (set).words[name##_word_];                            \
             name##_bits_ &&                                                               \
             (name = name##_word_ * 64 + (uint32_t)__builtin_ctzll(name##_bits_), true);   \
             name##_bits_ &= name##_bits_ - 1)
