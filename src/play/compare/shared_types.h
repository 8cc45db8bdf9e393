// What two builds of a game can be compared on: the types and fields that both describe alike.
#pragma once

#include "base/buffer.h"
#include "base/map.h"
#include "base/memory.h"
#include <tickwork/game.h>

/// All zeros shares everything.
typedef struct tw_shared_types {
    tw_map lines;            ///< Of the other build's list.
    tw_map first_keys;       ///< By a type's address.
    TW_ARRAY(uint64_t) keys; ///< For a type and then each field: its name's hash, or 0 if unshared.
} tw_shared_types;

/// Appends a line for each type, field and enum value of this build, in an order of their own.
void tw_list_types(tw_buffer *list);

/// `list` is the other build's.
void tw_share_types(tw_shared_types *shared, const tw_buffer *list);
void tw_shared_types_free(tw_shared_types *shared);

/// Of the field, or with NULL of the type. What is cosmetic is never shared.
bool tw_is_shared(tw_shared_types *shared, const tw_type *type, const tw_field *field);

/// A hash of the shared components, the state and the random streams, which no order of fields,
/// components or entities changes. It is slower than `tw_game_hash`.
uint64_t tw_hash_shared(tw_shared_types *shared, const tw_game *game);
