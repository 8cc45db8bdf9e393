// How the inspector reads a game's entities: it names them, searches them by words, and lists the
// fields of one as rows, made from its components' descriptions, for the entity pane to show.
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

typedef enum tw_row_kind {
    TW_ROW_GROUP,     ///< A component, struct or container, which folds.
    TW_ROW_VALUE,     ///< One value, or the few numbers of a vector or a colour.
    TW_ROW_PAGES,     ///< Stands before the elements of a long container.
    TW_ROW_BEHAVIOUR, ///< A machine or an action.
} tw_row_kind;

typedef struct tw_field_value {
    const char *path; ///< As an edit takes it. NULL if it cannot be set.
    const char *text;
    const tw_type *type; ///< For an array of text, that of a char.
    const void *data;
} tw_field_value;

typedef struct tw_field_row {
    tw_row_kind kind;
    int depth;
    const char *label, *summary;
    uint64_t key; ///< The same for this place in any entity.
    bool is_open, is_empty;
    uint32_t page, page_count;
    float progress;        ///< Of an action, from 0 to 1; below 0 if it has none.
    const tw_color *color; ///< If that is what its values are.
    tw_field_value values[4];
    int value_count;
} tw_field_row;

/// All zeros is empty. The rows last until the next listing, or a change to the game.
typedef struct tw_fields {
    TW_ARRAY(tw_field_row) rows;
    tw_arena texts;
    tw_buffer scratch;
    const tw_game *game; ///< That of the latest listing.
    const char *root;    ///< The path to its entity.
    tw_map choices;      ///< By a row's key: whether a group is open, or which page is shown.
} tw_fields;

void tw_list_fields(tw_fields *fields, const tw_game *game, tw_entity entity);
void tw_fields_free(tw_fields *fields);

/// These two give text that lasts as long as the rows.
#define TW_ROW_TEXT(fields, ...) tw_arena_format(&(fields)->texts, __VA_ARGS__)
const char *tw_fields_text_of(tw_fields *self, const tw_type *type, const void *data);

/// Adds a row for each machine of a live entity, and each part of an action that is under way.
void tw_list_behaviour(tw_fields *fields, tw_entity entity);
