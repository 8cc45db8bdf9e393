// A rectangle goes on the newest shelf that has room and is at most half as high again, or else on
// a new shelf. Nothing is ever removed singly.
#include "sim/text/shelves.h"

#include <assert.h>

enum {
    SHELF_STEP = 8 ///< Heights are rounded up to it, so that things of a kind share shelves.
};

bool tw_shelves_place(tw_shelves *shelves, tw_page_limits limits, int width, int height,
                      tw_page_place *place) {
    assert(limits.side % SHELF_STEP == 0);
    if (width > limits.side || height > limits.side)
        return false;
    height = (height + SHELF_STEP - 1) / SHELF_STEP * SHELF_STEP;
    tw_shelf *shelf = NULL;
    for (uint32_t i = shelves->all.count; !shelf && i-- > 0;) {
        tw_shelf *old = &shelves->all.items[i];
        if (old->height >= height && old->height <= height + height / 2 &&
            old->used_width + width <= limits.side)
            shelf = old;
    }
    if (!shelf) {
        if (shelves->page_count == 0 || shelves->used_height + height > limits.side) {
            if (shelves->page_count == limits.count)
                return false;
            shelves->page_count++;
            shelves->used_height = 0;
        }
        shelf = TW_PUSH(shelves->all);
        *shelf = (tw_shelf){shelves->page_count - 1, shelves->used_height, height, 0};
        shelves->used_height += height;
    }
    *place = (tw_page_place){shelf->page, shelf->used_width, shelf->top};
    shelf->used_width += width;
    return true;
}

void tw_shelves_clear(tw_shelves *shelves) {
    shelves->all.count = 0;
    shelves->page_count = 0;
}

void tw_shelves_free(tw_shelves *shelves) {
    tw_free(shelves->all.items);
}
