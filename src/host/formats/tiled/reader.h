// What a map's elements mean. Each function leaves a failure in the element's `tw_tiled_load`.
#pragma once

#include "base/map.h"
#include "base/memory.h"
#include "host/formats/tiled/tree.h"
#include <zstd.h>

enum {
    TW_MAX_TILE_ID = 0x0fffffff
};

typedef struct tw_tiled_template {
    tw_object_data object; ///< Its gid counts from 0 in its own tileset, and has its flips.
    const char *tileset;   ///< That tileset's file, or NULL if it has no tile.
    int element_count;
} tw_tiled_template;

typedef struct tw_tiled_reader {
    tw_tiled_load load;
    TW_ARRAY(tw_tileset_data) tilesets;
    TW_ARRAY(tw_layer_data) layers;
    TW_ARRAY(tw_tiled_template) templates;
    tw_map template_indices, first_gids; ///< By the hash of a file's name.
    TW_ARRAY(const tw_tile_data *) tiles;
    tw_map tile_indices; ///< By `tw_mix64` of a gid.
    ZSTD_DCtx *zstd;     ///< Shared by all chunks, as it is slow to make.
} tw_tiled_reader;

/// Those of `owner`, in place of any of the same name among `inherited`.
tw_properties tw_tiled_properties(const tw_element *owner, tw_properties inherited);

/// `own`, and after them those of `others` whose names they lack, marked as inherited.
tw_properties tw_tiled_inherit(const tw_element *owner, tw_properties own, tw_properties others);

/// Those of `owner`, with its class's defaults. `use` is what it is, as a project's "useAs" says.
tw_properties tw_tiled_classed_properties(const tw_element *owner, const char *class_name,
                                          const char *use);

/// Reads the project that is beside or above a map, if there is one. Close it either way.
void tw_tiled_open_project(const tw_element *map);
void tw_tiled_close_project(tw_tiled_load *load);

/// The members of one of the project's classes, with their defaults; or none. `name` may be NULL.
tw_properties tw_tiled_class_members(const tw_element *user, const char *name, const char *use);

/// The name of a value of one of its enums, or of flags, their names with commas between; or NULL.
const char *tw_tiled_enum_names(const tw_element *user, const char *name, int64_t value);

/// What the tilesets that have been read say of a tile, or NULL.
const tw_tile_data *tw_tiled_tile(const tw_tiled_reader *reader, tw_gid gid);

/// The image of a tileset, a tile or an image layer.
tw_map_image tw_tiled_image(const tw_element *owner);

/// Of an object or a tile, which Tiled calls its type in all versions but 1.9.
const char *tw_tiled_class(const tw_element *element);

void tw_tiled_read_tilesets(tw_tiled_reader *reader, const tw_element *map);

/// The first gid of the tileset in `file`, which is added if the map does not have it.
tw_gid tw_tiled_first_gid(tw_tiled_reader *reader, const tw_element *user, const char *file);

/// The objects of an `<objectgroup>`, which may be NULL.
const tw_object_data *tw_tiled_objects(tw_tiled_reader *reader, const tw_element *group,
                                       int *count);

/// Adds the cells that the layers in `parent` say that they have. Fails past `TW_MAX_TILED_CELLS`.
void tw_tiled_count_cells(const tw_element *parent, int64_t *count);
const tw_map_cells *tw_tiled_cells(tw_tiled_reader *reader, const tw_element *layer);
