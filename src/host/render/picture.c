// Frames that go into memory or a texture, and not to a window.
#include "base/math/integers.h"
#include "host/render/internal.h"
#include "sim/game/game.h"

// Prepares a frame of the game, and has it drawn into the renderer's picture.
static bool render(tw_renderer *renderer, tw_game *game, int width, int height, float interpolation,
                   bool waits_for_gpu, tw_failure *failure) {
    tw_backend *backend = renderer->backend;
    if (!tw_renderer_prepare(renderer, game, width, height, interpolation, failure))
        return false;
    bool has_begun = backend->begin_frame(backend, NULL);
    // A lost GPU has just come back, without the images that the frame was prepared with.
    if (!has_begun && renderer->renewals != backend->renewals) {
        if (!tw_renderer_prepare(renderer, game, width, height, interpolation, failure))
            return false;
        has_begun = backend->begin_frame(backend, NULL);
    }
    if (!has_begun)
        return tw_gpu_fail(renderer, failure, "draw the picture");
    bool is_drawn = tw_gpu_draw_picture(renderer);
    // Even after a failure, as the frame may carry images that later ones need.
    bool is_submitted = backend->end_frame(backend, waits_for_gpu);
    return (is_drawn && is_submitted) || tw_gpu_fail(renderer, failure, "draw the picture");
}

bool tw_render_to_pixels(tw_renderer *renderer, tw_game *game, int width, int height,
                         float interpolation, tw_pixels *pixels, tw_failure *failure) {
    *pixels = (tw_pixels){0};
    return render(renderer, game, width, height, interpolation, false, failure) &&
           (renderer->backend->read_texture(renderer->backend, renderer->picture, pixels) ||
            tw_gpu_fail(renderer, failure, "hand over the picture"));
}

tw_readback *tw_renderer_start_readback(tw_renderer *renderer, tw_game *game, int width_px,
                                        int height_px) {
    return render(renderer, game, width_px, height_px, 1, false, NULL)
               ? renderer->backend->start_readback(renderer->backend, renderer->picture)
               : NULL;
}

bool tw_render_to_texture(tw_renderer *renderer, tw_game *game, int width, int height,
                          float interpolation, const char *name, tw_failure *failure) {
    if (!name || !*name)
        return tw_fail(failure, "a texture to draw into needs a name");
    if (!render(renderer, game, width, height, interpolation, true, failure))
        return false;
    // Unlike an image or a pre-pass, it could not be made again.
    tw_backend *backend = renderer->backend;
    if (backend->keep_texture && !backend->keep_texture(backend, renderer->picture))
        return tw_gpu_fail(renderer, failure, "keep the picture");

    // Swapped in afterwards, so that the frame may show what the texture held before.
    uint32_t index =
        tw_canvas_define_texture(tw_game_canvas(game), name, tw_xy((float)width, (float)height));
    tw_gpu_texture *texture = tw_gpu_named_texture(renderer, index);
    tw_gpu_texture old = *texture;
    *texture = renderer->picture;
    renderer->picture = old;
    renderer->frame.is_ready = false;
    return true;
}

void tw_unpremultiply(const tw_pixels *pixels) {
    uint8_t *end = pixels->rgba + (size_t)pixels->width * (size_t)pixels->height * 4;
    for (uint8_t *pixel = pixels->rgba; pixel < end; pixel += 4) {
        if (pixel[3] == 255)
            continue;
        // Added light has colour but no alpha, which a PNG cannot hold, so it is given some.
        int alpha = tw_greater(tw_greater(pixel[0], pixel[1]), tw_greater(pixel[2], pixel[3]));
        for (int i = 0; i < 3 && alpha > 0; i++)
            pixel[i] = (uint8_t)((pixel[i] * 255 + alpha / 2) / alpha);
        pixel[3] = (uint8_t)alpha;
    }
}
