// The private half of a loaded map: its memory, its cells, and what is worked out once at loading
// so that drawing, collision and reloading need not read the whole map. None of it is state.
#pragma once

#include "base/arena.h"
#include "base/map.h"
#include "base/memory.h"
#include "sim/physics/geometry/tree.h"
#include "sim/physics/tiles/tiles.h"
#include "sim/reflect/sparse.h"
#include "sim/tiles/layout.h"

enum {
    TW_CHUNK_SIDE = 16,
    TW_CHUNK_CELLS = TW_CHUNK_SIDE * TW_CHUNK_SIDE,
    TW_LAYER_LANDMARKS = 8,
};

typedef struct tw_cell_chunk {
    tw_cell place; ///< In chunks.
    tw_gid gids[TW_CHUNK_CELLS];
} tw_cell_chunk;

/// The cells that a file gives a layer. Only chunks that hold something exist.
struct tw_map_cells {
    tw_map_data *map;
    tw_map index; ///< From `tw_hash_cell` of a chunk's place to its index in `chunks`.
    TW_ARRAY(tw_cell_chunk *) chunks;
    tw_cell_range filled; ///< Around the cells that are not empty.
};

/// An object, and the index of its layer.
typedef struct tw_placed_object {
    const tw_object_data *object;
    int layer;
} tw_placed_object;

/// What a layer's or a tile's `solid` property says.
typedef enum tw_solidity {
    TW_SOLID_BY_TILE,
    TW_ALL_SOLID,
    TW_NONE_SOLID,
} tw_solidity;

/// A cell by which a later version of the map can tell how far its contents have moved.
typedef struct tw_landmark {
    tw_cell cell;
    uint32_t tile; ///< As `tw_tile_signature` gives it; 0 if this is no landmark.
} tw_landmark;

/// A layer's key is its id in the file; or if it has none, this bit and its index.
#define TW_KEY_BY_INDEX 0x80000000u

typedef struct tw_layer_info {
    uint32_t key;      ///< How a `tw_map_layer` names it in this version of the file.
    uint64_t path;     ///< The hash of its name and its groups'.
    uint64_t contents; ///< The hash of its cells, objects or image; 0 if it has none.
    tw_landmark landmarks[TW_LAYER_LANDMARKS];
    int place;       ///< In drawing order, from 0 for the layer that a game's sprites share.
    tw_bounds reach; ///< Around its tiles' pictures, from their nodes.
    tw_solidity solidity;
    bool is_one_way;
    bool collides;   ///< Some cell that the file gives it blocks.
    tw_tree scenery; ///< Its items are the indices of the objects that are drawn with no entity.
    tw_tree_node *scenery_nodes;
} tw_layer_info;

typedef struct tw_tile_info {
    const tw_tile_data *data;
    const tw_tile_piece *pieces; ///< Its collision shapes, in fractions of its picture.
    int piece_count;
    tw_solidity solidity; ///< If it is all solid and has no pieces, it fills its cell.
    bool is_one_way;
} tw_tile_info;

typedef struct tw_tileset_info {
    uint64_t name;
    uint32_t sheet;         ///< The hash of its image's name; 0 for a collection.
    uint32_t twin;          ///< How many before it have the same name and sheet.
    uint32_t columns, size; ///< In tiles, or 0 if the file does not say.
    uint32_t classed_count; ///< How many of its tiles have a class.
} tw_tileset_info;

/// All the tiles of one tileset that have the same class.
typedef struct tw_tile_group {
    uint32_t lowest_id;
    uint32_t pattern; ///< The hash of their ids, counted from the lowest.
} tw_tile_group;

typedef struct tw_map_store {
    tw_arena arena;
    size_t bytes;
    TW_ARRAY(tw_map_cells *) cells;
    tw_map tile_index, object_index; ///< From `tw_mix64` of a gid or id, into the two below.
    TW_ARRAY(tw_tile_info) tiles;
    TW_ARRAY(tw_placed_object) objects;
    bool is_finished;

    tw_node_grid grid;
    tw_layer_info *layers;
    tw_map layer_index;                   ///< From `tw_mix64` of a layer's key.
    tw_bounds picture_reach, shape_reach; ///< Of any tile, however it is flipped, from its node.
    uint64_t layers_digest;               ///< Of all that layers' entities start from.
    uint64_t shapes_digest;               ///< Of all but the cells that collision depends on.

    // What a later version of the map is matched by.
    tw_tileset_info *tilesets;
    TW_ARRAY(tw_tile_group) groups;
    tw_map tile_lookup, object_lookup;
    uint32_t tiles_digest; ///< Of all that a `tw_tile_ref` depends on. Never 0.
    uint64_t digest;       ///< Of all that the state must be reconciled with. Never 0.
} tw_map_store;

