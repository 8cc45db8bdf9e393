/// A map in a world is an entity with a child for each layer, and theirs for a group's. A layer
/// holds only the cells that have been changed, so a map's size costs the state nothing.
///
///     tw_entity ground = tw_find_layer(world, level, "Ground");
///     tw_set_cell(world, ground, tw_cell_at(world, ground, blast), 0);
///
/// Points and rectangles are in world space, without parallax. An entity that is not what a
/// function needs is logged once, and gives zeros.
#pragma once

#include <tickwork/ecs/containers.h>
#include <tickwork/tiles/maps.h>

TW_BEGIN_C

typedef struct tw_map_record_ {
    uint64_t digest;
    tw_cell size;
    tw_vec2 pitch, first_center;
    tw_block_ layers;
} tw_map_record_;

/// On the entity that `tw_spawn_map` returns, which also has a `tw_transform`.
typedef struct tw_placed_map {
    tw_tilemap_id map;
    uint64_t digest_;
    int base_layer_;
    bool skips_objects_, skips_background_, ignores_parallax_;
    bool are_objects_removed_;
    tw_map_record_ record_;
} tw_placed_map;
TW_DECLARE_(tw_placed_map);

typedef struct tw_cell_edits_ {
    tw_block_ block_;
} tw_cell_edits_;

/// On each layer's entity, with a `tw_name`, a `tw_layer_look`, a `tw_transform` that starts at the
/// layer's offset, and a `tw_tile_grid` if it has a tile that collides.
typedef struct tw_map_layer {
    tw_tilemap_id map;
    uint32_t key_;
    tw_cell_edits_ edits_;
    int edited_[4];
    tw_sparse_ cells_, legend_;
} tw_map_layer;
TW_DECLARE_(tw_map_layer);

/// The first layer of that name. If there is none, it logs the nearest name once and gives none.
tw_entity tw_find_layer(const tw_world *world, tw_entity map, const char *name);

/// What the file says of a layer, or NULL. It lasts until the end of the step or picture.
const tw_layer_data *tw_layer_data_of(const tw_world *world, tw_entity layer);

// ---- Places: each takes a map or one of its layers ---------------------------------------------

/// The rectangle around the map's grid; or if it is infinite, around the cells that have been
/// filled. It suits `tw_follow.bounds`.
tw_rect tw_map_bounds(const tw_world *world, tw_entity map_or_layer);

tw_cell tw_cell_at(const tw_world *world, tw_entity map_or_layer, tw_vec2 point);
tw_vec2 tw_cell_center(const tw_world *world, tw_entity map_or_layer, tw_cell cell);

// ---- Cells of a tile layer ---------------------------------------------------------------------

/// 0 outside the map.
tw_gid tw_get_cell(const tw_world *world, tw_entity layer, tw_cell cell);

/// A gid of 0 empties the cell. The cell keeps its tile if a later version of the map gives that
/// another gid. Queries and movers see a change at once, and bodies in the next
/// physics step. Setting a cell outside a finite map is skipped and logged once; filling keeps to
/// the part that is inside.
void tw_set_cell(tw_world *world, tw_entity layer, tw_cell cell, tw_gid gid);
void tw_fill_cells(tw_world *world, tw_entity layer, tw_cell_rect cells, tw_gid gid);

/// Forgets every change to the layer's cells.
void tw_reset_cells(tw_world *world, tw_entity layer);

// ---- Finding tiles -----------------------------------------------------------------------------

typedef struct tw_found_tile {
    tw_entity layer;
    tw_cell cell;
    tw_gid gid;             ///< 0 if none was found.
    const char *class_name; ///< Never NULL. It and the properties last for the step or picture.
    tw_properties properties;
} tw_found_tile;

/// In scratch memory, until the step or the picture ends.
typedef struct tw_found_tiles {
    tw_found_tile *items;
    int count;
} tw_found_tiles;

// Given a map, these look in all of its tile layers, hidden ones too.

/// The tile in the cell at `point`, in the frontmost layer that has one there.
tw_found_tile tw_tile_under(const tw_world *world, tw_entity map_or_layer, tw_vec2 point);

/// The tiles of a class, or of any for NULL, that overlap or touch `area`: by their collision
/// shapes, solid or not, or by their cells if they have none. Back layers come first.
///
///     if (tw_tiles_touching(world, level, hero_box, "Spikes").count > 0)
tw_found_tiles tw_tiles_touching(const tw_world *world, tw_entity map_or_layer, tw_rect area,
                                 const char *class_name);

TW_END_C
