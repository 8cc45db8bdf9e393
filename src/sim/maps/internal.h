// Filling described fields from the properties that a map gives an object or a layer.
#pragma once

#include "sim/behaviour/prefabs.h"
#include "sim/physics/tiles/tiles.h"
#include <tickwork/game/maps.h>

typedef struct tw_filling tw_filling;

/// How far a property has got.
typedef enum tw_fill_state {
    TW_FILL_WAITING,
    TW_FILL_READ, ///< A prefab has read it, but no entity has it yet.
    TW_FILL_DONE,
} tw_fill_state;

typedef struct tw_wanted_fill {
    const tw_property *property;
    bool is_optional; ///< It need not name any field.
    tw_fill_state state;
} tw_wanted_fill;

struct tw_filling {
    tw_world *world;
    const char *owner; ///< For messages: `the map "a.tmx", object 3 "door"`.
    tw_wanted_fill *fills;
    int count;
    /// The entity of an object, or none if it has none yet. False if the map has no such object.
    bool (*find_object)(const tw_filling *filling, uint32_t id, tw_entity *entity);
    /// The entity of that name, or none if there is none yet. Default: `tw_find`.
    tw_entity (*find_named)(const tw_filling *filling, const char *name);
    void *user;
};

/// Takes the properties, of which an own one hides an inherited one of the same name. Those that
/// are inherited need not name a field, and nor need a bare name unless `is_strict`.
void tw_filling_start(tw_filling *filling, tw_properties inherited, tw_properties own,
                      bool is_strict);

/// For a prefab's `given`, so that what it reads and spawns already has the properties in it.
tw_given_editor tw_filling_editor(tw_filling *filling);

/// Gives `entity` all that is still waiting, and logs what fits nowhere.
void tw_filling_finish(tw_filling *filling, tw_entity entity);

// ---- map_values.c ------------------------------------------------------------------------------

/// A value, or an array of them, inside a component.
typedef struct tw_field_slot {
    const tw_type *type;
    uint32_t array_length; ///< 0 if it is not an array.
    void *data;
} tw_field_slot;

/// The field of a struct that has the `length` bytes of `name`, or NULL. Private ones have no name.
const tw_field *tw_settable_field(const tw_type *type, const char *name, size_t length);

/// Whether it is an inherited colour, file or object that is blank, and so leaves its field alone.
bool tw_is_left_unset(const tw_property *property);

/// Moves `slot` along a path such as `size.x` or `targets[1]`, and sets what is there. Sets
/// `is_early` if it refers to an entity that is not there yet.
bool tw_fill_path(const tw_filling *filling, tw_field_slot slot, const char *path,
                  const tw_property *property, bool *is_early, tw_failure *failure);

// ---- maps.c, map_objects.c and map_outlines.c --------------------------------------------------

/// As much of `text` as fits, in whole characters.
tw_name tw_name_from_map(const char *text);

/// Adds to the layer of an entity's sprite and its descendants'. Returns whether there is any.
bool tw_raise_sprites(tw_world *world, tw_entity entity, int layers);

/// The convex pieces of the shapes that were drawn on a tile object's tile, in its entity's space
/// and in scratch memory. Any other object has none.
tw_tile_piece *tw_object_pieces(const tw_map_object *object, int *count);

/// `layers` has an entity for each of the map's layers.
void tw_spawn_map_objects(tw_world *world, tw_entity placed_map, const tw_entity *layers);
