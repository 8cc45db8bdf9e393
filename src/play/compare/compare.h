// Comparing two states: of one game before and after a rerun, or of two builds of a game.
#pragma once

#include "base/map.h"
#include "base/memory.h"
#include "play/inspect/inspect.h"

/// Appends an entry for each node of the state's outline but the root: its path, a zero byte, its
/// value, and a zero byte. `filter` may be NULL.
void tw_list_state(const tw_game *game, const tw_outline_filter *filter, tw_buffer *listing);

/// Describes the first difference between two listings. `first` and `second` say when each was so,
/// as in "the first time".
void tw_describe_difference(const tw_buffer *a, const char *first, const tw_buffer *b,
                            const char *second, tw_failure *description);

/// All zeros shares everything.
typedef struct tw_shared_types {
    tw_map lines;            ///< The hashes of the lines in the other build's list.
    tw_map first_keys;       ///< Where each type starts in `keys`, by the type's address.
    TW_ARRAY(uint64_t) keys; ///< For a type and then each field: its line's hash, or 0 if unshared.
} tw_shared_types;

/// Appends a line for each type, field and enum value of this build, with the types sorted by name.
void tw_list_types(tw_buffer *list);

/// Limits `shared` to what is also in `list`, which is from the other build's `tw_list_types`.
void tw_share_types(tw_shared_types *shared, const tw_buffer *list);
void tw_shared_types_free(tw_shared_types *shared);

/// An outline's filter, for a `tw_shared_types`: keeps what both builds have and is not cosmetic.
bool tw_is_shared(const tw_type *type, const tw_field *field, void *shared_types);

/// A hash of the shared components, the state and the random streams, which no order of fields,
/// components or entities changes. It is slower than `tw_game_hash`.
uint64_t tw_hash_shared(tw_shared_types *shared, const tw_game *game);
