/// Maps as assets: from Tiled's files, or declared in code.
#pragma once

#include <tickwork/assets/loading.h>
#include <tickwork/physics/tiles.h>
#include <tickwork/tiles/map_data.h>

TW_BEGIN_C

/// The id of the map `name`: a `TW_TILEMAP`, or a TMX or JSON file in the game's assets, which is
/// read when it is first needed. Needs a running game. NULL or "" is a mistake, and gives none.
tw_tilemap_id tw_tilemap(const char *name);

/// Loads the map if it has to, and lasts until the end of the step or picture. NULL for the zero
/// id, and for a map that fails, which logs why once.
const tw_map_data *tw_map_data_of(tw_tilemap_id map);

/// The first tile of that class. If there is none, it logs the nearest class once and gives 0.
tw_gid tw_gid_of_class(tw_tilemap_id map, const char *class_name);

/// For `tw_asset_load`, whose data is then a `tw_map_data`.
extern const tw_asset_type tw_map_asset_type;

// ---- Keeping a tile ----------------------------------------------------------------------------

/// Adding a tile or a tileset renumbers a map's gids. A component that holds a tile, as a player's
/// hand does, holds one of these instead, which finds it again in a later version of the map.
typedef struct tw_tile_ref {
    tw_tilemap_id map;
    uint64_t tileset_, class_;
    tw_gid gid_;
    uint32_t digest_, id_, sheet_, picture_, columns_, twin_;
    uint32_t class_offset_, class_pattern_, classed_count_;
    bool is_in_sheet_;
} tw_tile_ref;
TW_DECLARE_(tw_tile_ref);

tw_tile_ref tw_tile_ref_of(tw_tilemap_id map, tw_gid gid);

/// The tile's gid in the map as it is, with its flips. If it is gone, this logs it once and gives
/// 0.
tw_gid tw_gid_of_ref(tw_tile_ref tile);

// ---- Maps in code ------------------------------------------------------------------------------

typedef struct tw_tile_desc {
    tw_gid gid;
    tw_tile shape; ///< One of the stock shapes, such as `TW_TILE_SOLID`. Default: none.
    const char *class_name;
    int frame_count;     ///< Above 1, it is animated through this many tiles, from itself on.
    float frame_seconds; ///< To the nearest thousandth, up to an hour. Default: 0.1.
} tw_tile_desc;

/// A map with empty layers and one sheet, whose first tile has the gid 1.
typedef struct tw_map_desc {
    tw_map_layout layout; ///< Cells default to 16x16. With no width or height it is infinite.
    const char *image;
    int tile_width, tile_height; ///< Default: the cell's.
    int margin, spacing;
    const char *layers[16]; ///< Their names, from the back. Default: one, "Tiles".
    tw_tile_desc tiles[64];
    /// Optional. It may change anything before the map is finished, and must always do the same.
    void (*build)(tw_map_data *map);
} tw_map_desc;

/// Declares a map by name, in any file. Fill its layers with `tw_set_cell`.
///
///     TW_TILEMAP(Cave, .image = "rock.png", .tiles = {{1, .shape = TW_TILE_SOLID}});
#define TW_TILEMAP(name, ...) TW_NAME_("map", tw_map_desc, name, __VA_ARGS__)

// ---- Grids -------------------------------------------------------------------------------------
//
// These are in a map's own pixels, as Tiled shows it. For a map in a world, see layers.h. The
// layout must be one that `tw_map_data_finish` accepts.

/// The cell whose rectangle, diamond or hexagon holds `point`; and the middle of a cell.
tw_cell tw_layout_cell_at(const tw_map_layout *layout, tw_vec2 point);
tw_vec2 tw_layout_center(const tw_map_layout *layout, tw_cell cell);

/// The smallest rectangle around a block of cells; all zeros if the block is empty.
tw_rect tw_layout_bounds(const tw_map_layout *layout, tw_cell_rect cells);

TW_END_C
