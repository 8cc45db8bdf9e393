// The store holds all of a game's entities, in worlds, and the heap of their containers. This is
// what its owner calls to run it: open worlds, end systems and steps, and take snapshots.
#pragma once

#include "base/buffer.h"
#include "sim/ecs/world.h"
#include "sim/reflect/encoding/encoding.h"
#include "sim/reflect/hasher.h"
#include "sim/reflect/heap.h"
#include "sim/reflect/registry.h"

/// What a step or a frame hook has asked of the outside, until the store's owner serves it.
typedef struct tw_requests {
    TW_ARRAY(tw_value) values; ///< Their data is never NULL, and stays put as more are added.
    tw_arena data;
} tw_requests;

/// Those of this thread's game, or NULL.
extern _Thread_local tw_requests *tw_thread_requests;

/// It knows the types that are registered by now. `context` is its owner's, and must outlive it.
tw_store *tw_store_create(tw_context *context);

/// Frees everything, and runs no hooks.
void tw_store_destroy(tw_store *store);

/// Its address never changes.
tw_heap *tw_store_heap(tw_store *store);

/// The registry as it was when the store was made. Index 0 is no type.
uint32_t tw_store_type_count(const tw_store *store);
const tw_registered *tw_store_type(const tw_store *store, uint32_t index);

/// Has every store report writes through pointers to components that have moved; see
/// tables/old_columns.c. Call it before making a game or starting a thread.
void tw_watch_old_columns(void);

// ---- Worlds ------------------------------------------------------------------------------------

/// An empty world. Its address stays the same, through restores too, until the store is destroyed.
tw_world *tw_store_open_world(tw_store *store);

/// Removes the world's entities, with their hooks, and its events.
void tw_store_close_world(tw_world *world);

/// The world with this index, open or closed; NULL past the last.
tw_world *tw_store_world_at(const tw_store *store, uint32_t index);

/// The same, but it is made, closed, if there is none.
tw_world *tw_store_world(tw_store *store, uint32_t index);

/// The worlds that are awake, in the order of their indices; NULL past the last. A world sleeps
/// once nothing has written to it for a few steps, and then a step's end has nothing to do in it.
tw_world *tw_store_awake_world(const tw_store *store, uint32_t nth);

/// Keeps a world awake for a few more steps.
void tw_wake_world(tw_world *world);

/// Releases what `tw_cache` has built in every world.
void tw_store_drop_caches(tw_store *store);

// ---- The end of a system, and then that of a step, in order ------------------------------------

/// Ends a system: what it spawned, added and dropped reaches queries.
void tw_store_commit(tw_store *store);

/// Links each entity to the parent that it now names, to catch writes to `tw_parent`.
void tw_family_update_all(tw_world *world);

/// Whether any entity waits for `tw_store_remove_flagged`.
bool tw_store_has_flagged(const tw_store *store);

/// Runs the removing hooks of the flagged entities, then frees them all.
void tw_store_remove_flagged(tw_store *store);

/// Keeps the containers of a value that is in no entity, but sleeps and wakes with this world.
void tw_world_keep(tw_world *world, const tw_type *type, void *value);

/// Warns of entities that lack a component that another of theirs needs.
void tw_store_warn_of_needs(tw_world *world);

/// Keeps the containers that entities and events hold; see `tw_heap_keep`. It also lets go of the
/// old columns, empty tables and awake worlds that nothing has used.
void tw_store_keep_containers(tw_store *store);

// ---- Between steps -----------------------------------------------------------------------------

/// A snapshot, as raw bytes that only this process can load.
void tw_store_save(const tw_store *store, tw_buffer *buffer);
void tw_store_load(tw_store *store, tw_reader *reader);

void tw_store_hash(const tw_store *store, tw_hasher *hasher);

/// Checks the invariants of the store and its heap, and names the first that is broken. It takes
/// time in proportion to the state. It may also be called within a step, but not by a hook.
bool tw_store_validate(const tw_store *store, tw_failure *failure);

/// Writes a store into a document, as a slot holds it: for any platform, and for later versions.
/// Components of the first world's own entity that are among `private_types`, a list that ends with
/// NULL, are written as their defaults.
void tw_put_store(tw_document_writer *writer, const tw_store *store,
                  const tw_type *const *private_types);

/// Fills an emptied store, and runs no hook. Its containers are not yet marked as kept. After a
/// fault, the store is fit only to be loaded from a snapshot.
void tw_take_store(tw_document_reader *reader, tw_store *store);

/// Leaves a store as it was when it was made, but for its worlds' addresses.
void tw_store_empty(tw_store *store);
