// Rasterises glyphs on demand into the atlas's pages. Nothing is evicted singly: when the atlas
// has grown too large it is cleared, and refilled by the next frame.
#include "sim/text/atlas.h"

#include "base/hash.h"
#include <assert.h>
#include <stdio.h>
#include <string.h>

enum {
    SPARE_PAGES = 2,
    MAX_GLYPHS = 65536,
};

void tw_atlas_free(tw_atlas *atlas) {
    tw_map_free(&atlas->index);
    tw_free(atlas->glyphs.items);
    tw_shelves_free(&atlas->shelves);
}

void tw_atlas_clear(tw_atlas *atlas) {
    tw_map_clear(&atlas->index);
    tw_shelves_clear(&atlas->shelves);
    atlas->glyphs.count = 0;
    atlas->pages_for_a_frame = 0;
}

void tw_atlas_begin(tw_atlas *atlas, uint64_t frame) {
    if (atlas->frame == frame)
        return;
    atlas->frame = frame;
    if (atlas->pages_for_a_frame == 0)
        atlas->pages_for_a_frame = atlas->shelves.page_count;
    if (atlas->shelves.page_count > atlas->pages_for_a_frame + SPARE_PAGES ||
        atlas->shelves.page_count >= TW_MAX_ATLAS_PAGES || atlas->glyphs.count > MAX_GLYPHS)
        tw_atlas_clear(atlas);
}

static tw_image_id page_image(tw_atlas *atlas, tw_assets *assets, int index) {
    tw_image_id *page = &atlas->pages[index];
    if (!page->hash) {
        char name[32];
        (void)snprintf(name, sizeof name, "tickwork:glyphs %d", index);
        tw_pixels blank = tw_pixels_make(TW_ATLAS_SIDE, TW_ATLAS_SIDE);
        *page = tw_assets_define_image(assets, name, blank.width, blank.height, blank.rgba);
        tw_pixels_free(&blank);
    }
    return *page;
}

/// Writes premultiplied white, and the clear margin, since the page may have been used before.
static void blit(uint8_t *page, int left, int top, const tw_glyph_bitmap *bitmap) {
    assert(left + bitmap->width + 2 <= TW_ATLAS_SIDE && top + bitmap->height + 2 <= TW_ATLAS_SIDE);
    for (int y = -1; y <= bitmap->height; y++) {
        uint8_t *texel = page + ((size_t)(top + y + 1) * TW_ATLAS_SIDE + (size_t)left) * 4;
        memset(texel, 0, ((size_t)bitmap->width + 2) * 4);
        for (int x = 0; y >= 0 && y < bitmap->height && x < bitmap->width; x++)
            memset(texel += 4, bitmap->coverage[y * bitmap->pitch + x], 4);
    }
}

static tw_atlas_glyph add_glyph(tw_atlas *atlas, tw_assets *assets, const tw_glyph_bitmap *bitmap) {
    int width = bitmap->width + 2, height = bitmap->height + 2;
    const tw_page_limits limits = {TW_ATLAS_SIDE, TW_MAX_ATLAS_PAGES};
    tw_page_place place = {0};
    bool fits = tw_shelves_place(&atlas->shelves, limits, width, height, &place);
    tw_rect region = {(float)place.x, (float)place.y, (float)width, (float)height};
    uint8_t *page =
        fits ? tw_assets_edit_image(assets, page_image(atlas, assets, place.page), region) : NULL;
    if (!page) {
        tw_log_once(TW_LOG_WARNING, "draw",
                    "some glyphs are left out: a picture's must fit %d pages of %d by %d pixels",
                    TW_MAX_ATLAS_PAGES, TW_ATLAS_SIDE, TW_ATLAS_SIDE);
        return (tw_atlas_glyph){0};
    }
    blit(page, place.x, place.y, bitmap);
    return (tw_atlas_glyph){
        .page = atlas->pages[place.page],
        .region = region,
        .corner = {(float)bitmap->left - 1, -(float)bitmap->top - 1},
    };
}

tw_atlas_glyph tw_atlas_find(tw_atlas *atlas, const tw_shaper *shaper, tw_assets *assets,
                             tw_glyph_request request) {
    uint64_t key = tw_hash_bytes(&request, sizeof request, 0);
    uint32_t index = tw_map_get(&atlas->index, key);
    if (index != TW_MISSING)
        return atlas->glyphs.items[index];

    assert(request.file < shaper->files.count);
    tw_glyph_bitmap bitmap = {0};
    bool has_ink = shaper->host.rasterize &&
                   shaper->host.rasterize(shaper->files.items[request.file].face, request.glyph,
                                          (float)request.em / TW_GLYPH_PHASES,
                                          (float)request.phase / TW_GLYPH_PHASES, &bitmap) &&
                   bitmap.width > 0 && bitmap.height > 0;
    tw_atlas_glyph glyph = has_ink ? add_glyph(atlas, assets, &bitmap) : (tw_atlas_glyph){0};
    tw_map_put(&atlas->index, key, atlas->glyphs.count);
    *TW_PUSH(atlas->glyphs) = glyph;
    return glyph;
}
