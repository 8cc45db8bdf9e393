/// Pictures of a game, with no window. They go through the same passes as a window's frames.
///
///     tw_renderer *renderer = tw_renderer_create(&failure);
///     tw_pixels picture;
///     if (renderer && tw_render_to_pixels(renderer, game, 1280, 720, 1, &picture, &failure))
///         tw_png_write("frame.png", &picture, &failure);
#pragma once

#include <tickwork/formats.h>
#include <tickwork/game.h>

TW_BEGIN_C

/// The GPU, and a game's images on it. One thread may use it at a time. It may draw any game, but
/// keeps the images and textures only of the last one that it drew.
typedef struct tw_renderer tw_renderer;

/// Opens the GPU, which needs no display: by Vulkan or Metal, or else by GL, unless the environment
/// variable TICKWORK_RENDERER chooses. If none is usable, `failure` says what to install.
tw_renderer *tw_renderer_create(tw_failure *failure);

/// NULL is ignored.
void tw_renderer_destroy(tw_renderer *renderer);

/// Draws `game` at `interpolation`, from 0 (the step before) to 1 (now), and returns when the
/// picture can be read. Call it between steps, or before the first. Each side is from 1 to 16,384
/// pixels. Free `pixels` with `tw_pixels_free`; after a failure it is empty.
bool tw_render_to_pixels(tw_renderer *renderer, tw_game *game, int width, int height,
                         float interpolation, tw_pixels *pixels, tw_failure *failure);

/// The same into `tw_texture(name)`, which the game's sprites can then show through this renderer.
bool tw_render_to_texture(tw_renderer *renderer, tw_game *game, int width, int height,
                          float interpolation, const char *name, tw_failure *failure);

/// What a frame's sprites, shapes and text cost. Bloom and the tone map are not counted.
typedef struct tw_draw_counts {
    int draw_calls;
    int instances; ///< Quads sent to the GPU: one for each sprite, glyph, line, box or circle.
    int64_t uploaded_pixels; ///< Of images and glyphs that were new to the GPU, or had changed.
} tw_draw_counts;

/// Of the last frame that `renderer` drew.
tw_draw_counts tw_renderer_counts(const tw_renderer *renderer);

TW_END_C
