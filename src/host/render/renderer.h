// What the host asks of a renderer beyond tickwork/gpu.h: above all, to draw into a window. A frame
// has two halves, so that another thread can step the game while this one waits on the window.
#pragma once

#include "host/os/graphics.h"
#include "sim/draw/canvas.h"
#include <tickwork/gpu.h>

struct tw_backend;

/// Reads "gpu", "gl" or "gles". A failure starts with `source`, which is where `name` came from.
bool tw_graphics_api_parse(const char *source, const char *name, tw_graphics_api *api,
                           tw_failure *failure);

typedef struct tw_renderer_desc {
    tw_graphics_api api;
    /// It also draws into a window, with vsync on. Only the main thread may use it then. In a
    /// browser that is the page's canvas.
    bool has_window;
    tw_window_maker window; ///< On a desktop. Its window must outlive the renderer.
} tw_renderer_desc;

/// `tw_renderer_create`, with more to say.
tw_renderer *tw_renderer_open(const tw_renderer_desc *desc, tw_failure *failure);

/// A renderer that draws with `backend`, and destroys it in the end.
tw_renderer *tw_renderer_create_on(struct tw_backend *backend);

/// May wait on the window system, so call it without the game. Where frames cannot be shown
/// without vsync, it stays on.
void tw_renderer_set_vsync(tw_renderer *renderer, bool on);

/// Has scenes and pre-passes blended in 32-bit floats, at twice the bandwidth, for pictures that
/// drivers must agree on. Each rounds half floats in its own way, which adds up under many layers.
void tw_renderer_blend_precisely(tw_renderer *renderer, bool on);

/// The first half, for which the caller holds the game: runs its drawing for a window of this size
/// in pixels, and copies all that the frame needs. It waits for neither the GPU nor the window.
bool tw_renderer_prepare(tw_renderer *renderer, tw_game *game, int width_px, int height_px,
                         float interpolation, tw_failure *failure);

/// After `tw_renderer_prepare`, and for that frame alone: puts it at `place` in a window of this
/// size, and draws over the window what `overlay` has in screen space.
bool tw_renderer_prepare_overlay(tw_renderer *renderer, tw_rect place, tw_game *overlay,
                                 int width_px, int height_px, tw_failure *failure);

/// Whether the prepared frame has one. It can have no second.
bool tw_renderer_has_overlay(const tw_renderer *renderer);

/// Like `tw_render_to_pixels`, but it does not wait for the GPU. It takes the place of a prepared
/// frame. Destroy the result, which is NULL after a failure, before the renderer.
tw_readback *tw_renderer_start_readback(tw_renderer *renderer, tw_game *game, int width_px,
                                        int height_px);

typedef enum tw_presented {
    TW_PRESENTED,
    TW_PRESENT_SKIPPED, ///< The window gave no texture, as when it is minimised.
    TW_PRESENT_FAILED,
    TW_PRESENT_DROPPED, ///< The GPU has lost what the frame needs. Go on, and prepare the next.
} tw_presented;

/// The second half: draws the prepared frame and shows it, stretched if the window's size has
/// changed since. It touches no game, and may block for as long as the window is hidden.
tw_presented tw_renderer_present(tw_renderer *renderer, tw_failure *failure);
