// Reads tilesets, in a map or in files of their own, and the images that they and layers name.
#include "base/hash.h"
#include "base/scan.h"
#include "host/formats/tiled/reader.h"
#include <stdlib.h>
#include <string.h>

static int get_pixels(const tw_element *element, const char *name) {
    return tw_attribute_int(element, name, 0, TW_MAX_IMAGE_SIDE, 0);
}

static void refuse_other_formats(const tw_element *image, const char *name) {
    static const char *const others[] = {"jpg", "jpeg", "bmp",  "gif", "webp",     "svg",
                                         "tga", "tif",  "tiff", "ase", "aseprite", "psd",
                                         "qoi", "dds",  "ico",  "tmx", "tmj"};
    const char *dot = strrchr(name, '.');
    for (int i = 0; dot && i < TW_COUNT(others); i++)
        if (tw_same_letters(dot + 1, others[i]))
            tw_element_fail(image, "%s images are not supported; save \"%s\" as a PNG", dot, name);
}

tw_map_image tw_tiled_image(const tw_element *owner) {
    const tw_element *element = tw_element_child(owner, "image");
    tw_map_image image = {.name = tw_attribute_path(element, "source")};
    const char *source = tw_attribute(element, "source");
    if (source ? strncmp(source, "data:", 5) == 0 : tw_element_child(element, "data") != NULL)
        tw_element_fail(element, "embedded image data is not supported; save it as a PNG file");
    if (!image.name)
        return image;
    refuse_other_formats(element, image.name);
    image.size.x = (float)get_pixels(element, "width");
    image.size.y = (float)get_pixels(element, "height");
    image.has_key = tw_attribute(element, "trans");
    tw_color key = tw_attribute_color(element, "trans", TW_BLACK);
    image.key = (uint32_t)tw_round(key.r * 255) << 16 | (uint32_t)tw_round(key.g * 255) << 8 |
                (uint32_t)tw_round(key.b * 255);
    return image;
}

static uint32_t get_tile_id(const tw_element *element, const char *name) {
    tw_attribute_require(element, name);
    return (uint32_t)tw_attribute_int(element, name, 0, TW_MAX_TILE_ID, 0);
}

static void read_animation(const tw_element *animation, tw_tile_data *tile) {
    tw_tile_frame *frames =
        tw_element_alloc(animation, tw_element_count(animation, "frame"), sizeof *frames);
    TW_EACH_ELEMENT(element, frames ? animation : NULL, "frame") {
        tw_tile_frame *frame = &frames[tile->frame_count++];
        frame->id = get_tile_id(element, "tileid");
        frame->duration_ms = tw_attribute_int(element, "duration", 0, INT32_MAX, 0);
    }
    tile->frames = frames;
}

static tw_tile_data read_tile(tw_tiled_reader *reader, const tw_element *element) {
    tw_tile_data tile = {.id = get_tile_id(element, "id")};
    tile.class_name = tw_tiled_class(element);
    tile.image = tw_tiled_image(element);
    tile.region.x = (float)get_pixels(element, "x");
    tile.region.y = (float)get_pixels(element, "y");
    tile.region.width = (float)get_pixels(element, "width");
    tile.region.height = (float)get_pixels(element, "height");
    tile.properties = tw_tiled_classed_properties(element, tile.class_name, "tile");
    tile.shapes =
        tw_tiled_objects(reader, tw_element_child(element, "objectgroup"), &tile.shape_count);
    read_animation(tw_element_child(element, "animation"), &tile);
    return tile;
}

static void read_placement(const tw_element *element, tw_tileset_data *tileset) {
    tileset->offset =
        tw_attribute_vec2(tw_element_child(element, "tileoffset"), "x", "y", (tw_vec2){0, 0});
    const tw_element *grid = tw_element_child(element, "grid");
    if (tw_attribute_choice(grid, "orientation", TW_CHOICES("orthogonal", "isometric")) == 1)
        tileset->isometric_grid =
            tw_xy((float)get_pixels(grid, "width"), (float)get_pixels(grid, "height"));
    int anchor =
        tw_attribute_choice(element, "objectalignment",
                            TW_CHOICES("unspecified", "topleft", "top", "topright", "left",
                                       "center", "right", "bottomleft", "bottom", "bottomright"));
    tileset->has_alignment = anchor > 0;
    int column = (anchor - 1) % 3, row = (anchor - 1) / 3;
    if (tileset->has_alignment)
        tileset->alignment = (tw_vec2){(float)column / 2, (float)row / 2};
    tileset->fills_cell =
        tw_attribute_choice(element, "tilerendersize", TW_CHOICES("tile", "grid")) == 1;
    tileset->keeps_aspect =
        tw_attribute_choice(element, "fillmode", TW_CHOICES("stretch", "preserve-aspect-fit")) == 1;
}

