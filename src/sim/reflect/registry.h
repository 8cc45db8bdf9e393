// Every described type in the program. It is filled before `main` and only read afterwards.
#pragma once

#include <tickwork/ecs.h>

typedef struct tw_registered {
    const tw_type *type; ///< NULL at index 0, which is what an unregistered type has.
    uint64_t id;         ///< The hash of its name.
    tw_hooks hooks;
    const char *hooks_place;
    /// For each four bytes of a few values in a row, the bits of a float but its sign, or else 0.
    /// NULL if there are no floats.
    const uint32_t *float_words;
    uint32_t float_word_count;
    bool has_more_floats; ///< It may hold others: doubles, or what is in containers.
} tw_registered;

/// Indices are those of `tw_type.index_`. They follow link order, so no result may depend on them.
uint32_t tw_registry_count(void);
const tw_registered *tw_registry_at(uint32_t index);

/// The type whose name has this hash, or NULL.
const tw_type *tw_type_with_id(uint64_t id);

/// A place without its folders. What stands in a header is registered once by each file that
/// includes it, by paths that may differ.
const char *tw_short_place(const char *place);

/// Fails if two definitions of one kind share a name.
bool tw_definitions_check(tw_failure *failure);

/// The kinds that have a definition, in no fixed order; NULL past the last.
const char *tw_definition_kind_at(uint32_t index);

/// The name of a definition of any kind, or NULL.
const char *tw_definition_name(uint64_t id);

/// The name of the definition of this kind that `name` most likely meant, or NULL if there are
/// none.
const char *tw_definition_nearest(const char *kind, const char *name);

/// Fails if the description of a struct leaves out a field.
bool tw_check_all_listed(const tw_type *type, tw_failure *failure);

/// Fails if descriptions contradict each other, or one leaves out a field.
bool tw_registry_check(tw_failure *failure);
