// The glyph atlas: images that cache the glyphs of font files, each rasterised at the size at which
// it is drawn.
#pragma once

#include "sim/assets/assets.h"
#include "sim/text/shaper.h"
#include "sim/text/shelves.h"

enum {
    TW_ATLAS_SIDE = 1024,
    TW_MAX_ATLAS_PAGES = 16,
    TW_GLYPH_PHASES = 4, ///< How finely a glyph is placed within a pixel, and sized.
};

/// The key of a glyph's bitmap.
typedef struct tw_glyph_request {
    uint32_t file, glyph;
    uint32_t em;    ///< In pixels, times `TW_GLYPH_PHASES`.
    uint32_t phase; ///< How far it is moved to the right, in the same parts of a pixel.
} tw_glyph_request;

typedef struct tw_atlas_glyph {
    tw_image_id page; ///< None if it has no ink.
    tw_rect region;   ///< With a clear texel all round.
    tw_vec2 corner;   ///< Of the region, from the glyph's origin.
} tw_atlas_glyph;

/// All zeros is empty.
typedef struct tw_atlas {
    tw_map index;
    TW_ARRAY(tw_atlas_glyph) glyphs;
    tw_shelves shelves;
    tw_image_id pages[TW_MAX_ATLAS_PAGES];
    int pages_for_a_frame; ///< How many the first frame after a clear needed.
    uint64_t frame;
} tw_atlas;

void tw_atlas_free(tw_atlas *atlas);

/// Forgets every glyph. Call it between frames.
void tw_atlas_clear(tw_atlas *atlas);

/// If `frame` is new and the atlas has grown well past what a frame needs, empties it.
void tw_atlas_begin(tw_atlas *atlas, uint64_t frame);

/// Rasterises the glyph if it is new. One that does not fit is logged once, and has no page.
tw_atlas_glyph tw_atlas_find(tw_atlas *atlas, const tw_shaper *shaper, tw_assets *assets,
                             tw_glyph_request request);
