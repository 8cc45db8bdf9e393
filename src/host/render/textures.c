#include "host/render/internal.h"
#include "host/render/precision.h"
#include "sim/assets/assets.h"

static bool make_surface(tw_renderer *renderer, tw_surface *surface, int width, int height,
                         SDL_GPUTextureFormat format, SDL_GPUTextureUsageFlags usage) {
    SDL_GPUTextureCreateInfo info = {
        .format = format,
        .usage = SDL_GPU_TEXTUREUSAGE_SAMPLER | usage,
        .width = (Uint32)width,
        .height = (Uint32)height,
        .layer_count_or_depth = 1,
        .num_levels = 1,
    };
    SDL_GPUTexture *texture = SDL_CreateGPUTexture(renderer->device, &info);
    if (texture)
        *surface = (tw_surface){texture, width, height, format};
    return texture != NULL;
}

bool tw_surface_fit(tw_renderer *renderer, tw_surface *surface, int width, int height,
                    SDL_GPUTextureFormat format) {
    if (surface->width == width && surface->height == height && surface->format == format)
        return true;
    tw_surface_free(renderer, surface);
    return make_surface(renderer, surface, width, height, format,
                        SDL_GPU_TEXTUREUSAGE_COLOR_TARGET);
}

void tw_surface_free(tw_renderer *renderer, tw_surface *surface) {
    if (surface->texture)
        tw_gpu_cancel_uploads(renderer, surface->texture);
    SDL_ReleaseGPUTexture(renderer->device, surface->texture);
    *surface = (tw_surface){0};
}

void tw_renderer_blend_precisely(tw_renderer *renderer, bool on) {
    renderer->blends_precisely = on;
}

bool tw_surface_fit_scene(tw_renderer *renderer, tw_surface *surface, int width, int height) {
    const int64_t most_pixels = (int64_t)4096 * 4096; // A larger one may not find the memory.
    bool is_precise = renderer->blends_precisely && (int64_t)width * height <= most_pixels;
    return tw_surface_fit(renderer, surface, width, height,
                          is_precise ? TW_PRECISE_FORMAT : TW_HDR_FORMAT);
}

tw_surface *tw_gpu_texture(tw_renderer *renderer, uint32_t index) {
    while (renderer->textures.count <= index)
        *TW_PUSH(renderer->textures) = (tw_surface){0};
    return &renderer->textures.items[index];
}

static void drop_image(tw_renderer *renderer, tw_gpu_image *image) {
    tw_surface_free(renderer, &image->surface);
    *image = (tw_gpu_image){0};
}

// False if the texture cannot be brought up to date in parts.
static bool send_edits(tw_renderer *renderer, tw_assets *assets, const tw_image_data *data) {
    tw_gpu_image *image = &renderer->images.items[data->index];
    tw_image_edits edits = tw_assets_take_edits(assets, data->index);
    if (edits.since != image->version)
        return false;
    for (int i = 0; i < edits.count; i++) {
        tw_rect rect = edits.parts[i];
        tw_pixel_rect part = {(int)rect.x, (int)rect.y, (int)rect.width, (int)rect.height};
        if (!tw_gpu_upload(renderer, data, part, image->surface.texture, part.x, part.y))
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
        if (image->surface.texture && image->version != data->version &&
            !send_edits(renderer, assets, data))
            drop_image(renderer, image);
    }
}

void tw_gpu_drop_all_images(tw_renderer *renderer) {
    tw_gpu_clear_uploads(renderer);
    for (int i = 0; i < TW_MAX_PAGES; i++)
        tw_surface_free(renderer, &renderer->pages[i]);
    renderer->page_changes = 0;
    for (uint32_t i = 0; i < renderer->images.count; i++)
        drop_image(renderer, &renderer->images.items[i]);
    for (uint32_t i = 0; i < renderer->textures.count; i++)
        tw_surface_free(renderer, &renderer->textures.items[i]);
    renderer->images.count = 0;
    renderer->textures.count = 0;
}

bool tw_gpu_load_image(tw_renderer *renderer, tw_assets *assets, uint32_t index) {
    while (renderer->images.count <= index)
        *TW_PUSH(renderer->images) = (tw_gpu_image){0};
    tw_gpu_image *image = &renderer->images.items[index];
    if (image->surface.texture)
        return true;
    const tw_image_data *data = tw_assets_image_at(assets, index);
    tw_pixel_rect all = {0, 0, data->width, data->height};
    if (!make_surface(renderer, &image->surface, data->width, data->height, TW_IMAGE_FORMAT, 0) ||
        !tw_gpu_upload(renderer, data, all, image->surface.texture, 0, 0)) {
        drop_image(renderer, image);
        return false;
    }
    tw_assets_take_edits(assets, index);
    image->version = data->version;
    return true;
}

static bool load_packed(tw_renderer *renderer, const tw_image_data *data, tw_page_place place) {
    tw_surface *page = &renderer->pages[place.page];
    if (!page->texture &&
        !make_surface(renderer, page, TW_PAGE_SIDE, TW_PAGE_SIDE, TW_IMAGE_FORMAT, 0))
        return false;
    const int margin = TW_PAGE_MARGIN;
    tw_pixel_rect part = {-margin, -margin, data->width + 2 * margin, data->height + 2 * margin};
    return tw_gpu_upload(renderer, data, part, page->texture, place.x - margin, place.y - margin);
}

bool tw_gpu_load_pages(tw_renderer *renderer, const tw_assets *assets, const tw_pages *pages) {
    if (renderer->page_changes == pages->change_count)
        return true;
    for (int i = pages->shelves.page_count; i < TW_MAX_PAGES; i++)
        tw_surface_free(renderer, &renderer->pages[i]);
    for (uint32_t i = 0; i < pages->images.count; i++) {
        const tw_packed_image *packed = &pages->images.items[i];
        if (packed->change > renderer->page_changes &&
            !load_packed(renderer, tw_assets_image_at(assets, i), packed->place))
            return false;
    }
    renderer->page_changes = pages->change_count;
    return true;
}
