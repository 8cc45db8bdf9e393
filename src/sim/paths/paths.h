// Finding a value in a game by names, such as `player.Bag.items[2].weight`, and reading the values
// that a person writes for one. docs/walks.md gives the grammar. A game must be this thread's.
#pragma once

#include "base/scan.h"
#include "sim/game/scenes.h"

/// A value of any kind but text, a struct or a container, at its widest.
typedef union tw_scalar {
    int64_t whole;    ///< Also an enum.
    uint64_t natural; ///< Also a bool, a char or an id.
    double real;
    tw_entity entity;
} tw_scalar;

/// Where a path leads.
typedef struct tw_place {
    const tw_type *type;   ///< Of one element, if this is an array.
    uint32_t array_length; ///< 0 if it is not an array.
    void *data;            ///< NULL if it is computed or absent.
    bool is_computed;      ///< As a count is. Its value is in `computed`.
    tw_scalar computed;
    const char *machine; ///< Whose state this is, if it is one.

    tw_world *world;
    tw_entity entity;
    const tw_type *component;
    char root[sizeof(tw_name) + 1]; ///< The name of the entity that the path starts from, or "".

    bool is_absent; ///< The path makes sense, but leads to nothing in this state.
    tw_failure why_absent;
} tw_place;

/// Reads a path to a scalar or text. Fails if no state has it; with no game, only checks that.
bool tw_path_find(const tw_game *game, const char **at, tw_place *place, tw_failure *failure);

/// The worlds in which names are looked up, in order: the subscenes from the top, the scene, and
/// the game's own. NULL past the last.
tw_world *tw_world_in_reach(const tw_game *game, int index);

/// The first entity of this name in those worlds, or none. A name such as "#12v1", which dumps give
/// an entity that has none, is that handle in any world.
tw_entity tw_find_in_reach(const tw_game *game, const char *name);

/// "game", a scene's name, or "scene".
const char *tw_name_of_scene(const tw_scene *scene);

// Each of these fails with the nearest name.
const tw_type *tw_component_named(const char *name, tw_failure *failure);
bool tw_check_definition(const char *kind, const char *name, tw_failure *failure);

static inline bool tw_place_is_text(const tw_place *place) {
    return place->type->kind == (place->array_length ? TW_KIND_CHAR : TW_KIND_STRING);
}

/// Whether it stands for no entity or no id.
static inline bool tw_token_is_none(const tw_token *token) {
    return !token->is_quoted && tw_same_letters(token->text, "none");
}

/// Reads `token` as a scalar of this type. An entity is given by name, and is none if there is no
/// such entity or no game.
bool tw_read_literal(const tw_game *game, const tw_type *type, const tw_token *token,
                     tw_scalar *value, tw_failure *failure);

/// A scalar as a person reads it: a float to six digits, an entity by its handle, and an id with no
/// known name in hexadecimal. The text may be in `scratch`, which it overwrites.
const char *tw_literal_text(const tw_game *game, const tw_type *type, tw_scalar value,
                            tw_buffer *scratch);

/// Appends `text` in quotes, so that it is read back as it was.
void tw_print_quoted(tw_buffer *out, const char *text);

tw_scalar tw_scalar_load(const tw_type *type, const void *data);

/// Writes nothing, and returns false, if the value does not fit.
bool tw_scalar_store(const tw_type *type, tw_scalar value, void *data);
