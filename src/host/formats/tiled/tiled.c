// Reads a map and its layers from the tree of its file. The other files here read its parts.
#include "host/formats/tiled/reader.h"
#include "sim/maps/linking.h"
#include <stdlib.h>

/// Old snapshots have a date for a version, and still older files have none.
static bool is_from_before_tiled_1_10_1(const tw_element *map) {
    const char *text = tw_attribute(map, "tiledversion");
    long parts[3] = {0};
    for (int i = 0; text && i < TW_COUNT(parts); i++) {
        char *end;
        parts[i] = strtol(text, &end, 10);
        text = *end == '.' ? end + 1 : NULL;
    }
    if (parts[0] != 1)
        return parts[0] < 1 || parts[0] > 2000;
    return parts[1] != 10 ? parts[1] < 10 : parts[2] < 1;
}

static tw_map_layout read_layout(const tw_element *map) {
    tw_map_layout layout = {.is_infinite = tw_attribute_bool(map, "infinite", false)};
    layout.orientation = (tw_orientation)tw_attribute_choice(
        map, "orientation", TW_CHOICES("orthogonal", "isometric", "staggered", "hexagonal"));
    layout.render_order = (tw_render_order)tw_attribute_choice(
        map, "renderorder", TW_CHOICES("right-down", "right-up", "left-down", "left-up"));
    static const char *const required[] = {"tilewidth", "tileheight", "width", "height"};
    for (int i = 0; i < (layout.is_infinite ? 2 : 4); i++)
        tw_attribute_require(map, required[i]);
    layout.width = tw_attribute_int(map, "width", !layout.is_infinite, TW_MAX_CELL, 0);
    layout.height = tw_attribute_int(map, "height", !layout.is_infinite, TW_MAX_CELL, 0);
    layout.cell_width = tw_attribute_int(map, "tilewidth", 1, TW_MAX_IMAGE_SIDE, 1);
    layout.cell_height = tw_attribute_int(map, "tileheight", 1, TW_MAX_IMAGE_SIDE, 1);
    layout.staggers_x = tw_attribute_choice(map, "staggeraxis", TW_CHOICES("y", "x")) == 1;
    layout.staggers_even = tw_attribute_choice(map, "staggerindex", TW_CHOICES("odd", "even")) == 1;
    if (layout.orientation == TW_HEXAGONAL) {
        layout.hex_side = tw_attribute_int(map, "hexsidelength", 0, TW_MAX_IMAGE_SIDE, 0);
        layout.has_even_hexagons = is_from_before_tiled_1_10_1(map);
    }
    return layout;
}

static tw_color read_tint(const tw_element *layer) {
    tw_color tint = tw_attribute_color(layer, "tintcolor", TW_WHITE);
    const char *text = tw_attribute(layer, "tintcolor");
    if (!text || text[0] == '#' || layer->file->load->has_failed)
        return tint;
    tw_log_once(TW_LOG_WARNING, "formats",
                "%s: the tint \"%s\" has no #, so as in Tiled it is ignored", layer->file->name,
                text);
    return TW_WHITE;
}

static tw_layer_data read_layer(tw_tiled_reader *reader, const tw_element *element,
                                tw_layer_kind kind, int group) {
    tw_layer_data layer = {.kind = kind, .group = group};
    layer.id = tw_attribute_unsigned(element, "id");
    layer.name = tw_element_keep(element, tw_attribute(element, "name"));
    layer.class_name = tw_element_keep(element, tw_attribute(element, "class"));
    layer.offset = tw_attribute_vec2(element, "offsetx", "offsety", (tw_vec2){0, 0});
    layer.parallax = tw_attribute_vec2(element, "parallaxx", "parallaxy", (tw_vec2){1, 1});
    layer.opacity = tw_clamp(tw_attribute_float(element, "opacity", 1), 0, 1);
    layer.tint = read_tint(element);
    layer.blend = (tw_blend)tw_attribute_choice(element, "mode",
                                                TW_CHOICES("normal", "add", "multiply", "screen"));
    layer.hidden = !tw_attribute_bool(element, "visible", true);
    layer.properties = tw_tiled_classed_properties(element, layer.class_name, "layer");

    switch (kind) {
    case TW_LAYER_TILE: layer.cells = tw_tiled_cells(reader, element); break;
    case TW_LAYER_IMAGE:
        layer.image = tw_tiled_image(element);
        layer.repeat_x = tw_attribute_bool(element, "repeatx", false);
        layer.repeat_y = tw_attribute_bool(element, "repeaty", false);
        if (layer.offset.x == 0 && layer.offset.y == 0) // Before Tiled 0.15.
            layer.offset = tw_attribute_vec2(element, "x", "y", layer.offset);
        break;
    case TW_LAYER_OBJECT:
        layer.objects = tw_tiled_objects(reader, element, &layer.object_count);
        layer.keeps_order =
            tw_attribute_choice(element, "draworder", TW_CHOICES("topdown", "index")) == 1;
        break;
    case TW_LAYER_GROUP: break;
    }
    return layer;
}

