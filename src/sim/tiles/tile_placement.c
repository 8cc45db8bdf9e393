// Where a tile's picture goes, in a cell or as an object, with Tiled's rules for flips, turns,
// offsets and alignment. Drawing and collision both use it, so they agree.
#include "sim/tiles/layout.h"

tw_vec2 tw_stated_tile_size(const tw_tileset_data *tileset, const tw_tile_data *tile) {
    if (tile && *tile->image.name && tile->region.width > 0 && tile->region.height > 0)
        return tw_xy(tile->region.width, tile->region.height);
    if (tile && *tile->image.name && tile->image.size.x > 0 && tile->image.size.y > 0)
        return tile->image.size;
    return tw_xy((float)tileset->tile_width, (float)tileset->tile_height);
}

static tw_vec2 hexagon_turn(tw_gid gid) {
    const float sine = 0.8660254f;
    if (gid & TW_TURN_60)
        return gid & TW_TURN_120 ? tw_xy(-1, 0) : tw_xy(0.5f, sine);
    return gid & TW_TURN_120 ? tw_xy(-0.5f, sine) : tw_xy(1, 0);
}

tw_tile_place tw_place_tile(const tw_map_layout *layout, const tw_tileset_data *tileset, tw_gid gid,
                            tw_vec2 size, tw_vec2 room) {
    tw_vec2 scale = {size.x > 0 ? room.x / size.x : 1, size.y > 0 ? room.y / size.y : 1};
    tw_vec2 drawn = room;
    if (tileset->keeps_aspect && scale.x != scale.y) {
        scale.x = scale.y = tw_min(scale.x, scale.y);
        drawn = tw_vec2_mul(size, scale);
    }
    tw_vec2 center = {room.x / 2, -room.y / 2};
    tw_vec2 across = {drawn.x, 0}, down = {0, drawn.y};
    bool is_hexagonal = layout->orientation == TW_HEXAGONAL;
    if ((gid & TW_FLIP_DIAGONAL) && !is_hexagonal) {
        center = tw_xy(room.y / 2, -room.x / 2);
        across = tw_xy(0, drawn.x);
        down = tw_xy(drawn.y, 0);
    }
    tw_vec2 mirror = {gid & TW_FLIP_X ? -1 : 1, gid & TW_FLIP_Y ? -1 : 1};
    tw_vec2 turn = is_hexagonal ? hexagon_turn(gid) : tw_xy(1, 0);
    across = tw_turned(turn, tw_vec2_mul(across, mirror));
    down = tw_turned(turn, tw_vec2_mul(down, mirror));
    center = tw_vec2_add(center, tw_vec2_mul(tileset->offset, scale));
    return (tw_tile_place){tw_vec2_add_scaled(center, tw_vec2_add(across, down), -0.5f), across,
                           down};
}

tw_tile_place tw_place_in_cell(const tw_node_grid *grid, const tw_tileset_data *tileset, tw_gid gid,
                               tw_vec2 size, tw_vec2 own_size) {
    const tw_map_layout *layout = &grid->layout;
    tw_vec2 cell = {(float)layout->cell_width, (float)layout->cell_height};
    tw_tile_place place =
        tw_place_tile(layout, tileset, gid, size, tileset->fills_cell ? cell : own_size);
    place.corner.y += grid->box.y;
    return place;
}

static tw_object_box tile_box(const tw_map_data *map, const tw_object_data *object) {
    const tw_tileset_data *tileset = tw_map_tileset(map, object->gid);
    tw_vec2 own = tw_stated_tile_size(tileset, tw_map_tile(map, object->gid));
    tw_vec2 size = {object->size.x != 0 ? object->size.x : own.x,
                    object->size.y != 0 ? object->size.y : own.y};
    tw_vec2 alignment = tileset->has_alignment
                            ? tileset->alignment
                            : tw_xy(map->layout.orientation == TW_ISOMETRIC ? 0.5f : 0, 1);
    return (tw_object_box){tw_vec2_mul(tw_vec2_sub(tw_xy(0.5f, 0.5f), alignment), size), size};
}

tw_object_box tw_object_box_of(const tw_map_data *map, const tw_object_data *object) {
    tw_vec2 anchor = tw_project_object_point(&map->layout, object->position);
    tw_object_box box = {tw_vec2_scale(object->size, 0.5f), object->size};
    switch (object->shape) {
    case TW_OBJECT_POINT:
    case TW_OBJECT_POLYGON:
    case TW_OBJECT_POLYLINE: return (tw_object_box){.center = anchor};
    case TW_OBJECT_TILE: box = tile_box(map, object); break;
    case TW_OBJECT_TEXT: break;
    default:
        box.center = tw_vec2_sub(tw_project_object_point(&map->layout, box.center),
                                 tw_project_object_point(&map->layout, tw_xy(0, 0)));
    }
    box.center =
        tw_vec2_add(anchor, object->angle == 0 ? box.center : tw_rotate(box.center, object->angle));
    return box;
}
