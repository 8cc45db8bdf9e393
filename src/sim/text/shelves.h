// Shelf packing: finds room for rectangles on square pages, in rows of about their height.
#pragma once

#include "base/memory.h"

typedef struct tw_shelf {
    int page, top, height, used_width;
} tw_shelf;

/// All zeros is empty.
typedef struct tw_shelves {
    TW_ARRAY(tw_shelf) all;
    int page_count;
    int used_height; ///< Of the last page.
} tw_shelves;

typedef struct tw_page_limits {
    int side, count; ///< The side is a multiple of 8.
} tw_page_limits;

typedef struct tw_page_place {
    int page, x, y;
} tw_page_place;

/// False if no page has room.
bool tw_shelves_place(tw_shelves *shelves, tw_page_limits limits, int width, int height,
                      tw_page_place *place);

/// Leaves them empty, and keeps their memory.
void tw_shelves_clear(tw_shelves *shelves);
void tw_shelves_free(tw_shelves *shelves);
