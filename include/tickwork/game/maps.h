/// Putting a map in a world: its layers draw and collide, and its objects become entities.
///
///     tw_entity level = tw_spawn_map(world, tw_tilemap("level1.tmx"));
///
/// An object's class names a prefab, and its properties fill fields; see docs/maps.md.
#pragma once

#include <tickwork/draw/maps.h>
#include <tickwork/game/prefabs.h>
#include <tickwork/tiles.h>

TW_BEGIN_C

typedef struct tw_map_options {
    tw_vec2 position; ///< Of the map's origin in the world.
    /// The drawing layer of the first object layer to have an object with a class. The map's other
    /// layers count down and up from it by `TW_MAP_LAYER_STEP`. With no such layer, all are below.
    int layer;
    bool skips_objects;    ///< None is spawned or drawn.
    bool skips_background; ///< The map's background colour is not drawn.
    bool ignores_parallax; ///< Every layer moves with the world.
} tw_map_options;

#define TW_MAP_LAYER_STEP 10

/// `tw_spawn_map(world, map)`, then any fields of `tw_map_options`. Returns an entity with a
/// `tw_placed_map`, whose removal removes the layers and objects too. A map that cannot be loaded
/// logs why, and has no layers.
#define tw_spawn_map(...) TW_SPAWN_MAP_(__VA_ARGS__, )
tw_entity tw_spawn_map_with(tw_world *world, tw_tilemap_id map, tw_map_options options);

typedef struct tw_object_record_ {
    uint64_t digest;
    uint32_t name, class_name, whole;
    bool is_gone;
    tw_tile_ref tile;
} tw_object_record_;

/// On each entity that an object became, and among what its prefab is given. The entity has no
/// parent. It starts at the middle of the object, or at the position of a point, a polygon or a
/// polyline. Drop this component for it to outlive the map.
typedef struct tw_map_object {
    tw_tilemap_id map;
    tw_entity placed_map, layer;
    uint32_t id;
    tw_object_shape shape;
    tw_vec2 size;
    tw_vec2 start; ///< Where it was spawned.
    float angle;   ///< And how it was turned.
    tw_gid gid;    ///< Of a tile object.
    tw_path_ points_;
    tw_object_record_ record_;
} tw_map_object;
TW_DECLARE_(tw_map_object);

// Each of these takes NULL as an object with nothing in it, so that a prefab can pass what
// `tw_get` found. Pointers last until the end of the step or picture.

/// Its outline, for a collider on its entity. A tile is the shape that was drawn on it, or if that
/// is concave or there are several, has up to eight corners around them. A tile with none or a text
/// is a box, an ellipse that is not a circle has eight corners, a polyline is a chain, a polygon
/// that is concave or has more than eight corners is a loop, and a point or an empty rectangle is a
/// circle one pixel across.
tw_shape tw_object_outline(const tw_map_object *object);

/// The corners of a polygon or polyline, in the world, as it was spawned. Other shapes have none.
const tw_vec2 *tw_object_points(const tw_map_object *object, int *count);

/// The length of a polyline or the way round a polygon, and the point `distance` along it. Past its
/// end a polygon goes round again and a polyline comes back, so a platform needs only
/// `speed * time`. With no points, it is `start`.
float tw_object_length(const tw_map_object *object);
tw_vec2 tw_object_point_along(const tw_map_object *object, float distance);

/// What the file says of it, such as its text and all of its properties. NULL if a later
/// version of the map does not have it.
const tw_object_data *tw_object_data_of(const tw_map_object *object);

#define TW_SPAWN_MAP_(world, map, ...) \
    tw_spawn_map_with(world, map, (tw_map_options){.layer = 0, __VA_ARGS__})

TW_END_C