static void read_layers(tw_tiled_reader *reader, const tw_element *parent, int group) {
    static const char *const names[] = {
        [TW_LAYER_TILE] = "layer",
        [TW_LAYER_IMAGE] = "imagelayer",
        [TW_LAYER_OBJECT] = "objectgroup",
        [TW_LAYER_GROUP] = "group",
    };
    for (const tw_element *element = parent->first_child;
         element && tw_element_has_room(element, 0); element = element->next) {
        int kind = 0;
        while (kind < TW_COUNT(names) && !tw_element_is(element, names[kind]))
            kind++;
        if (kind == TW_COUNT(names))
            continue;
        tw_layer_data layer = read_layer(reader, element, (tw_layer_kind)kind, group);
        *TW_PUSH(reader->layers) = layer;
        reader->load.tree_bytes += 2 * sizeof layer; // Here, and copied into the map.
        if (kind == TW_LAYER_GROUP)
            read_layers(reader, element, (int)reader->layers.count - 1);
    }
}

static void read_map(tw_tiled_reader *reader, const tw_element *root) {
    tw_map_data *map = reader->load.map;
    map->layout = read_layout(root);
    tw_tiled_count_cells(root, &(int64_t){0});
    tw_tiled_open_project(root);
    map->class_name = tw_element_keep(root, tw_attribute(root, "class"));
    map->parallax_origin =
        tw_attribute_vec2(root, "parallaxoriginx", "parallaxoriginy", (tw_vec2){0, 0});
    map->background = tw_attribute_color(root, "backgroundcolor", TW_TRANSPARENT);
    map->properties = tw_tiled_classed_properties(root, map->class_name, "map");
    tw_tiled_read_tilesets(reader, root);
    read_layers(reader, root, -1);
    if (reader->load.has_failed)
        return;

    map->tileset_count = (int)reader->tilesets.count;
    map->tilesets = tw_map_data_copy(map, reader->tilesets.items, reader->tilesets.count,
                                     sizeof *map->tilesets);
    map->layer_count = (int)reader->layers.count;
    map->layers =
        tw_map_data_copy(map, reader->layers.items, reader->layers.count, sizeof *map->layers);
}

tw_map_data *tw_tiled_read(tw_loader *loader, const char *name, tw_failure *failure) {
    tw_link_maps();
    tw_map_data *map = tw_map_data_create();
    tw_tiled_reader reader = {.load = {.loader = loader, .map = map, .failure = failure}};
    tw_loader_limit_files(loader, TW_MAX_TILED_BYTES >> 20);
    tw_tiled_file file;
    const tw_element *root = tw_tiled_open(&file, &reader.load, name, "map", NULL);
    if (root)
        read_map(&reader, root);
    tw_tiled_close_project(&reader.load);
    tw_tiled_close(&file);
    ZSTD_freeDCtx(reader.zstd);
    tw_free(reader.tilesets.items);
    tw_free(reader.layers.items);
    tw_free(reader.templates.items);
    tw_map_free(&reader.template_indices);
    tw_map_free(&reader.first_gids);
    tw_free((void *)reader.tiles.items);
    tw_map_free(&reader.tile_indices);

    tw_failure cause;
    if (!reader.load.has_failed && tw_map_data_finish(map, &cause))
        return map;
    if (!reader.load.has_failed)
        tw_fail(failure, "%s: %s", name, cause.text);
    tw_map_data_destroy(map);
    return NULL;
}

const tw_decoder tw_tiled_decoder = {.kind = TW_MAP_DECODER, .load_map = tw_tiled_read};