static tw_tileset_data read_tileset(tw_tiled_reader *reader, const tw_element *element) {
    tw_tileset_data tileset = {.image = tw_tiled_image(element)};
    tileset.name = tw_element_keep(element, tw_attribute(element, "name"));
    tileset.class_name = tw_element_keep(element, tw_attribute(element, "class"));
    int least = tileset.image.name ? 1 : 0;
    if (tileset.image.name && tw_attribute_require(element, "tilewidth"))
        tw_attribute_require(element, "tileheight");
    tileset.tile_width = tw_attribute_int(element, "tilewidth", least, TW_MAX_IMAGE_SIDE, 0);
    tileset.tile_height = tw_attribute_int(element, "tileheight", least, TW_MAX_IMAGE_SIDE, 0);
    tileset.margin = get_pixels(element, "margin");
    tileset.spacing = get_pixels(element, "spacing");
    tileset.columns = tw_attribute_int(element, "columns", 0, TW_MAX_TILE_ID, 0);
    tileset.tile_count = tw_attribute_int(element, "tilecount", 0, TW_MAX_TILE_ID, 0);
    tileset.properties = tw_tiled_classed_properties(element, tileset.class_name, "tileset");
    read_placement(element, &tileset);

    tw_tile_data *tiles =
        tw_element_alloc(element, tw_element_count(element, "tile"), sizeof *tiles);
    TW_EACH_ELEMENT(tile, tiles ? element : NULL, "tile")
        tiles[tileset.described_count++] = read_tile(reader, tile);
    tileset.tiles = tiles;
    return tileset;
}

static tw_tileset_data read_tileset_file(tw_tiled_reader *reader, const tw_element *user,
                                         const char *name) {
    tw_tiled_file file;
    const tw_element *root = tw_tiled_open(&file, &reader->load, name, "tileset", user);
    if (tw_attribute(root, "source"))
        tw_element_fail(root, "a tileset file cannot have a \"source\", which could make a cycle");
    tw_tileset_data tileset = root ? read_tileset(reader, root) : (tw_tileset_data){0};
    tw_tiled_close(&file);
    return tileset;
}

static int by_first_gid(const void *a, const void *b) {
    tw_gid first = ((const tw_tileset_data *)a)->first_gid;
    tw_gid second = ((const tw_tileset_data *)b)->first_gid;
    return (first > second) - (first < second);
}

static void add_tileset(tw_tiled_reader *reader, const tw_element *user, tw_tileset_data tileset) {
    reader->load.tree_bytes += 2 * sizeof tileset; // Here, and copied into the map.
    if (tw_element_has_room(user, 0))
        *TW_PUSH(reader->tilesets) = tileset;
}

/// Call it once the tilesets are sorted. A tileset that has grown may describe a gid that the next
/// one has.
static void index_tiles(tw_tiled_reader *reader, uint32_t first_tileset) {
    for (uint32_t i = first_tileset; i < reader->tilesets.count; i++) {
        const tw_tileset_data *tileset = &reader->tilesets.items[i];
        tw_gid end = i + 1 < reader->tilesets.count ? tileset[1].first_gid : UINT32_MAX;
        for (int t = 0; t < tileset->described_count; t++) {
            tw_gid gid = tileset->first_gid + tileset->tiles[t].id;
            if (gid >= end)
                continue;
            tw_map_put(&reader->tile_indices, tw_mix64(gid), reader->tiles.count);
            *TW_PUSH(reader->tiles) = &tileset->tiles[t];
        }
    }
}

const tw_tile_data *tw_tiled_tile(const tw_tiled_reader *reader, tw_gid gid) {
    uint32_t index = tw_map_get(&reader->tile_indices, tw_mix64(tw_unflipped(gid)));
    return index == TW_MISSING ? NULL : reader->tiles.items[index];
}

void tw_tiled_read_tilesets(tw_tiled_reader *reader, const tw_element *map) {
    tw_map taken = {0};
    TW_EACH_ELEMENT(element, map, "tileset") {
        tw_attribute_require(element, "firstgid");
        tw_gid first = (tw_gid)tw_attribute_int(element, "firstgid", 1, TW_MAX_TILE_ID, 1);
        const char *file = tw_attribute_path(element, "source");
        tw_tileset_data tileset =
            file ? read_tileset_file(reader, element, file) : read_tileset(reader, element);
        tileset.first_gid = first;
        // Tiled gives a tileset with no tiles the same first gid as the next.
        if (!tileset.image.name && tileset.described_count == 0)
            continue;
        if (tw_map_get(&taken, tw_mix64(first)) != TW_MISSING)
            tw_element_fail(element, "another tileset has the \"firstgid\" %u too", first);
        tw_map_put(&taken, tw_mix64(first), 0);
        if (file)
            tw_map_put(&reader->first_gids, tw_hash_name(file), first);
        add_tileset(reader, element, tileset);
    }
    tw_map_free(&taken);
    if (reader->tilesets.count > 1)
        qsort(reader->tilesets.items, reader->tilesets.count, sizeof(tw_tileset_data),
              by_first_gid);
    index_tiles(reader, 0);
}

/// Leaves a gap, as a sheet may have grown since its size was noted.
static uint32_t gid_after(const tw_tileset_data *tileset) {
    uint32_t span = (uint32_t)tileset->tile_count;
    for (int i = 0; i < tileset->described_count; i++)
        span = tileset->tiles[i].id >= span ? tileset->tiles[i].id + 1 : span;
    return tileset->first_gid + span + (1 << 16);
}

tw_gid tw_tiled_first_gid(tw_tiled_reader *reader, const tw_element *user, const char *file) {
    tw_gid first = tw_map_get(&reader->first_gids, tw_hash_name(file));
    if (first != TW_MISSING)
        return first;
    uint32_t count = reader->tilesets.count;
    tw_tileset_data tileset = read_tileset_file(reader, user, file);
    tileset.first_gid = count ? gid_after(&reader->tilesets.items[count - 1]) : 1;
    if (gid_after(&tileset) > TW_MAX_TILE_ID)
        tw_element_fail(user, "no gids are left for the template's tileset \"%s\"", file);
    tw_map_put(&reader->first_gids, tw_hash_name(file), tileset.first_gid);
    add_tileset(reader, user, tileset);
    index_tiles(reader, count);
    return tileset.first_gid;
}
