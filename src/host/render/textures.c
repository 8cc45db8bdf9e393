// The renderer's textures: targets to draw into, and copies of the game's images, each alone or on
// an atlas page. Pixels are copied while the game is held, and reach the GPU with the next frame.
#include "base/math/integers.h"
#include "host/render/internal.h"

#include <assert.h>
#include <string.h>

void tw_gpu_free_texture(tw_renderer *renderer, tw_gpu_texture *texture) {
    if (texture->object)
        renderer->backend->free_texture(renderer->backend, *texture);
    *texture = (tw_gpu_texture){0};
}

bool tw_gpu_fit_target(tw_renderer *renderer, tw_gpu_texture *target, int width, int height,
                       tw_gpu_format format) {
    if (target->object && target->width == width && target->height == height &&
        target->format == format)
        return true;
    tw_gpu_free_texture(renderer, target);
    *target = renderer->backend->make_texture(renderer->backend, width, height, format, true);
    return target->object != NULL;
}

bool tw_gpu_fit_hdr_target(tw_renderer *renderer, tw_gpu_texture *target, int width, int height) {
    const int64_t most_pixels = (int64_t)4096 * 4096; // A larger one may not find the memory.
    bool is_precise = renderer->blends_precisely && (int64_t)width * height <= most_pixels;
    return tw_gpu_fit_target(renderer, target, width, height,
                             is_precise ? TW_GPU_RGBA32F : TW_GPU_RGBA16F);
}

tw_gpu_texture *tw_gpu_named_texture(tw_renderer *renderer, uint32_t index) {
    while (renderer->textures.count <= index)
        *TW_PUSH(renderer->textures) = (tw_gpu_texture){0};
    return &renderer->textures.items[index];
}

// Gives `texture` an object to upload images to, unless it has one.
static bool make_once(tw_backend *backend, tw_gpu_texture *texture, int width, int height) {
    if (!texture->object)
        *texture = backend->make_texture(backend, width, height, TW_GPU_RGBA8, false);
    return texture->object != NULL;
}

// Up to its own size beyond each edge, the image repeats.
static void copy_pixels(uint8_t *to, const tw_image_data *image, tw_pixel_rect part) {
    size_t pitch = (size_t)image->width * 4;
    for (int y = part.y; y < part.y + part.height; y++) {
        const uint8_t *row = image->rgba + (size_t)((y + image->height) % image->height) * pitch;
        for (int x = part.x, end = part.x + part.width; x < end;) {
            int from = (x + image->width) % image->width;
            int count = tw_lesser(end - x, image->width - from);
            memcpy(to, row + (size_t)from * 4, (size_t)count * 4);
            to += (size_t)count * 4;
            x += count;
        }
    }
}

// Sends `part` of an image whose first texel lies at (x, y) of `texture`.
static bool upload(tw_renderer *renderer, const tw_image_data *image, tw_pixel_rect part,
                   tw_gpu_texture texture, int x, int y) {
    tw_pixel_rect place = {x + part.x, y + part.y, part.width, part.height};
    uint8_t *staging = renderer->backend->map_texture(renderer->backend, texture, place);
    if (!staging)
        return false;
    assert(image->rgba); // Drawing loads an image, and only a step releases one.
    copy_pixels(staging, image, part);
    renderer->frame.counts.uploaded_pixels += (int64_t)part.width * part.height;
    return true;
}

// False if the texture cannot be brought up to date in parts.
static bool upload_edits(tw_renderer *renderer, tw_assets *assets, const tw_image_data *data) {
    tw_gpu_image *image = &renderer->images.items[data->index];
    tw_image_edits edits = tw_assets_take_edits(assets, data->index);
    if (edits.since != image->version)
        return false;
    for (int i = 0; i < edits.count; i++) {
        tw_rect rect = edits.parts[i];
        tw_pixel_rect part = {(int)rect.x, (int)rect.y, (int)rect.width, (int)rect.height};
        if (!upload(renderer, data, part, image->texture, 0, 0))
            return false;
    }
    image->version = data->version;
    return true;
}

void tw_gpu_refresh_images(tw_renderer *renderer, tw_assets *assets) {
    if (renderer->assets_version == tw_assets_version(assets))
        return;
    renderer->assets_version = tw_assets_version(assets);
    for (uint32_t i = 0; i < renderer->images.count; i++) {
        tw_gpu_image *image = &renderer->images.items[i];
        const tw_image_data *data = tw_assets_image_at(assets, i);
        if (image->texture.object && image->version != data->version &&
            !upload_edits(renderer, assets, data))
            tw_gpu_free_texture(renderer, &image->texture);
    }
}

void tw_gpu_drop_uploads(tw_renderer *renderer) {
    for (int i = 0; i < TW_MAX_PAGES; i++)
        tw_gpu_free_texture(renderer, &renderer->pages[i]);
    for (uint32_t i = 0; i < renderer->images.count; i++)
        tw_gpu_free_texture(renderer, &renderer->images.items[i].texture);
    renderer->page_changes = renderer->images.count = 0;
}

void tw_gpu_drop_all_images(tw_renderer *renderer) {
    tw_gpu_drop_uploads(renderer);
    for (uint32_t i = 0; i < renderer->textures.count; i++)
        tw_gpu_free_texture(renderer, &renderer->textures.items[i]);
    renderer->textures.count = 0;
}

bool tw_gpu_load_image(tw_renderer *renderer, tw_assets *assets, uint32_t index) {
    while (renderer->images.count <= index)
        *TW_PUSH(renderer->images) = (tw_gpu_image){0};
    tw_gpu_image *image = &renderer->images.items[index];
    if (image->texture.object)
        return true;
    const tw_image_data *data = tw_assets_image_at(assets, index);
    if (!make_once(renderer->backend, &image->texture, data->width, data->height) ||
        !upload(renderer, data, tw_gpu_all_of(image->texture), image->texture, 0, 0)) {
        tw_gpu_free_texture(renderer, &image->texture);
        return false;
    }
    tw_assets_take_edits(assets, index);
    image->version = data->version;
    return true;
}

static bool load_packed(tw_renderer *renderer, const tw_image_data *data, tw_page_place place) {
    tw_gpu_texture *page = &renderer->pages[place.page];
    const int margin = TW_PAGE_MARGIN;
    tw_pixel_rect part = {-margin, -margin, data->width + 2 * margin, data->height + 2 * margin};
    return make_once(renderer->backend, page, TW_PAGE_SIDE, TW_PAGE_SIDE) &&
           upload(renderer, data, part, *page, place.x, place.y);
}

bool tw_gpu_load_pages(tw_renderer *renderer, const tw_assets *assets, const tw_pages *pages) {
    if (renderer->page_changes == pages->change_count)
        return true;
    for (int i = pages->shelves.page_count; i < TW_MAX_PAGES; i++)
        tw_gpu_free_texture(renderer, &renderer->pages[i]);
    for (uint32_t i = 0; i < pages->images.count; i++) {
        const tw_packed_image *packed = &pages->images.items[i];
        if (packed->change > renderer->page_changes &&
            !load_packed(renderer, tw_assets_image_at(assets, i), packed->place))
            return false;
    }
    renderer->page_changes = pages->change_count;
    return true;
}
