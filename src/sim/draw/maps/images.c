// From a gid, Tiled's number for a tile, to the part of an image that it shows at this moment.
#include "base/context.h"
#include "sim/draw/maps/maps.h"
#include <tickwork/time.h>

#include <string.h>

// Tiled tints a translucent pixel as if it lay over white, and then gives it its alpha back.
static void whiten(uint8_t pixel[4]) {
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)(((pixel[i] + 255 - pixel[3]) * pixel[3] + 127) / 255);
}

static void define_copy(tw_canvas *canvas, const char *name, const tw_image_data *plain,
                        const tw_map_image *image, bool is_tinted) {
    tw_image_id id =
        tw_assets_define_image(canvas->assets, name, plain->width, plain->height, plain->rgba);
    // Defining has multiplied by alpha what already was, so each pixel is written again.
    uint8_t *copy = tw_assets_edit_image(canvas->assets, id,
                                         tw_xywh(0, 0, (float)plain->width, (float)plain->height));
    const uint8_t unwanted[4] = {(uint8_t)(image->key >> 16), (uint8_t)(image->key >> 8),
                                 (uint8_t)image->key, 255};
    const uint8_t clear[4] = {0};
    for (size_t at = 0; copy && at < (size_t)plain->width * (size_t)plain->height * 4; at += 4) {
        bool is_unwanted = image->has_key && memcmp(plain->rgba + at, unwanted, 4) == 0;
        memcpy(copy + at, is_unwanted ? clear : plain->rgba + at, 4);
        if (is_tinted)
            whiten(copy + at);
    }
}

// The copy has a name of its own, so the same file can be drawn with another key or with none.
const tw_sprite_image *tw_map_sprite_image(const tw_layer_drawing *layer,
                                           const tw_map_image *image) {
    tw_canvas *canvas = layer->canvas;
    tw_image_id id = tw_image(image->name);
    bool is_changed = image->has_key || layer->is_tinted_in_file;
    const tw_image_data *plain = is_changed ? tw_assets_image(canvas->assets, id) : NULL;
    if (plain && !plain->is_placeholder) {
        const char *name =
            tw_format("tickwork:%s:%x:%s", layer->is_tinted_in_file ? "tinted" : "keyed",
                      image->has_key ? (unsigned)image->key : ~0U, image->name);
        id.hash = tw_name_hash(name);
        if (tw_map_get(&canvas->keyed_versions, id.hash) != plain->version) {
            tw_map_put(&canvas->keyed_versions, id.hash, plain->version);
            define_copy(canvas, name, plain, image, layer->is_tinted_in_file);
            tw_canvas_forget_images(canvas);
        }
    }
    return tw_canvas_image(canvas, id);
}

// As in Tiled, a frame that has no length is the last.
static uint32_t current_frame(const tw_tile_data *tile) {
    const tw_step_time *time = tw_time();
    uint64_t now_ms = time->scene_steps * 1000 / (uint64_t)time->steps_per_second, length_ms = 0;
    for (int i = 0; i < tile->frame_count; i++) {
        length_ms += tile->frames[i].duration_ms > 0 ? (uint64_t)tile->frames[i].duration_ms : 0;
        if (tile->frames[i].duration_ms <= 0 || now_ms < length_ms)
            return tile->frames[i].id;
    }
    now_ms %= length_ms;
    const tw_tile_frame *frame = tile->frames;
    while (now_ms >= (uint64_t)frame->duration_ms)
        now_ms -= (uint64_t)frame++->duration_ms;
    return frame->id;
}

// Fills all but `own_size`. False if the tileset has no such tile.
static bool show_frame(const tw_layer_drawing *layer, const tw_map_data *map,
                       const tw_tileset_data *tileset, uint32_t id, tw_shown_tile *shown) {
    const tw_tile_data *tile = tw_map_tile(map, tileset->first_gid + id);
    bool is_loose = tile && *tile->image.name;
    if (!is_loose && !*tileset->image.name)
        return false;
    const tw_sprite_image *image =
        tw_map_sprite_image(layer, is_loose ? &tile->image : &tileset->image);
    tw_rect region = is_loose ? tile->region : tw_tileset_region(tileset, id, image->size);
    if (image->ignores_region) {
        tw_vec2 stated = tw_stated_tile_size(tileset, tile);
        region = tw_xywh(0, 0, stated.x, stated.y);
    }
    if (is_loose && !(region.width > 0 && region.height > 0))
        region = tw_xywh(0, 0, image->size.x, image->size.y);
    shown->size = tw_xy(region.width, region.height);
    shown->source = tw_quad_show_region(image, region, &shown->quad);
    return region.width > 0;
}

tw_shown_tile tw_show_tile(const tw_layer_drawing *layer, tw_tilemap_id id, const tw_map_data *map,
                           tw_gid gid) {
    const tw_tileset_data *tileset = tw_map_tileset(map, gid);
    if (!tileset)
        return (tw_shown_tile){0};
    tw_shown_tile shown = {.tileset = tileset};
    uint32_t tile_id = tw_unflipped(gid) - tileset->first_gid;
    bool is_there = show_frame(layer, map, tileset, tile_id, &shown);
    shown.own_size = shown.size;
    const tw_tile_data *tile = tw_map_tile(map, gid);
    if (is_there && tile && tile->frame_count > 0) {
        tile_id = current_frame(tile);
        is_there = show_frame(layer, map, tileset, tile_id, &shown);
    }
    if (is_there)
        return shown;
    // A map in code may have no image at all, and be there only to collide.
    if (*tileset->name || *tileset->image.name || !tw_definition_find("map", id.hash))
        tw_mistake("draw",
                   "the map \"%s\" uses tile %u of the tileset \"%s\", which has no such tile",
                   tw_name_of(id), (unsigned)tile_id, tileset->name);
    return (tw_shown_tile){0};
}
