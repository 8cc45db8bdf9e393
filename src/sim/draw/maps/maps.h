// The drawing of a world's maps, a layer at a time: what the files of this folder share.
#pragma once

#include "sim/draw/internal.h"
#include "sim/tiles/layers.h"

/// How a `tw_layer_look` stores its `cell_tints_`.
extern const tw_sparse_kind tw_tints_kind;

typedef struct tw_layered_sprite {
    uint32_t layer; ///< The index of its layer's entity, or 0.
    tw_entity entity;
    const tw_tile_sprite *sprite;
    const tw_material *material;
} tw_layered_sprite;

/// A world's tile sprites, sorted by their layers. In scratch memory.
typedef struct tw_tile_sprites {
    tw_layered_sprite *items;
    int count;
} tw_tile_sprites;

tw_tile_sprites tw_tile_sprites_of(const tw_world *world);

/// One layer in one picture.
typedef struct tw_layer_drawing {
    tw_canvas *canvas;
    const tw_world *world;
    tw_entity entity;
    tw_layer_view view;
    tw_layer_look look;     ///< With its groups' applied.
    tw_draw_state state;    ///< But for its source.
    tw_vec2 parallax_shift; ///< What parallax adds to its place.
    tw_transform at;        ///< With that added.
    tw_vec2 turn;           ///< The direction of its angle.
    bool is_tinted_in_file;
} tw_layer_drawing;

/// From the layer's pixels to the world.
static inline tw_vec2 tw_layer_point(const tw_layer_drawing *layer, tw_vec2 point) {
    return tw_vec2_add(layer->at.position,
                       tw_turned(layer->turn, tw_vec2_mul(point, layer->at.scale)));
}

/// Adds a quad to the batcher; or with `y_sort`, to the sorter, beneath the sprites at height `y`.
static inline void tw_layer_add(const tw_layer_drawing *layer, int number,
                                const tw_draw_state *state, const tw_quad *quad, float y) {
    if (layer->look.y_sort)
        tw_sorter_add(&layer->canvas->sorter, (tw_rank){.height = tw_sort_height(y)}, number, state,
                      quad);
    else
        tw_batcher_add(&layer->canvas->world_batcher, number, state, quad);
}

/// The image with its colour key applied. It lasts until the next is asked for.
const tw_sprite_image *tw_map_sprite_image(const tw_layer_drawing *layer,
                                           const tw_map_image *image);

/// What a gid shows now.
typedef struct tw_shown_tile {
    const tw_tileset_data *tileset; ///< NULL if it shows nothing.
    tw_vec2 size;                   ///< Of this frame.
    tw_vec2 own_size;               ///< Of the tile, whose frames are all drawn at that size.
    tw_source source;
    tw_quad quad; ///< With no corners or colour.
} tw_shown_tile;
tw_shown_tile tw_show_tile(const tw_layer_drawing *layer, tw_tilemap_id id, const tw_map_data *map,
                           tw_gid gid);

void tw_draw_tile_layer(tw_layer_drawing *layer);

/// With no entity, it draws the tile sprites that are in no layer.
void tw_draw_object_layer(tw_layer_drawing *layer, tw_tile_sprites all);
