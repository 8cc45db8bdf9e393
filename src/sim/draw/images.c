// From an image's id to what a draw call samples. Drawn textures are kept here and not among the
// assets, because a step can see an asset's size, and must not be able to tell what was drawn.
#include "base/context.h"
#include "base/hash.h"
#include "sim/draw/internal.h"
#include "sim/text/font.h"

void tw_canvas_define_built_ins(tw_canvas *canvas) {
    static const uint8_t white[4] = {255, 255, 255, 255};
    static const uint8_t clear[4] = {0, 0, 0, 0};
    canvas->white = tw_assets_define_image(canvas->assets, "tickwork:white", 1, 1, white);
    canvas->transparent =
        tw_assets_define_image(canvas->assets, "tickwork:transparent", 1, 1, clear);
    tw_pixels atlas = tw_font_atlas();
    canvas->font = tw_assets_define_image(canvas->assets, "tickwork:font", atlas.width,
                                          atlas.height, atlas.rgba);
    tw_pixels_free(&atlas);
}

void tw_canvas_forget_images(tw_canvas *canvas) {
    // Each slot gets an id that belongs in another, since even the zero id has an image.
    for (int i = 0; i < TW_COUNT(canvas->recent_images); i++)
        canvas->recent_images[i].id.hash = (uint64_t)i + 1;
}

uint32_t tw_canvas_texture_index(tw_canvas *canvas, uint64_t id) {
    uint32_t index = tw_map_get(&canvas->texture_index, id);
    if (index != TW_MISSING)
        return index;
    tw_map_put(&canvas->texture_index, id, canvas->textures.count);
    *TW_PUSH(canvas->textures) = (tw_drawn_texture){0};
    return canvas->textures.count - 1;
}

tw_image_id tw_texture(const char *name) {
    tw_image_id id = {tw_keep_name(tw_context_current(), name)};
    if (id.hash == 0)
        tw_mistake("draw", "tw_texture needs a name");
    else if (tw_context_current() && tw_thread_canvas)
        tw_canvas_texture_index(tw_thread_canvas, id.hash);
    return id;
}

uint32_t tw_canvas_define_texture(tw_canvas *canvas, const char *name, tw_vec2 size) {
    uint32_t index = tw_canvas_texture_index(canvas, tw_hash_name(name));
    canvas->textures.items[index] = (tw_drawn_texture){.size = size, .slot = index};
    return index;
}

static tw_sprite_image asset_image(tw_canvas *canvas, tw_image_id image) {
    const tw_image_data *data = tw_assets_image(canvas->assets, image);
    tw_sprite_image found = {
        .source = {TW_SOURCE_ASSET, data->index},
        .size = {(float)data->width, (float)data->height},
        .ignores_region = data->is_placeholder,
    };
    const tw_packed_image *packed = tw_pages_find(&canvas->pages, data);
    if (packed) {
        found.page = (tw_source){TW_SOURCE_PAGE, (uint32_t)packed->place.page};
        found.page_corner = tw_xy((float)packed->place.x, (float)packed->place.y);
    }
    return found;
}

static tw_sprite_image texture_image(tw_canvas *canvas, tw_image_id image, uint32_t index) {
    // What a pre-pass left in an earlier frame is not shown, or a picture would depend on the past.
    tw_drawn_texture texture = canvas->textures.items[index];
    bool is_current = texture.stack == 0 || texture.stack == canvas->stack;
    if (image.hash == canvas->target.hash)
        tw_mistake("draw", "the texture \"%s\" cannot be drawn into itself",
                   tw_names_find(&tw_context_current()->names, image.hash));
    else if (texture.size.x > 0 && is_current)
        return (tw_sprite_image){.source = {TW_SOURCE_TEXTURE, texture.slot}, .size = texture.size};
    return asset_image(canvas, canvas->transparent);
}

void tw_canvas_look_up(tw_canvas *canvas, tw_image_id image, tw_sprite_image *found) {
    uint32_t index = tw_map_get(&canvas->texture_index, image.hash);
    if (image.hash == 0 || index == TW_MISSING)
        *found = asset_image(canvas, image.hash == 0 ? canvas->white : image);
    else
        *found = texture_image(canvas, image, index);
    found->ignores_region |= image.hash == 0;
    found->id = image;
    found->inverse_size = tw_xy(1 / found->size.x, 1 / found->size.y);
}

tw_vec2 tw_canvas_image_size(tw_canvas *canvas, tw_image_id image) {
    return tw_canvas_image(canvas, image)->size;
}
