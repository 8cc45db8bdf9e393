// What a host hands to the engine: a file's bytes or a picture's pixels, with limits on their
// sizes.
#include "base/memory.h"
#include "sim/assets/images.h"
#include <inttypes.h>

bool tw_blob_make(tw_blob *blob, uint64_t size, tw_failure *failure) {
    *blob = (tw_blob){0};
    if (size > TW_MAX_FILE_SIZE)
        return tw_fail(failure, "it has %" PRIu64 " bytes, and the limit for a file is %d MB", size,
                       TW_MAX_FILE_SIZE >> 20);
    uint8_t *data = tw_try_alloc((size_t)size + 1, 1);
    if (!data)
        return tw_fail(failure, "there is no memory for its %" PRIu64 " bytes", size);
    data[size] = 0;
    *blob = (tw_blob){data, (size_t)size};
    return true;
}

void tw_blob_free(tw_blob *blob) {
    tw_free(blob->data);
    *blob = (tw_blob){0};
}

tw_pixels tw_pixels_make(int width, int height) {
    if (!tw_is_image_size(width, height))
        return (tw_pixels){0};
    return (tw_pixels){width, height, tw_alloc((size_t)width * (size_t)height, 4)};
}

void tw_pixels_free(tw_pixels *pixels) {
    tw_free(pixels->rgba);
    *pixels = (tw_pixels){0};
}
