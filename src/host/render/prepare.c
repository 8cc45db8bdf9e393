// The half of a frame that holds the game: it runs the game's drawing, and copies all that the GPU
// will need of the draw list and the assets.
#include "host/render/internal.h"
#include "sim/game/game.h"

static bool copy_passes(tw_renderer *renderer, const tw_draw_list *list) {
    for (uint32_t i = 0; i < list->world_count; i++)
        *TW_PUSH(renderer->frame.worlds) = list->worlds[i];
    for (uint32_t i = 0; i < list->prepass_count; i++) {
        const tw_prepass *pass = &list->prepasses[i];
        *TW_PUSH(renderer->frame.prepasses) = *pass;
        if (pass->clears &&
            !tw_gpu_fit_hdr_target(renderer, tw_gpu_named_texture(renderer, pass->texture),
                                   pass->width, pass->height))
            return false;
    }
    return true;
}

// Turns `source` into one that the renderer has a texture for.
static bool resolve(tw_renderer *renderer, const tw_draw_list *list, tw_source *source) {
    if (source->kind == TW_SOURCE_NONE)
        *source = list->white;
    if (source->kind == TW_SOURCE_TEXTURE && !tw_gpu_named_texture(renderer, source->index)->object)
        *source = list->transparent;
    return source->kind != TW_SOURCE_ASSET ||
           tw_gpu_load_image(renderer, list->assets, source->index);
}

static bool copy_batches(tw_renderer *renderer, const tw_draw_list *list) {
    for (uint32_t i = 0; i < list->batch_count; i++) {
        tw_prepared_batch *copy = TW_PUSH(renderer->frame.batches);
        *copy = (tw_prepared_batch){.batch = list->batches[i]};
        tw_draw_state *state = &copy->batch.state;
        if (state->shading)
            copy->shading = *state->shading;
        state->shading = NULL;
        if (!resolve(renderer, list, &state->source) ||
            (copy->shading.shader && !resolve(renderer, list, &copy->shading.second)))
            return false;
    }
    return true;
}

static bool copy_list(tw_renderer *renderer, const tw_draw_list *list) {
    tw_prepared_frame *frame = &renderer->frame;
    frame->width = list->width;
    frame->height = list->height;
    frame->area = list->area;
    frame->transition = list->transition;
    frame->counts = (tw_draw_counts){(int)list->batch_count, (int)list->quad_count, 0};
    frame->batches.count = frame->prepasses.count = frame->worlds.count = 0;
    tw_gpu_refresh_images(renderer, list->assets);
    return tw_gpu_gather_quads(renderer, list) && copy_passes(renderer, list) &&
           tw_gpu_load_pages(renderer, list->assets, list->pages) && copy_batches(renderer, list);
}

bool tw_renderer_prepare(tw_renderer *renderer, tw_game *game, int width_px, int height_px,
                         float interpolation, tw_failure *failure) {
    renderer->frame.is_ready = renderer->frame.has_overlay = false;
    if (!tw_is_image_size(width_px, height_px))
        return tw_fail(failure, "cannot draw %d by %d pixels: each side must be from 1 to %d",
                       width_px, height_px, TW_MAX_IMAGE_SIDE);

    // Either may be new at an old one's address, so each must remember the other.
    tw_canvas *canvas = tw_game_canvas(game);
    uintptr_t tag = (uintptr_t)renderer;
    if (tw_canvas_swap_tag(canvas, tag) != tag || renderer->canvas != canvas)
        tw_gpu_drop_all_images(renderer);
    else if (renderer->renewals != renderer->backend->renewals)
        tw_gpu_drop_uploads(renderer);
    renderer->canvas = canvas;
    renderer->renewals = renderer->backend->renewals;

    tw_mapped_quads mapped = tw_gpu_map_quads(renderer);
    tw_canvas_write_quads_to(canvas, mapped.quads, mapped.capacity);
    const tw_draw_list *list = tw_game_draw(game, width_px, height_px, interpolation);
    tw_canvas_write_quads_to(canvas, NULL, 0);
    if (!list)
        return tw_fail(failure, "a game cannot be drawn from its own step or drawing");
    renderer->frame.is_ready = copy_list(renderer, list);
    return renderer->frame.is_ready || tw_gpu_fail(renderer, failure, "hold the frame");
}

bool tw_renderer_prepare_overlay(tw_renderer *renderer, tw_rect place, tw_game *overlay,
                                 int width_px, int height_px, tw_failure *failure) {
    if (!renderer->overlay)
        renderer->overlay = tw_renderer_create_on(renderer->backend);
    renderer->frame.place = place;
    renderer->frame.has_overlay =
        tw_renderer_prepare(renderer->overlay, overlay, width_px, height_px, 1, failure);
    return renderer->frame.has_overlay;
}

bool tw_renderer_has_overlay(const tw_renderer *renderer) {
    return renderer->frame.has_overlay;
}
