// A store as part of a document, which is how a saved slot holds its entities and events. Unlike a
// snapshot, this can be read on any platform, and by a program whose components have changed.
#pragma once

#include "sim/ecs/store.h"
#include "sim/reflect/encoding/encoding.h"

/// Components of the first world's own entity that are among `private_types`, a list that ends with
/// NULL, are written as their defaults.
void tw_put_store(tw_document_writer *writer, const tw_store *store,
                  const tw_type *const *private_types);

/// Fills an emptied store, and runs no hook. Its containers are not yet marked as kept. After a
/// fault, the store is fit only to be loaded from a snapshot.
void tw_take_store(tw_document_reader *reader, tw_store *store);

/// Leaves a store as it was when it was made, but for its worlds' addresses.
void tw_store_empty(tw_store *store);
