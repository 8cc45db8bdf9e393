// The texture atlas: where small images lie on the pages that they share, so that one draw call can
// show many. The pages' pixels are only ever on the GPU: a renderer copies each image to its place.
#pragma once

#include "sim/assets/images.h"
#include "sim/text/shelves.h"

enum {
    TW_PAGE_SIDE = 2048,
    TW_MAX_PAGES = 16,
    TW_MAX_PACKED_SIDE = 512,
    /// Around each image, the texels that it would show if it repeated, as it does when unpacked.
    TW_PAGE_MARGIN = 1,
};

typedef struct tw_packed_image {
    uint64_t change;     ///< `change_count` when it last changed. 0 if it is on no page.
    tw_page_place place; ///< Of its own first texel, inside the margin.
    int width, height;
    uint32_t version; ///< Of the image.
} tw_packed_image;

/// All zeros is empty.
typedef struct tw_pages {
    TW_ARRAY(tw_packed_image) images; ///< By their index among the assets.
    tw_shelves shelves;
    uint64_t change_count; ///< By which a renderer tells what it has yet to upload.
    uint32_t assets_version;
    int64_t used_area, wasted_area; ///< In texels: all that was given out, and the abandoned part.
} tw_pages;

void tw_pages_free(tw_pages *pages);

/// Packs a loaded image unless it is packed. NULL if it is too big or finds no room.
const tw_packed_image *tw_pages_find(tw_pages *pages, const tw_image_data *image);

/// Notes the images that have changed, and drops those that were released or resized.
void tw_pages_refresh(tw_pages *pages, const tw_assets *assets);

/// If much of the area is wasted, drops every image, to be packed again when it is next drawn. Call
/// it only between frames.
void tw_pages_compact(tw_pages *pages);
