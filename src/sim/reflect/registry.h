// Every described type and every definition in the program. Both are registered before `main` and
// only read afterwards, so any thread may use them.
#pragma once

#include <tickwork/ecs.h>

typedef struct tw_registered {
    const tw_type *type; ///< NULL at index 0, which is what an unregistered type has.
    uint64_t id;         ///< The hash of its name.
    tw_hooks hooks;
    const char *hooks_place; ///< The file and line of its `TW_HOOKS`, or NULL.
    /// Masks for a quick search for NaNs, one for each four bytes of a few values in a row: all
    /// bits but the sign where there is a float, and otherwise 0. NULL if the type has no floats.
    const uint32_t *float_words;
    uint32_t float_word_count;
    bool has_more_floats; ///< It may hold floats that the masks miss: doubles, or in containers.
} tw_registered;

/// Indices are those of `tw_type.index_`. They follow link order, so no result may depend on them.
uint32_t tw_registry_count(void);
const tw_registered *tw_registry_at(uint32_t index);

/// The type whose name has this hash, or NULL.
const tw_type *tw_type_with_id(uint64_t id);

/// A "file:line" without its folders, as files may include one header by different paths.
const char *tw_short_place(const char *place);

/// Fails if the description of a struct leaves out a field.
bool tw_check_all_listed(const tw_type *type, tw_failure *failure);

/// Fails if descriptions or definitions contradict each other, or a description leaves out a field.
bool tw_registry_check(tw_failure *failure);

/// Fails if two definitions of one kind share a name.
bool tw_definitions_check(tw_failure *failure);

/// The kinds that have a definition, in no fixed order; NULL past the last.
const char *tw_definition_kind_at(uint32_t index);

/// The name of a definition of any kind, or NULL.
const char *tw_definition_name(uint64_t id);

/// The name of this kind's definition that `name` most likely meant, or NULL if there are none.
const char *tw_definition_nearest(const char *kind, const char *name);
