// Draws a world's maps layer by layer, with their groups' looks and parallax. Image layers are
// drawn here, and the other kinds in tiles.c and objects.c.
#include "sim/draw/maps/maps.h"

// The copies along one axis, counted from the one at the layer's origin.
typedef struct repeats {
    float first;
    int count;
} repeats;

static repeats cover(bool is_repeated, float size, float from, float to) {
    const float most_repeats = 1024;
    if (!is_repeated)
        return (repeats){0, 1};
    float first = tw_floor(from / size), count = tw_ceil(to / size) - first;
    return (repeats){first, count > 0 ? (int)tw_min(count, most_repeats) : 0};
}

static void draw_image_layer(const tw_layer_drawing *layer) {
    const tw_layer_data *data = layer->view.data;
    if (!*data->image.name)
        return;
    tw_batcher *batcher = &layer->canvas->world_batcher;
    const tw_sprite_image *image = tw_map_sprite_image(layer, &data->image);
    tw_vec2 size = image->ignores_region && data->image.size.x > 0 && data->image.size.y > 0
                       ? data->image.size
                       : image->size;
    tw_quad quad = {.color = layer->look.tint, .is_additive = layer->look.blend == TW_BLEND_ADD};
    tw_draw_state state = layer->state;
    state.source = tw_quad_show_region(image, tw_xywh(0, 0, size.x, size.y), &quad);

    tw_bounds seen = tw_bounds_within(layer->at, batcher->bounds);
    repeats across = cover(data->repeat_x, size.x, seen.low.x, seen.high.x);
    repeats down = cover(data->repeat_y, size.y, seen.low.y, seen.high.y);
    for (int row = 0; row < down.count; row++)
        for (int column = 0; column < across.count; column++) {
            tw_vec2 at = {across.first + (float)column, down.first + (float)row};
            quad.a = tw_layer_point(layer, tw_vec2_mul(at, size));
            quad.b = tw_layer_point(layer, tw_vec2_mul(tw_xy(at.x + 1, at.y), size));
            quad.c = tw_layer_point(layer, tw_vec2_mul(tw_xy(at.x, at.y + 1), size));
            if (tw_batcher_sees(batcher, tw_quad_bounds(&quad)))
                tw_batcher_add(batcher, layer->look.layer, &state, &quad);
        }
}

static tw_layer_look look_with_groups(const tw_world *world, tw_entity layer) {
    const tw_layer_look *own = tw_get(world, layer, tw_layer_look);
    tw_layer_look look = own ? *own : (tw_layer_look){.hidden = true};
    for (tw_entity above = tw_parent_of(world, layer); !tw_is_none(above);
         above = tw_parent_of(world, above)) {
        const tw_layer_look *group = tw_get(world, above, tw_layer_look);
        if (!group)
            continue;
        look.tint = tw_color_times(look.tint, group->tint);
        look.parallax = tw_vec2_mul(look.parallax, group->parallax);
        look.hidden = look.hidden || group->hidden;
    }
    return look;
}

static bool is_tinted_in_file(const tw_map_data *map, const tw_layer_data *layer) {
    tw_color tint = layer->tint;
    return tint.r * tint.g * tint.b * tint.a < 1 ||
           (layer->group >= 0 && is_tinted_in_file(map, &map->layers[layer->group]));
}

static tw_draw_state state_of(const tw_layer_drawing *layer) {
    tw_filter filter = layer->look.filter;
    bool has_filter = filter == TW_FILTER_NEAREST || filter == TW_FILTER_LINEAR;
    const tw_material *material = tw_get(layer->world, layer->entity, tw_material);
    return (tw_draw_state){
        .filter = has_filter ? filter : layer->canvas->screen.filter,
        .blend = tw_batch_blend(layer->look.blend),
        .shading = tw_canvas_shading(layer->canvas, material),
    };
}

