// Which components make up an entity or a table.
#pragma once

#include "base/memory.h"
#include "sim/ecs/history.h"

struct tw_store;

/// Indices in the registry.
typedef TW_ARRAY(uint32_t) tw_type_indices;

/// Whether a component is kept in an optional column; see `tw_table`. A transform's history is not,
/// as every entity with a transform has it.
static inline bool tw_is_optional(const tw_type *type) {
    return type->is_cosmetic && type->index_ != tw_type_tw_last_transform.index_;
}

/// What a component adds to the key of a table.
uint64_t tw_share_of_key(const struct tw_store *store, uint32_t type);

bool tw_is_named_before(const struct tw_store *store, uint32_t a, uint32_t b);

/// Puts `type` in a list that is sorted by name, unless it is there. It is quickest at the end.
void tw_insert_by_name(const struct tw_store *store, tw_type_indices *list, uint32_t type);

/// Fills `list` with the components that the entity in a used slot has through its handle, by name.
void tw_list_components(const struct tw_store *store, uint32_t slot, tw_type_indices *list);
