// Draws an object layer: the map's own scenery and its entities' tile sprites, in one order.
#include "sim/draw/maps/maps.h"
#include "sim/ecs/world.h"
#include "sim/reflect/engine_types.h"

#include <float.h>

TW_ENGINE_COSMETIC(tw_tile_sprite, map, gid, size, tint, object_layer, layer, hidden, order_,
                   (tw_tile_ref, tile_));

typedef struct item {
    const tw_object_data *text; ///< NULL for a tile.
    float height;               ///< By which a layer that draws from the top down sorts it.
    int order;
    uint32_t birth; ///< Of its entity; 0 for scenery.
    tw_sprite_style style;
    tw_quad quad;
} item;

typedef struct collector {
    tw_layer_drawing *layer;
    item **items; ///< In scratch memory.
    int count;
} collector;

static void collect(collector *work, item added) {
    const tw_layer_data *data = work->layer->view.data;
    bool is_listed = data && added.order >= 0 && added.order < data->object_count;
    added.height = !is_listed          ? FLT_MAX
                   : data->keeps_order ? 0
                                       : data->objects[added.order].position.y;
    work->items[work->count] = tw_scratch(item, 1);
    *work->items[work->count++] = added;
}

// `at` is the middle of the box that the tile is drawn into. Scenery has no `entity`.
static void collect_tile(collector *work, tw_entity entity, const tw_tile_sprite *sprite,
                         tw_transform at, const tw_shading *shading) {
    const tw_layer_drawing *layer = work->layer;
    const tw_map_data *map = tw_map_data_of(sprite->map);
    tw_shown_tile shown = tw_show_tile(layer, sprite->map, map, sprite->gid);
    if (!shown.tileset)
        return;
    tw_vec2 box_size = sprite->size.x != 0 || sprite->size.y != 0 ? sprite->size : shown.own_size;
    tw_tile_place place =
        tw_place_tile(&map->layout, shown.tileset, sprite->gid, shown.size, box_size);
    tw_vec2 corner = tw_vec2_add(place.corner, tw_xy(-box_size.x / 2, box_size.y / 2));
    tw_quad quad = shown.quad;
    quad.a = tw_transform_point(at, corner);
    quad.b = tw_transform_point(at, tw_vec2_add(corner, place.across));
    quad.c = tw_transform_point(at, tw_vec2_add(corner, place.down));
    int number = (int)((unsigned)layer->look.layer + (unsigned)sprite->layer);
    tw_bounds bounds = tw_quad_bounds(&quad);
    if (layer->look.y_sort)
        tw_canvas_note_sorted_tile(layer->canvas, layer->world, entity, number, bounds.high.y);
    if (sprite->hidden || !tw_batcher_sees(&layer->canvas->world_batcher, bounds))
        return;
    quad.color = tw_color_times(sprite->tint, layer->look.tint);
    quad.is_additive = layer->look.blend == TW_BLEND_ADD;
    tw_draw_state state = layer->state;
    state.source = shown.source;
    state.shading = shading ? shading : state.shading;
    collect(work, (item){.order = sprite->order_,
                         .birth = tw_is_none(entity) ? 0 : tw_birth_of(layer->world, entity),
                         .style = {number, state},
                         .quad = quad});
}

static tw_tree_search find_scenery_in_view(const tw_layer_drawing *layer) {
    return tw_tree_find(&layer->view.info->scenery, layer->view.info->scenery_nodes,
                        tw_bounds_within(layer->at, layer->canvas->world_batcher.bounds));
}

static void collect_scenery(collector *work) {
    const tw_layer_drawing *layer = work->layer;
    for (tw_tree_search search = find_scenery_in_view(layer); tw_tree_next(&search);) {
        int i = search.item;
        const tw_object_data *object = &layer->view.data->objects[i];
        if (object->shape == TW_OBJECT_TEXT) {
            if (object->text)
                collect(work, (item){.text = object, .order = i});
            continue;
        }
        tw_object_box box = tw_object_box_of(layer->view.map, object);
        tw_transform own = {box.center, object->angle, {1, 1}};
        collect_tile(work, (tw_entity){0},
                     &TW_MAKE(tw_tile_sprite, .map = layer->view.id, .gid = object->gid,
                              .size = box.size, .tint = {1, 1, 1, object->opacity}, .order_ = i),
                     tw_transform_combine(layer->at, own), NULL);
    }
}

static int by_layer(const void *a, const void *b, const void *user) {
    const tw_layered_sprite *x = a, *y = b;
    (void)user;
    return (x->layer > y->layer) - (x->layer < y->layer);
}

