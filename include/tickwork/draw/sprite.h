/// Sprites: images that are drawn at their entity's transform.
///
///     tw_spawn(world, TW(tw_transform, .position = {160, 90}),
///              TW(tw_sprite, .image = tw_image("ships.png"), .region = {16, 0, 16, 16}));
#pragma once

#include <tickwork/assets/sheets.h>
#include <tickwork/draw/screen.h>
#include <tickwork/ecs.h>

TW_BEGIN_C

TW_DECLARE_(tw_blend);
TW_DECLARE_(tw_filter);
TW_DECLARE_(tw_trim);

/// Higher layers are drawn over lower ones. Within a layer come plain sprites, then those with
/// `y_sort`, then what draw systems draw. Of equals, the younger entity is on top, and a child
/// comes right after its parent. Neighbours in that order share a draw call if they share a filter,
/// a blend, a material, and an image or the page that small ones are packed on.
typedef struct tw_sprite {
    tw_image_id image; ///< With none, the sprite is a plain rectangle of `size`.
    tw_rect region;    ///< The part of the image, in its pixels. Default: all of it.
    tw_trim trim;      ///< Set by a sheet. Size, pivot and flips act as if nothing had been cut.
    tw_vec2 size;      ///< Before the transform's scale. Default: the region's.
    tw_vec2 pivot;     ///< The point at the transform, from (0, 0) to (1, 1). Default: the middle.
    tw_color tint;     ///< Multiplies the image. Default: white.
    int layer;
    tw_blend blend;
    tw_filter filter;
    bool flip_x, flip_y; ///< Mirror the sprite about its pivot.
    bool y_sort;         ///< Draw it over the sorted sprites of its layer whose pivot is higher up.
    bool hidden;
} tw_sprite;
#define tw_sprite_DEFAULTS (.pivot = {0.5f, 0.5f}, .tint = {1, 1, 1, 1})
TW_DECLARE_(tw_sprite);

/// The id of a texture that is drawn, not loaded: by a draw system's `into`, or by
/// `tw_render_to_texture`. It shows nothing until then, and rules cannot know its size.
tw_image_id tw_texture(const char *name);

TW_END_C