static void draw_for_viewers(tw_layer_drawing layer, const tw_placed_map *placed,
                             tw_tile_sprites sprites) {
    layer.state = state_of(&layer);
    layer.at = tw_drawn_transform(layer.world, layer.entity);
    layer.turn = layer.at.angle == 0 ? tw_xy(1, 0) : tw_direction(layer.at.angle);
    layer.at.position = tw_vec2_add(layer.at.position, layer.parallax_shift);

    if (layer.view.data->kind == TW_LAYER_TILE)
        tw_draw_tile_layer(&layer);
    else if (layer.view.data->kind == TW_LAYER_IMAGE)
        draw_image_layer(&layer);
    else if (layer.view.data->kind == TW_LAYER_OBJECT && !placed->skips_objects_)
        tw_draw_object_layer(&layer, sprites);
}

static void draw_layer(tw_canvas *canvas, const tw_world *world, const tw_placed_map *placed,
                       tw_entity entity, tw_vec2 parallax_origin, tw_tile_sprites sprites) {
    tw_layer_drawing layer = {canvas, world, entity,
                              tw_layer_view_of(tw_get(world, entity, tw_map_layer)),
                              .look = look_with_groups(world, entity)};
    if (!layer.view.map || layer.look.hidden)
        return;
    layer.is_tinted_in_file = is_tinted_in_file(layer.view.map, layer.view.data);
    tw_vec2 parallax = layer.look.parallax;
    if (placed->ignores_parallax_ || (parallax.x == 1 && parallax.y == 1)) {
        draw_for_viewers(layer, placed, sprites);
        return;
    }
    // Each viewer sees the layer in a different place, and so needs quads of its own.
    tw_batcher *batcher = &canvas->world_batcher;
    for (uint32_t i = 0; i < batcher->viewers.count; i++) {
        layer.parallax_shift =
            tw_viewer_parallax(&batcher->viewers.items[i], parallax_origin, parallax);
        tw_saved_viewers all = tw_batcher_isolate_viewer(batcher, i);
        draw_for_viewers(layer, placed, sprites);
        tw_batcher_restore_viewers(batcher, all);
    }
}

static void draw_background(tw_canvas *canvas, tw_color color) {
    tw_batcher *batcher = &canvas->world_batcher;
    tw_bounds all = batcher->bounds;
    tw_quad quad = {all.low, {all.high.x, all.low.y}, {all.low.x, all.high.y}, .color = color};
    tw_draw_state state = {.filter = canvas->screen.filter};
    state.source =
        tw_quad_show_region(tw_canvas_image(canvas, (tw_image_id){0}), (tw_rect){0}, &quad);
    tw_batcher_add(batcher, INT32_MIN, &state, &quad);
}

void tw_canvas_add_maps(tw_canvas *canvas, const tw_world *world) {
    if (canvas->world_batcher.viewers.count == 0)
        return;
    tw_tile_sprites sprites = tw_tile_sprites_of(world);
    tw_selection maps = TW_SELECT(world, TW_WITH(tw_placed_map));
    tw_sort_by_age(world, maps);
    for (int m = 0; m < maps.count; m++) {
        tw_entity entity = maps.entities[m];
        const tw_placed_map *placed = tw_get(world, entity, tw_placed_map);
        const tw_map_data *map = tw_map_data_of(placed->map);
        if (!map)
            continue;
        if (map->background.a > 0 && !placed->skips_background_)
            draw_background(canvas, map->background);
        tw_vec2 origin =
            tw_transform_point(tw_drawn_transform(world, entity), map->parallax_origin);
        tw_layer_list layers = tw_layers_of(world, entity);
        for (int i = 0; i < layers.count; i++)
            draw_layer(canvas, world, placed, layers.items[i], origin, sprites);
    }
    if (sprites.count > 0) {
        tw_layer_drawing loose = {canvas, world, .look = TW_MAKE(tw_layer_look, .layer = 0)};
        loose.state = state_of(&loose);
        tw_draw_object_layer(&loose, sprites);
    }
}
