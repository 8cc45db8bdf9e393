// A game's loaded images, which are apart from its other assets as renderers keep copies of them.
#pragma once

#include <tickwork/assets.h>

typedef struct tw_assets tw_assets;

static inline bool tw_is_image_size(int width, int height) {
    return width > 0 && height > 0 && width <= TW_MAX_IMAGE_SIDE && height <= TW_MAX_IMAGE_SIDE;
}

/// Its address lasts as long as the assets. Its `rgba` lasts until `version` changes.
typedef struct tw_image_data {
    int width, height;
    const uint8_t *rgba; ///< Premultiplied. NULL while it is released.
    uint32_t index;      ///< Counts up from 0 with no gaps, for a renderer's table of textures.
    uint32_t version;    ///< Never 0. Changes when the pixels change or are released.
    bool is_placeholder; ///< A checkerboard, whose size is not the one that the game expects.
} tw_image_data;

/// An image whose size a step has asked for, as it was the first time.
typedef struct tw_measured_image {
    const char *name;
    int width, height;
} tw_measured_image;

/// In the order that they were asked for. NULL past the last one.
const tw_measured_image *tw_assets_measured(const tw_assets *assets, uint32_t index);

/// For `tw_assets_create` and `tw_assets_destroy`.
void tw_images_start(tw_assets *assets);
void tw_images_end(tw_assets *assets);

/// Loads the image if it is not in memory. Never NULL: one that fails logs why, once, and gives a
/// placeholder. The zero id gives a placeholder silently.
const tw_image_data *tw_assets_image(tw_assets *assets, tw_image_id image);

/// Reads the image's file again, if it has been asked for and has one, and logs the outcome. False
/// leaves it as it was.
bool tw_images_reload(tw_assets *assets, tw_image_id image);

/// Makes `name` an image that comes from no file, in place of what it was. `rgba` is not
/// premultiplied, and is copied. A size that `tw_pixels_make` refuses gives a logged placeholder.
tw_image_id tw_assets_define_image(tw_assets *assets, const char *name, int width, int height,
                                   const uint8_t *rgba);

/// The premultiplied pixels of an image that was defined with some, for the caller to change inside
/// `part` before the next picture is rendered. NULL for any other image.
uint8_t *tw_assets_edit_image(tw_assets *assets, tw_image_id image, tw_rect part);

/// All that has changed in an image since it had the version `since`, which is 0 if there is none.
typedef struct tw_image_edits {
    uint32_t since;
    int count;
    tw_rect parts[16];
} tw_image_edits;

/// Returns the edits and forgets them, for a renderer that need not then send the whole image.
tw_image_edits tw_assets_take_edits(tw_assets *assets, uint32_t index);

/// Frees the pixels of what `tw_image_release` has noted. Call it between steps. A defined image
/// keeps its pixels, having no file to come back from, but its version changes too.
void tw_assets_collect(tw_assets *assets);

/// Changes whenever any image's version does. A renderer then updates or frees each texture whose
/// image's version is no longer the one that it was made from.
uint32_t tw_assets_version(const tw_assets *assets);

/// The image with this `index` as it is now, without loading it. NULL past the last one.
const tw_image_data *tw_assets_image_at(const tw_assets *assets, uint32_t index);
