// Finding a game's entities by words.
#pragma once

#include "sim/game/internal.h"
#include "sim/reflect/registry.h"

/// Kinds of component, in the order that a person wants to read them.
typedef enum tw_interest {
    TW_OF_THE_GAME,
    TW_PLACE,
    TW_STOCK,
    TW_BOOKKEEPING,
} tw_interest;

tw_interest tw_interest_of(const tw_registered *entry);

typedef struct tw_entity_title {
    char name[sizeof(tw_name) + 1]; ///< Or else its most telling component's.
    char handle[24];                ///< As a path takes it.
    bool is_named;
} tw_entity_title;

/// The world that an entity is alive in, or NULL.
tw_world *tw_world_with(const tw_game *game, tw_entity entity);

/// `entity` must be alive.
tw_entity_title tw_title_of(const tw_game *game, tw_entity entity);

/// "game", a scene's name, or "scene".
const char *tw_title_of_scene(const tw_scene *scene);

typedef struct tw_entity_search {
    const char
        *words; ///< Each must be in its name, a component's or its scene's, or be its handle.
    uint32_t first, room; ///< Which of the matches to list.
    tw_entity *found;

    uint32_t found_count, match_count;
} tw_entity_search;

/// It looks at single entities only where a word needs their names or handles.
void tw_search_entities(const tw_game *game, tw_entity_search *search);
