// What a game asks of a map in a world: its layers by name, where its cells are, and which tiles
// lie under a point or touch an area.
#include "base/context.h"
#include "sim/ecs/world.h"
#include "sim/tiles/layers.h"

#include <string.h>

// ---- Layers ------------------------------------------------------------------------------------

tw_entity tw_placed_map_of(const tw_world *world, tw_entity entity) {
    while (!tw_is_none(entity) && !tw_has(world, entity, tw_placed_map))
        entity = tw_parent_of(world, entity);
    return entity;
}

static void list_layers(const tw_world *world, tw_entity parent, const tw_map_data *map,
                        tw_layer_list *list) {
    TW_EACH_CHILD(world, parent, child) {
        const tw_map_layer *layer = tw_get(world, child, tw_map_layer);
        if (!layer || tw_is_flagged(world, child))
            continue;
        uint32_t index = tw_map_get(&map->store_->layer_index, tw_mix64(layer->key_));
        if (index != TW_MISSING)
            list->items[index] = child;
        if (index == TW_MISSING || map->layers[index].kind == TW_LAYER_GROUP)
            list_layers(world, child, map, list);
    }
}

tw_layer_list tw_layers_of(const tw_world *world, tw_entity map) {
    const tw_placed_map *placed = tw_get(world, map, tw_placed_map);
    const tw_map_data *data = placed ? tw_map_data_of(placed->map) : NULL;
    if (!data)
        return (tw_layer_list){0};
    tw_layer_list list = {tw_scratch(tw_entity, data->layer_count), data->layer_count};
    list_layers(world, map, data, &list);
    return list;
}

void tw_report_wrong_entity(const tw_world *world, tw_entity entity, const char *function,
                            const char *wanted) {
    tw_mistake("tiles", "%s needs %s, and was given %s", function, wanted,
               tw_is_alive(world, entity) ? tw_label_entity(world, entity).text : "no entity");
}

static const tw_map_data *map_of(const tw_world *world, tw_entity entity, const char *function) {
    const tw_placed_map *placed = tw_get(world, entity, tw_placed_map);
    const tw_map_layer *layer = tw_get(world, entity, tw_map_layer);
    if (placed || layer)
        return tw_map_data_of(placed ? placed->map : layer->map);
    tw_report_wrong_entity(world, entity, function, "a map or one of its layers");
    return NULL;
}

tw_entity tw_find_layer(const tw_world *world, tw_entity map, const char *name) {
    const tw_map_data *data = map_of(world, map, __func__);
    map = tw_placed_map_of(world, map);
    if (!data || tw_is_none(map))
        return (tw_entity){0};
    const tw_layer_data *found = tw_map_find_layer(data, name);
    tw_layer_list layers = tw_layers_of(world, map);
    if (found && layers.items && found - data->layers < layers.count)
        return layers.items[found - data->layers];
    tw_nearest nearest = {.wanted = name ? name : ""};
    for (int i = 0; i < data->layer_count; i++)
        tw_nearest_offer(&nearest, data->layers[i].name);
    tw_mistake("tiles", "the map \"%s\" has no layer \"%s\"%s",
               tw_name_of(tw_get(world, map, tw_placed_map)->map), nearest.wanted,
               nearest.name ? tw_format("; the nearest is \"%s\"", nearest.name) : "");
    return (tw_entity){0};
}

const tw_layer_data *tw_layer_data_of(const tw_world *world, tw_entity layer) {
    return tw_layer_view_of(tw_get(world, layer, tw_map_layer)).data;
}

tw_layer_list tw_layers_in(const tw_world *world, tw_entity map_or_layer) {
    if (tw_has(world, map_or_layer, tw_placed_map))
        return tw_layers_of(world, map_or_layer);
    tw_layer_list one = {tw_scratch(tw_entity, 1), 1};
    one.items[0] = map_or_layer;
    return one;
}

// ---- Places ------------------------------------------------------------------------------------

static tw_vec2 point_within(tw_transform transform, tw_vec2 point) {
    tw_vec2 offset = tw_vec2_sub(point, transform.position);
    if (transform.angle != 0)
        offset = tw_rotate(offset, -transform.angle);
    return tw_xy(offset.x / transform.scale.x, offset.y / transform.scale.y);
}

/// The bounds around the corners of `bounds`, once `convert` has taken them to another space.
static tw_bounds converted(tw_vec2 (*convert)(tw_transform, tw_vec2), tw_transform transform,
                           tw_bounds bounds) {
    tw_vec2 first = convert(transform, bounds.low);
    tw_vec2 others[] = {bounds.high, {bounds.low.x, bounds.high.y}, {bounds.high.x, bounds.low.y}};
    tw_bounds around = {first, first};
    for (int i = 0; i < TW_COUNT(others); i++)
        around = tw_bounds_with(around, convert(transform, others[i]));
    return around;
}

tw_bounds tw_bounds_within(tw_transform transform, tw_bounds bounds) {
    return converted(point_within, transform, bounds);
}

tw_rect tw_map_bounds(const tw_world *world, tw_entity map_or_layer) {
    const tw_map_data *map = map_of(world, map_or_layer, __func__);
    if (!map)
        return (tw_rect){0};
    tw_cell_range cells = map->layout.is_infinite ? TW_NO_CELLS : tw_settable_cells(&map->layout);
    tw_layer_list layers = tw_layers_in(world, map_or_layer);
    for (int i = 0; map->layout.is_infinite && i < layers.count; i++) {
        tw_layer_view view = tw_layer_view_of(tw_get(world, layers.items[i], tw_map_layer));
        cells = view.map ? tw_cell_range_union(cells, view.cells) : cells;
    }
    tw_bounds own = tw_bounds_of_rect(tw_layout_bounds(&map->layout, tw_cell_rect_of(cells)));
    return tw_rect_of_bounds(
        converted(tw_transform_point, tw_world_transform(world, map_or_layer), own));
}

