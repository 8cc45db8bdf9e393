/// How a map's layers look. See game/maps.h and docs/maps.md.
#pragma once

#include <tickwork/draw/sprite.h>
#include <tickwork/tiles/layers.h>

TW_BEGIN_C

typedef struct tw_cell_tints_ {
    tw_block_ block_;
} tw_cell_tints_;

/// On each layer's entity, starting as the file says. A group's tint, parallax and `hidden` apply
/// to what is in it too. A `tw_material` on the entity shades the layer.
typedef struct tw_layer_look {
    tw_color tint;    ///< With the layer's opacity in its alpha.
    tw_vec2 parallax; ///< 1 moves with the world, and 0 stays with the camera.
    int layer;        ///< As a sprite's. It is drawn beneath the sprites of the same number.
    tw_blend blend;
    tw_filter filter;
    bool y_sort; ///< Its tiles are sorted among the `y_sort` sprites of its number.
    bool hidden; ///< It still collides.
    tw_cell_tints_ tints_;
    tw_sparse_ cell_tints_;
} tw_layer_look;
#define tw_layer_look_DEFAULTS (.tint = {1, 1, 1, 1}, .parallax = {1, 1})
TW_DECLARE_(tw_layer_look);

/// Multiplies the colour of one cell of a tile layer, whatever tile is in it. White undoes it. Like
/// the look that holds them, tints rewind and are cosmetic.
void tw_tint_cell(tw_world *world, tw_entity layer, tw_cell cell, tw_color tint);
tw_color tw_cell_tint(const tw_world *world, tw_entity layer, tw_cell cell);

/// Draws one of a map's tiles, with its flips and animation, centred on the entity's transform. The
/// entity of a tile object has one.
typedef struct tw_tile_sprite {
    tw_tilemap_id map;
    tw_gid gid;
    tw_vec2 size;  ///< Default: the tile's.
    tw_color tint; ///< Default: white.
    /// An object layer, whose look it shares and among whose objects it is drawn; or none.
    tw_entity object_layer;
    int layer; ///< Added to that layer's number.
    bool hidden;
    int order_;
    tw_tile_ref tile_;
} tw_tile_sprite;
#define tw_tile_sprite_DEFAULTS (.tint = {1, 1, 1, 1}, .order_ = -1)
TW_DECLARE_(tw_tile_sprite);

TW_END_C
