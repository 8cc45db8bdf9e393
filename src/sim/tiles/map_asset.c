// Maps as assets. A map's name leads to a `TW_TILEMAP` that is declared in code, or else to a file
// that the host reads.
#include "sim/tiles/map_store.h"
#include <tickwork/assets.h>

static int or_else(int value, int otherwise) {
    return value != 0 ? value : otherwise;
}

static void add_stock_shape(tw_map_data *map, tw_tile_data *tile, tw_tile kind, tw_vec2 size) {
    static const tw_property one_way = {"one_way", TW_PROPERTY_BOOL, "",
                                        "",        .integer = 1,     .number = 1};
    tw_shape shape = tw_tile_shape(&(tw_tile_grid){.cell_size = size}, kind);
    tw_object_data object = {
        .shape = TW_OBJECT_POLYGON,
        .points = tw_map_data_copy(map, shape.points, (size_t)shape.count, sizeof(tw_vec2)),
        .point_count = shape.count,
        .properties = {&one_way, kind == TW_TILE_ONE_WAY},
    };
    tile->shapes = tw_map_data_copy(map, &object, 1, sizeof object);
    tile->shape_count = 1;
}

static tw_tile_data declared_tile(tw_map_data *map, const tw_tile_desc *desc, tw_vec2 size) {
    tw_tile_data tile = {.id = tw_unflipped(desc->gid) - 1, .class_name = desc->class_name};
    if (desc->shape > TW_TILE_EMPTY && desc->shape < TW_TILE_FIRST_OWN)
        add_stock_shape(map, &tile, desc->shape, size);
    if (desc->frame_count > 1) {
        tw_tile_frame *frames = tw_map_data_alloc(map, (size_t)desc->frame_count, sizeof *frames);
        float seconds = desc->frame_seconds > 0 ? desc->frame_seconds : 0.1f;
        int duration_ms = (int)tw_round(tw_clamp(seconds, 0.001f, 3600) * 1000);
        for (int i = 0; i < desc->frame_count; i++)
            frames[i] = (tw_tile_frame){tile.id + (uint32_t)i, duration_ms};
        tile.frames = frames;
        tile.frame_count = desc->frame_count;
    }
    return tile;
}

static void add_declared_tileset(tw_map_data *map, const tw_map_desc *desc) {
    tw_tile_data *tiles = tw_map_data_alloc(map, TW_COUNT(desc->tiles), sizeof *tiles);
    tw_tileset_data tileset = {
        .name = desc->image,
        .first_gid = 1,
        .image.name = desc->image,
        .tile_width = or_else(desc->tile_width, map->layout.cell_width),
        .tile_height = or_else(desc->tile_height, map->layout.cell_height),
        .margin = desc->margin,
        .spacing = desc->spacing,
        .tiles = tiles,
    };
    tw_vec2 size = {(float)tileset.tile_width, (float)tileset.tile_height};
    for (int i = 0; i < TW_COUNT(desc->tiles); i++)
        if (tw_unflipped(desc->tiles[i].gid) != 0)
            tiles[tileset.described_count++] = declared_tile(map, &desc->tiles[i], size);
    map->tilesets = tw_map_data_copy(map, &tileset, 1, sizeof tileset);
    map->tileset_count = 1;
}

static tw_map_data *declared_map(const tw_map_desc *desc) {
    tw_map_data *map = tw_map_data_create();
    tw_map_layout *layout = &map->layout;
    *layout = desc->layout;
    layout->cell_width = or_else(layout->cell_width, 16);
    layout->cell_height = or_else(layout->cell_height, layout->cell_width);
    layout->is_infinite = layout->is_infinite || layout->width == 0 || layout->height == 0;
    add_declared_tileset(map, desc);

    tw_layer_data *layers = tw_map_data_alloc(map, TW_COUNT(desc->layers), sizeof *layers);
    for (int i = 0; i < TW_COUNT(desc->layers) && (i == 0 || desc->layers[i]); i++)
        layers[map->layer_count++] =
            TW_MAKE(tw_layer_data, .name = desc->layers[i] ? desc->layers[i] : "Tiles");
    map->layers = layers;
    if (desc->build)
        desc->build(map);
    return map;
}

static void request_image(tw_loader *loader, const tw_map_image *image) {
    if (*image->name)
        tw_loader_image(loader, image->name);
}

static void request_images(tw_loader *loader, const tw_map_data *map) {
    for (int i = 0; i < map->tileset_count; i++) {
        request_image(loader, &map->tilesets[i].image);
        for (int tile = 0; tile < map->tilesets[i].described_count; tile++)
            request_image(loader, &map->tilesets[i].tiles[tile].image);
    }
    for (int i = 0; i < map->layer_count; i++)
        request_image(loader, &map->layers[i].image);
}

static void *load(tw_loader *loader, const char *name, tw_failure *failure) {
    const tw_map_desc *desc = tw_definition_find("map", tw_name_hash(name));
    const tw_host *host = tw_loader_host(loader);
    if (!desc && !(host && host->load_map)) {
        tw_fail(failure, "it is no TW_TILEMAP, and this game's host reads no maps");
        return NULL;
    }
    tw_map_data *map = desc ? declared_map(desc) : host->load_map(loader, name, failure);
    if (!map || !tw_map_data_finish(map, failure)) {
        tw_map_data_destroy(map);
        return NULL;
    }
    request_images(loader, map);
    return map;
}

static void unload(void *map) {
    tw_map_data_destroy(map);
}

const tw_asset_type tw_map_asset_type = {
    .name = "map", .extensions = ".tmx .tmj .json", .load = load, .unload = unload};

TW_BEFORE_MAIN_(tw_register_map_type) {
    tw_asset_type_register(&tw_map_asset_type);
}

const tw_map_data *tw_map_data_of(tw_tilemap_id map) {
    return tw_asset_get(&tw_map_asset_type, map.hash);
}
