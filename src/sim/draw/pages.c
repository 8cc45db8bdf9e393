// Packs images onto atlas pages as they are first drawn, and follows their changes.
#include "sim/draw/pages.h"

void tw_pages_free(tw_pages *pages) {
    tw_free(pages->images.items);
    tw_shelves_free(&pages->shelves);
}

static int64_t area_of(const tw_packed_image *packed) {
    return (int64_t)(packed->width + 2 * TW_PAGE_MARGIN) * (packed->height + 2 * TW_PAGE_MARGIN);
}

static void refresh(tw_pages *pages, tw_packed_image *packed, const tw_image_data *image) {
    if (!packed->change || packed->version == image->version)
        return;
    packed->version = image->version;
    bool stays = image->rgba && image->width == packed->width && image->height == packed->height;
    packed->change = stays ? ++pages->change_count : 0;
    pages->wasted_area += stays ? 0 : area_of(packed);
}

const tw_packed_image *tw_pages_find(tw_pages *pages, const tw_image_data *image) {
    if (image->width > TW_MAX_PACKED_SIDE || image->height > TW_MAX_PACKED_SIDE)
        return NULL;
    while (pages->images.count <= image->index)
        *TW_PUSH(pages->images) = (tw_packed_image){0};
    tw_packed_image *packed = &pages->images.items[image->index];
    refresh(pages, packed, image);
    if (packed->change)
        return packed;

    tw_page_place place;
    if (!tw_shelves_place(&pages->shelves, (tw_page_limits){TW_PAGE_SIDE, TW_MAX_PAGES},
                          image->width + 2 * TW_PAGE_MARGIN, image->height + 2 * TW_PAGE_MARGIN,
                          &place))
        return NULL;
    *packed = (tw_packed_image){
        .change = ++pages->change_count,
        .place = {place.page, place.x + TW_PAGE_MARGIN, place.y + TW_PAGE_MARGIN},
        .width = image->width,
        .height = image->height,
        .version = image->version,
    };
    pages->used_area += area_of(packed);
    return packed;
}

void tw_pages_refresh(tw_pages *pages, const tw_assets *assets) {
    if (pages->assets_version == tw_assets_version(assets))
        return;
    pages->assets_version = tw_assets_version(assets);
    for (uint32_t i = 0; i < pages->images.count; i++)
        refresh(pages, &pages->images.items[i], tw_assets_image_at(assets, i));
}

// What is uploaded again is never more than what was thrown away, so this cannot thrash.
void tw_pages_compact(tw_pages *pages) {
    const int64_t least = (int64_t)TW_PAGE_SIDE * TW_PAGE_SIDE / 8;
    if (pages->wasted_area < least || pages->wasted_area < pages->used_area / 2)
        return;
    pages->images.count = 0;
    pages->used_area = pages->wasted_area = 0;
    tw_shelves_clear(&pages->shelves);
}
