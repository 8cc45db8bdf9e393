// Allocating a picture's pixels, with a limit on the size that a file can ask for.
#include "base/memory.h"
#include "sim/assets/images.h"

tw_pixels tw_pixels_make(int width, int height) {
    if (!tw_is_image_size(width, height))
        return (tw_pixels){0};
    return (tw_pixels){width, height, tw_alloc((size_t)width * (size_t)height, 4)};
}

void tw_pixels_free(tw_pixels *pixels) {
    tw_free(pixels->rgba);
    *pixels = (tw_pixels){0};
}