tw_tile_sprites tw_tile_sprites_of(const tw_world *world) {
    tw_tile_sprites all = {tw_scratch(tw_layered_sprite, tw_count(world, tw_tile_sprite)), 0};
    TW_EACH(world, (tw_entity, entity), (const tw_tile_sprite, sprite),
            TW_OPTIONAL(const tw_material, material)) {
        bool has_layer = tw_has(world, sprite->object_layer, tw_map_layer);
        all.items[all.count++] = (tw_layered_sprite){has_layer ? sprite->object_layer.index : 0,
                                                     entity, sprite, material};
    }
    tw_sort(all.items, all.count, by_layer, NULL);
    return all;
}

static tw_tile_sprites sprites_in(tw_tile_sprites all, tw_entity layer) {
    int first = 0;
    for (int high = all.count; first < high;) {
        int middle = first + (high - first) / 2;
        if (all.items[middle].layer < layer.index)
            first = middle + 1;
        else
            high = middle;
    }
    int end = first;
    while (end < all.count && all.items[end].layer == layer.index)
        end++;
    return (tw_tile_sprites){all.items + first, end - first};
}

static void collect_sprites(collector *work, tw_tile_sprites sprites) {
    const tw_layer_drawing *layer = work->layer;
    for (const tw_layered_sprite *it = sprites.items; it < sprites.items + sprites.count; it++) {
        tw_placement place = tw_place(&layer->canvas->placements, layer->world, it->entity);
        tw_transform at = tw_batcher_unsnap(&layer->canvas->world_batcher, layer->look.layer,
                                            place.at, place.motion);
        at.position = tw_vec2_add(at.position, layer->parallax_shift);
        collect_tile(work, it->entity, it->sprite, at,
                     it->material ? tw_canvas_shading(layer->canvas, it->material) : NULL);
    }
}

static void add_text(const tw_layer_drawing *layer, const tw_object_data *object) {
    const tw_object_text *text = object->text;
    tw_vec2 scale = {tw_abs(layer->at.scale.x), tw_abs(layer->at.scale.y)};
    tw_vec2 box_size = tw_vec2_mul(object->size, scale);
    tw_text_style style =
        TW_MAKE(tw_text_style, .size = text->pixel_size * scale.y,
                .wrap_width = text->wraps ? box_size.x : 0,
                .color = tw_fade(tw_color_times(text->color, layer->look.tint), object->opacity),
                .align = text->align.x == 0  ? TW_ALIGN_LEFT
                         : text->align.x < 1 ? TW_ALIGN_CENTER
                                             : TW_ALIGN_RIGHT);
    tw_canvas *canvas = layer->canvas;
    canvas->pen = (tw_pen){&canvas->world_batcher, layer->look.layer, layer->look.blend,
                           .shading = layer->state.shading};
    box_size.y -= text->align.y != 0 ? tw_measure_text(&style, text->text).y : 0;
    tw_vec2 corner =
        tw_layer_point(layer, tw_project_object_point(&layer->view.map->layout, object->position));
    canvas->pen.text_angle = layer->at.angle + object->angle;
    canvas->pen.text_pivot = corner;
    tw_draw_styled_text(tw_vec2_add(corner, tw_vec2_mul(box_size, text->align)), &style,
                        text->text);
    canvas->pen.batcher = NULL;
}

static int by_height_and_order(const void *a, const void *b, const void *user) {
    const item *x = *(item *const *)a, *y = *(item *const *)b;
    (void)user;
    if (x->height != y->height)
        return x->height < y->height ? -1 : 1;
    if (x->order != y->order)
        return x->order < y->order ? -1 : 1;
    return (x->birth > y->birth) - (x->birth < y->birth);
}

void tw_draw_object_layer(tw_layer_drawing *layer, tw_tile_sprites all) {
    tw_tile_sprites sprites = sprites_in(all, layer->entity);
    int most = sprites.count;
    if (layer->view.data)
        for (tw_tree_search search = find_scenery_in_view(layer); tw_tree_next(&search);)
            most++;
    collector work = {layer, tw_scratch(item *, most), 0};
    if (layer->view.data)
        collect_scenery(&work);
    collect_sprites(&work, sprites);
    tw_sort_bytes((void *)work.items, work.count, sizeof(item *), by_height_and_order, NULL);
    for (int i = 0; i < work.count; i++) {
        const item *next = work.items[i];
        if (next->text)
            add_text(layer, next->text);
        else
            tw_layer_add(layer, next->style.layer, &next->style.state, &next->quad,
                         tw_quad_bounds(&next->quad).high.y);
    }
}
