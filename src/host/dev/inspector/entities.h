// Names a game's entities for the inspector, and searches them by words.
#pragma once

#include "sim/paths/paths.h"
#include "sim/reflect/registry.h"

/// Kinds of component, in the order that a person wants to read them.
typedef enum tw_component_group {
    TW_GROUP_GAME,
    TW_GROUP_TRANSFORM,
    TW_GROUP_STOCK,
    TW_GROUP_INTERNAL,
} tw_component_group;

tw_component_group tw_component_group_of(const tw_registered *entry);

typedef struct tw_entity_title {
    char name[sizeof(tw_name) + 1]; ///< The entity's, or else that of its most telling component.
    char handle[24];                ///< Such as "#12v1", which a path takes.
    bool is_named;
} tw_entity_title;

/// The world that an entity is alive in, or NULL.
tw_world *tw_world_with(const tw_game *game, tw_entity entity);

/// `entity` must be alive.
tw_entity_title tw_title_of(const tw_game *game, tw_entity entity);

typedef struct tw_entity_search {
    /// Each must be in an entity's name, a component's or its scene's, or be its handle.
    const char *words;
    uint32_t first, room; ///< Which of the matches to list.
    tw_entity *found;     ///< The caller's, with that much room.

    uint32_t found_count, match_count;
} tw_entity_search;

/// Fills `found` and the counts. It looks at single entities only where a word needs their names or
/// handles.
void tw_search_entities(const tw_game *game, tw_entity_search *search);
