// The half of a frame that holds the game: it copies all that the GPU will need.
#include "host/render/internal.h"
#include "sim/draw/canvas.h"
#include "sim/game/game.h"

static bool copy_passes(tw_renderer *renderer, const tw_draw_list *list) {
    for (uint32_t i = 0; i < list->world_count; i++)
        *TW_PUSH(renderer->frame.worlds) = list->worlds[i];
    for (uint32_t i = 0; i < list->prepass_count; i++) {
        const tw_prepass *pass = &list->prepasses[i];
        *TW_PUSH(renderer->frame.prepasses) = *pass;
        if (pass->clears && !tw_surface_fit_scene(renderer, tw_gpu_texture(renderer, pass->texture),
                                                  pass->width, pass->height))
            return false;
    }
    return true;
}

// Turns `source` into one that the renderer holds.
static bool resolve(tw_renderer *renderer, struct tw_assets *assets, const tw_draw_list *list,
                    tw_source *source) {
    if (source->kind == TW_SOURCE_NONE)
        *source = list->white;
    if (source->kind == TW_SOURCE_TEXTURE && !tw_gpu_texture(renderer, source->index)->texture)
        *source = list->transparent;
    return source->kind != TW_SOURCE_ASSET || tw_gpu_load_image(renderer, assets, source->index);
}

static bool copy_batches(tw_renderer *renderer, struct tw_assets *assets,
                         const tw_draw_list *list) {
    for (uint32_t i = 0; i < list->batch_count; i++) {
        tw_gpu_batch *copy = TW_PUSH(renderer->frame.batches);
        *copy = (tw_gpu_batch){.batch = list->batches[i]};
        tw_draw_state *state = &copy->batch.state;
        if (state->shading)
            copy->shading = *state->shading;
        state->shading = NULL;
        if (!resolve(renderer, assets, list, &state->source) ||
            (copy->shading.shader && !resolve(renderer, assets, list, &copy->shading.second)))
            return false;
    }
    return true;
}

static void start_frame(tw_gpu_frame *frame, const tw_draw_list *list) {
    frame->list = *list;
    frame->uploaded_pixels = 0;
    frame->list.pages = NULL;
    frame->list.mapped = (tw_mapped_quads){0};
    frame->list.chunks = NULL;
    frame->list.batches = NULL;
    frame->list.prepasses = NULL;
    frame->list.worlds = NULL;
    frame->batches.count = 0;
    frame->prepasses.count = 0;
    frame->worlds.count = 0;
}

bool tw_renderer_prepare(tw_renderer *renderer, tw_game *game, int width_px, int height_px,
                         float interpolation, tw_failure *failure) {
    renderer->frame.is_ready = renderer->frame.has_overlay = false;
    if (width_px < 1 || height_px < 1 || width_px > TW_MAX_IMAGE_SIDE ||
        height_px > TW_MAX_IMAGE_SIDE)
        return tw_fail(failure, "cannot draw %d by %d pixels: each side must be from 1 to %d",
                       width_px, height_px, TW_MAX_IMAGE_SIDE);

    tw_canvas *canvas = tw_game_canvas(game);
    tw_assets *assets = tw_game_assets(game);
    if (tw_canvas_swap_renderer(canvas, renderer) != renderer || renderer->canvas != canvas)
        tw_gpu_drop_all_images(renderer);
    renderer->canvas = canvas;

    tw_gpu_lend_quads(renderer, canvas);
    const tw_draw_list *list = tw_game_draw(game, width_px, height_px, interpolation);
    bool has_quads = tw_gpu_gather_quads(renderer, canvas, list);
    if (!list)
        return tw_fail(failure, "a game cannot be drawn from its own step or drawing");
    start_frame(&renderer->frame, list);
    tw_gpu_refresh_images(renderer, assets);
    renderer->frame.is_ready = has_quads && copy_passes(renderer, list) &&
                               tw_gpu_load_pages(renderer, assets, list->pages) &&
                               copy_batches(renderer, assets, list);
    return renderer->frame.is_ready || tw_gpu_fail(failure, "hold the frame");
}

bool tw_renderer_prepare_overlay(tw_renderer *renderer, tw_rect place, tw_game *overlay,
                                 int width_px, int height_px, tw_failure *failure) {
    if (!renderer->overlay) {
        renderer->overlay = TW_NEW(tw_renderer);
        *renderer->overlay = (tw_renderer){
            .device = renderer->device, .nearest = renderer->nearest, .clamped = renderer->clamped};
    }
    renderer->frame.place = place;
    renderer->frame.has_overlay =
        tw_renderer_prepare(renderer->overlay, overlay, width_px, height_px, 1, failure);
    return renderer->frame.has_overlay;
}