tw_cell tw_cell_at(const tw_world *world, tw_entity map_or_layer, tw_vec2 point) {
    const tw_map_data *map = map_of(world, map_or_layer, __func__);
    point = point_within(tw_world_transform(world, map_or_layer), point);
    return map ? tw_layout_cell_at(&map->layout, point) : (tw_cell){0};
}

tw_vec2 tw_cell_center(const tw_world *world, tw_entity map_or_layer, tw_cell cell) {
    const tw_map_data *map = map_of(world, map_or_layer, __func__);
    return map ? tw_transform_point(tw_world_transform(world, map_or_layer),
                                    tw_layout_center(&map->layout, cell))
               : tw_xy(0, 0);
}

// ---- Tiles -------------------------------------------------------------------------------------

static tw_found_tile found_tile(const tw_map_data *map, tw_entity layer, tw_cell cell, tw_gid gid) {
    const tw_tile_data *tile = tw_map_tile(map, gid);
    return (tw_found_tile){layer, cell, gid, tile ? tile->class_name : "",
                           tile ? tile->properties : (tw_properties){0}};
}

tw_found_tile tw_tile_under(const tw_world *world, tw_entity map_or_layer, tw_vec2 point) {
    tw_layer_list layers = map_of(world, map_or_layer, __func__) ? tw_layers_in(world, map_or_layer)
                                                                 : (tw_layer_list){0};
    for (int i = layers.count - 1; i >= 0; i--) {
        tw_layer_view view = tw_layer_view_of(tw_get(world, layers.items[i], tw_map_layer));
        if (!view.map)
            continue;
        tw_cell cell = tw_cell_at(world, layers.items[i], point);
        tw_gid gid = tw_layer_gid(&view, cell);
        if (gid != 0)
            return found_tile(view.map, layers.items[i], cell, gid);
    }
    return (tw_found_tile){.class_name = ""};
}

// By separating axes: the box's two, and each side of the piece.
static bool touches(const tw_tile_piece *piece, tw_bounds box) {
    tw_bounds around = {piece->points[0], piece->points[0]};
    for (int i = 0; i < piece->count; i++) {
        tw_vec2 from = piece->points[i];
        tw_vec2 along = tw_vec2_sub(piece->points[(i + 1) % piece->count], from);
        tw_vec2 deepest = {along.y > 0 ? box.low.x : box.high.x,
                           along.x > 0 ? box.high.y : box.low.y};
        if (tw_cross(along, tw_vec2_sub(deepest, from)) < 0)
            return false;
        around = tw_bounds_with(around, from);
    }
    return tw_bounds_overlap(around, box);
}

static bool tile_touches(const tw_layer_view *view, tw_gid gid, tw_bounds box) {
    tw_cell_shapes shapes = tw_cell_shapes_of(view->map, view->info, gid);
    for (int i = 0; i < shapes.count; i++) {
        tw_tile_piece piece = tw_cell_shape(&shapes, i);
        if (touches(&piece, box))
            return true;
    }
    return false;
}

// The capacity doubles each time that the count reaches a power of two.
static void add_found(tw_found_tiles *found, tw_found_tile tile) {
    if ((found->count & (found->count - 1)) == 0) {
        tw_found_tile *more = tw_scratch(tw_found_tile, found->count ? 2 * found->count : 1);
        if (found->count > 0)
            memcpy(more, found->items, (size_t)found->count * sizeof *more);
        found->items = more;
    }
    found->items[found->count++] = tile;
}

static void find_in_layer(const tw_world *world, tw_entity layer, tw_bounds area,
                          const char *class_name, tw_found_tiles *found) {
    tw_layer_view view = tw_layer_view_of(tw_get(world, layer, tw_map_layer));
    if (!view.map)
        return;
    area = tw_bounds_within(tw_world_transform(world, layer), area);
    tw_cell_range nodes =
        tw_cell_range_overlap(tw_nodes_reaching(view.grid, area, view.map->store_->shape_reach),
                              tw_nodes_of(view.grid, view.cells));
    for (tw_cell node = nodes.low, cell; node.y <= nodes.high.y; node.y++)
        for (node.x = nodes.low.x; node.x <= nodes.high.x; node.x++) {
            tw_gid gid = tw_cell_of_node(view.grid, node, &cell) ? tw_layer_gid(&view, cell) : 0;
            if (gid == 0)
                continue;
            tw_found_tile tile = found_tile(view.map, layer, cell, gid);
            tw_vec2 back = tw_vec2_scale(tw_node_point(view.grid, node), -1);
            if ((!class_name || strcmp(tile.class_name, class_name) == 0) &&
                tile_touches(&view, gid, tw_bounds_moved(area, back)))
                add_found(found, tile);
        }
}

tw_found_tiles tw_tiles_touching(const tw_world *world, tw_entity map_or_layer, tw_rect area,
                                 const char *class_name) {
    tw_found_tiles found = {0};
    if (!map_of(world, map_or_layer, __func__))
        return found;
    tw_layer_list layers = tw_layers_in(world, map_or_layer);
    for (int i = 0; i < layers.count; i++)
        find_in_layer(world, layers.items[i], tw_bounds_of_rect(area), class_name, &found);
    return found;
}
