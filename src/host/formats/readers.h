// The parts that file_host.c makes a `tw_host` of: the search for an asset's file, and the readers
// of sprite sheets and maps. Each reader returns NULL on failure, which names the file and
// the cause.
#pragma once

#include "host/formats/decoder.h"
#include "host/os/folders.h"
#include <tickwork/assets.h>
#include <tickwork/formats.h>
#include <tickwork/tiles/map_data.h>

/// The folders to search, in order. Each ends with a slash. Free them with `tw_paths_free`.
tw_paths tw_asset_folders_make(const tw_file_host_desc *desc);

/// The path of the asset `name`, in any letter case, for the caller to free; or NULL and why.
char *tw_asset_folders_find(const tw_paths *folders, const char *name, tw_failure *failure);

/// The JSON that Aseprite's "Export Sprite Sheet" writes, as a hash or as an array.
tw_sheet_data *tw_aseprite_load(tw_loader *loader, const char *name, tw_failure *failure);

// Each limit is for a map together with its tilesets, templates and project.
enum {
    TW_MAX_TILED_BYTES = 64 << 20,
    TW_MAX_TILED_ELEMENTS = 1000000, ///< Cells are not counted.
    TW_MAX_TILED_DEPTH = 64,
    TW_MAX_TILED_CELLS = 1 << 26,    ///< In all layers, empty cells included.
    TW_MAX_TILED_MEMORY = 200 << 20, ///< For the files, their trees and the map.
};

/// A finished map, for `tw_map_data_destroy`, from Tiled's TMX or JSON and the files that it names.
/// Each file's syntax is told from its contents.
tw_map_data *tw_tiled_read(tw_loader *loader, const char *name, tw_failure *failure);

extern const tw_decoder tw_png_decoder, tw_font_decoder, tw_tiled_decoder, tw_aseprite_decoder,
    tw_accents_decoder;
