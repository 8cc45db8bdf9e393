/// What a description holds, for code that works on any type. To describe one, see describe.h.
#pragma once

#include <tickwork/base.h>

TW_BEGIN_C

typedef struct tw_world tw_world;
typedef struct tw_type tw_type;

typedef enum tw_kind {
    TW_KIND_BOOL,
    TW_KIND_INT,      ///< Signed, of 1, 2, 4 or 8 bytes.
    TW_KIND_UNSIGNED, ///< Of 1, 2, 4 or 8 bytes.
    TW_KIND_FLOAT,    ///< Of 4 or 8 bytes.
    TW_KIND_CHAR,     ///< An array of these is shown as text.
    TW_KIND_ENUM,
    TW_KIND_ENTITY,
    TW_KIND_ID, ///< The 64-bit hash of a name.
    TW_KIND_STRUCT,
    // The containers.
    TW_KIND_LIST,
    TW_KIND_GRID,
    TW_KIND_MAP, ///< Its elements are structs of a key and a value.
    TW_KIND_STRING,
    TW_KIND_ANY,
} tw_kind;

typedef struct tw_field {
    const char *name;
    const tw_type *type; ///< Of one element, if this is an array.
    uint32_t offset;
    uint32_t size; ///< Of the whole field.
    bool is_array;
} tw_field;

typedef struct tw_enum_value {
    const char *name;
    int value;
} tw_enum_value;

struct tw_type {
    const char *name;
    const char *place; ///< The file and line of its description.
    tw_kind kind;
    uint32_t size; ///< 0 for a tag.
    uint32_t alignment;
    bool is_component;
    bool is_cosmetic;
    const void *defaults; ///< NULL for all zeros.
    const tw_field *fields;
    int field_count;
    const tw_enum_value *values;
    int value_count;
    const tw_type *element; ///< Of a list, grid, map or string.
    /// Given a value whose bytes are all 1, returns one in which padding is zero and a field that
    /// is left off the list is not; or NULL if the compiler cannot tell.
    const void *(*show_fields_)(void *ones);
    bool has_containers_;
    uint32_t index_; ///< Set on registering. It depends on link order, so nothing is sorted by it.
    const char *definition_kind_; ///< Of the id of a `TW_DEFINITION`; otherwise NULL.
};

/// A value of a described type, as `TW` makes it. It points at the caller's data.
typedef struct tw_value {
    const tw_type *type;
    const void *data; ///< NULL for the type's defaults.
} tw_value;

/// A step runs the phases in this order, and then removes the flagged entities.
typedef enum tw_phase {
    TW_PHASE_UPDATE,
    TW_PHASE_AFTER_PHYSICS,
    TW_PHASE_FINISH,
} tw_phase;

/// What a component needs, and what it does by itself; see `TW_HOOKS`.
typedef struct tw_hooks {
    /// Runs before `tw_spawn` or `tw_add` returns, once all of that call's components are in place.
    void (*added)(tw_world *world, tw_entity entity);
    /// Runs once, while this and the entity's other components can still be read.
    void (*removing)(tw_world *world, tw_entity entity);

    /// Components that its entity must also have. Queries for this one skip an entity that lacks
    /// any, and one warning names it, unless it has the tag `tw_incomplete`.
    const tw_type *needs[4];

    /// It holds indices or counts that code trusts, so a walk may read it but not set it.
    bool is_private;
    /// Runs once a slot has been read, whose file may hold anything. It may mend this component and
    /// no other. If it returns false, the slot is refused as damaged.
    bool (*check_loaded)(tw_world *world, tw_entity entity);
    /// `check_loaded` can build it anew from other components. So if its fields are not those that
    /// the slot was saved with, it is given its defaults, and not some of each. Replays do not
    /// hash it.
    bool is_derived;

    /// A system that runs in each world that has this component, with no list to join. It comes
    /// after the world's listed systems of that phase: lowest `order` first, and then by name.
    void (*update)(tw_world *world);
    tw_phase phase;
    int order;
    /// The same for a draw system, which comes before the listed ones.
    void (*draw)(const tw_world *world);
} tw_hooks;

/// Makes a type known, as the describing macros do before `main`. Code that builds types at run
/// time must call this before it makes a game or starts a thread, and keep `type` for good.
void tw_type_register(tw_type *type);

/// The registered type of this name, or NULL.
const tw_type *tw_type_find(const char *name);

void tw_hooks_register_(tw_type *type, const tw_hooks *hooks, const char *place);

TW_END_C