static inline bool tw_cell_is_in_range(tw_cell cell) {
    return tw_cell_range_contains(TW_ALL_CELLS, cell);
}

/// The gids of the chunk at `place`, by rows, or NULL if it is empty or `cells` is NULL.
const tw_gid *tw_map_cells_chunk(const tw_map_cells *cells, tw_cell place);

/// The gid of tile `id` in the tileset of that index. It is 0 if the next tileset has that gid,
/// as when a tileset has grown since the map was saved.
tw_gid tw_gid_in_tileset(const tw_map_data *map, int tileset, uint64_t id);

/// How many columns and rows of tiles fit in a sheet of `size` pixels.
tw_cell tw_tiles_in_sheet(const tw_tileset_data *tileset, tw_vec2 size);

/// NULL if the tileset says nothing of the tile.
const tw_tile_info *tw_map_tile_info(const tw_map_data *map, tw_gid gid);

/// Whether an object is only a picture, which its layer draws with no entity.
bool tw_object_is_scenery(const tw_map_data *map, const tw_object_data *object);

// ---- map_index.c -------------------------------------------------------------------------------

/// Fills the store's layers, object lookup and digests. Call `tw_index_tiles` first.
void tw_index_map(tw_map_data *map);

uint64_t tw_digest_properties(tw_properties properties);

/// The hash of what tells an object from others, but for its id.
uint32_t tw_object_signature(const tw_object_data *object);

/// The only object with that signature, or with that name; or NULL.
const tw_object_data *tw_map_object_like(const tw_map_data *map, uint32_t signature);
const tw_object_data *tw_map_object_named(const tw_map_data *map, uint32_t short_hash);

/// Half of the hash of `text`, which is 0 only for "".
uint32_t tw_short_hash(const char *text);

// ---- tile_refs.c -------------------------------------------------------------------------------

/// Fills the store's tilesets, groups and tile lookup.
void tw_index_tiles(tw_map_data *map);

/// A hash of the tile that does not depend on any other tileset. Never 0.
uint32_t tw_tile_signature(const tw_map_data *map, tw_gid gid);

typedef struct tw_tile_match {
    tw_gid gid; ///< With the reference's flips; or 0.
    /// NULL if it is surely the same tile, and otherwise what became of it: `tile 2 "Chest" of the
    /// tileset "things", which the map does not have`. In scratch memory.
    const char *doubt;
} tw_tile_match;

/// Finds in `map` the tile that `ref` was made from, perhaps in another version of it.
tw_tile_match tw_match_tile(const tw_map_data *map, const tw_tile_ref *ref);

// ---- tile_shapes.c -----------------------------------------------------------------------------

/// Fills `info` from `info->data`, and widens the store's `shape_reach`. Fails if a shape has too
/// many corners, or reaches too far.
bool tw_prepare_tile(tw_map_data *map, const tw_tileset_data *tileset, tw_tile_info *info,
                     tw_failure *failure);

/// The collision shapes that a tile has in a layer. One with none of its own has its cell's.
typedef struct tw_cell_shapes {
    const tw_map_data *map;
    const tw_tile_info *info; ///< NULL if it fills its cell.
    tw_tile_place place;
    int count;
    bool blocks, is_one_way;
} tw_cell_shapes;

bool tw_tile_blocks(const tw_map_data *map, const tw_layer_info *layer, tw_gid gid);
tw_cell_shapes tw_cell_shapes_of(const tw_map_data *map, const tw_layer_info *layer, tw_gid gid);

/// Clockwise, in pixels from the cell's node.
tw_tile_piece tw_cell_shape(const tw_cell_shapes *shapes, int index);

// ---- polygons.c --------------------------------------------------------------------------------

typedef TW_ARRAY(tw_tile_piece) tw_piece_list;

/// Adds convex, clockwise pieces that cover a polygon, which may be concave and go either way. One
/// that crosses itself is covered only in part. `corners` is overwritten.
void tw_split_polygon(tw_vec2 *corners, int count, bool is_one_way, tw_piece_list *pieces);

/// Adds the part of `piece` that is between {0, 0} and `size`, in fractions of that size. Returns
/// false if there was no room for it.
bool tw_clip_piece(const tw_tile_piece *piece, tw_vec2 size, tw_tile_pieces *pieces);
