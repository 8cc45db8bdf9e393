// Tiled's maps, as TMX or JSON, with the tilesets and templates that they name.
#pragma once

#include <tickwork/assets/loading.h>
#include <tickwork/tiles/map_data.h>

// Each limit is for a map together with its tilesets, templates and project.
enum {
    TW_MAX_TILED_BYTES = 64 << 20,
    TW_MAX_TILED_ELEMENTS = 1000000, ///< Cells are not counted.
    TW_MAX_TILED_DEPTH = 64,
    TW_MAX_TILED_CELLS = 1 << 26,    ///< In all layers, empty cells included.
    TW_MAX_TILED_MEMORY = 200 << 20, ///< For the files, their trees and the map.
};

/// Returns a finished map, to be freed with `tw_map_data_destroy`, or NULL and why not. Each file's
/// syntax is told from its contents.
tw_map_data *tw_tiled_read(tw_loader *loader, const char *name, tw_failure *failure);
