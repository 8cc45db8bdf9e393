// What the files that turn a map into entities share: filling described fields from the properties
// of an object or a layer, and spawning layers and objects.
#pragma once

#include "sim/behaviour/prefabs.h"
#include "sim/physics/tiles/tiles.h"
#include "sim/tiles/versions.h"
#include <tickwork/game/maps.h>

// ---- fields.c ----------------------------------------------------------------------------------

/// How far a property has got.
typedef enum tw_fill_state {
    TW_FILL_WAITING,
    TW_FILL_READ, ///< A prefab has read it, but no entity has it yet.
    TW_FILL_DONE,
} tw_fill_state;

typedef struct tw_pending_fill {
    const tw_property *property;
    bool is_optional; ///< It need not name any field.
    tw_fill_state state;
} tw_pending_fill;

/// The properties of one object or layer, on their way into its entity's fields.
typedef struct tw_filling {
    tw_world *world;
    const char *owner; ///< For messages: `the map "a.tmx", object 3 "door"`.
    tw_pending_fill *fills;
    int count;
    /// The entity of an object, or none if it has none yet. False if the map has no such object.
    bool (*find_object)(const struct tw_filling *filling, uint32_t id, tw_entity *entity);
    /// The entity of that name, or none if there is none yet. Default: `tw_find`.
    tw_entity (*find_named)(const struct tw_filling *filling, const char *name);
    void *user;
} tw_filling;

/// Takes the properties, of which an own one hides an inherited one of the same name. Those that
/// are inherited need not name a field, and nor need a bare name unless `is_strict`.
void tw_filling_start(tw_filling *filling, tw_properties inherited, tw_properties own,
                      bool is_strict);

/// A `tw_given_editor` of a filling, so that what a prefab reads and spawns has the properties in
/// it.
void tw_filling_edit(void *user, const tw_editable *values, int count, bool is_spawning);

/// Gives `entity` all that is still waiting, and logs what fits nowhere.
void tw_filling_finish(tw_filling *filling, tw_entity entity);

// ---- values.c ----------------------------------------------------------------------------------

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

typedef struct tw_setter {
    const tw_filling *filling;
    tw_failure *failure;
    bool is_early; ///< It has met a reference to an entity that is not there yet.
} tw_setter;

/// Moves `slot` along a path such as `size.x` or `targets[1]`, and sets what is there.
bool tw_fill_path(tw_setter *work, tw_field_slot slot, const char *path,
                  const tw_property *property);

// ---- layers.c ----------------------------------------------------------------------------------

/// A layer's drawing number as the value in a `tw_map`, where -1 would be `TW_MISSING`.
static inline uint32_t tw_number_as_index(int number) {
    return (uint32_t)number + 0x80000000u;
}

/// Gives a map's entity the layers of `map`, from any that it has. Puts in `old_numbers`, unless it
/// is NULL, the drawing number that each layer had, by `tw_mix64` of its entity's index.
void tw_fit_layers(tw_world *world, tw_entity entity, const tw_map_data *map, tw_map *old_numbers);

// ---- reconcile.c -------------------------------------------------------------------------------

/// Brings one world up to its maps' files. Returns whether anything has changed.
bool tw_reconcile_world(tw_world *world);

/// Notes which object of `map` it is. `data` may be NULL.
void tw_record_object(tw_map_object *object, const tw_map_data *map, const tw_object_data *data);

// ---- maps.c, objects.c and outlines.c ----------------------------------------------------------

/// As much of `text` as fits, in whole characters.
tw_name tw_name_from_map(const char *text);

/// Adds to the layer of an entity's sprite and its descendants'. Returns whether there is any.
bool tw_raise_sprites(tw_world *world, tw_entity entity, int layers);

/// The convex pieces of the shapes that were drawn on a tile object's tile, in its entity's space
/// and in scratch memory. Any other object has none.
tw_tile_piece *tw_object_pieces(const tw_map_object *object, int *count);

/// `layers` has an entity for each of the map's layers.
void tw_spawn_map_objects(tw_world *world, tw_entity placed_map, const tw_entity *layers);
