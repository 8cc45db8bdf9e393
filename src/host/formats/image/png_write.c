// Writes pixels as a PNG file, encoded in memory so that the write is atomic.
#include "base/memory.h"
#include "host/os/files/files.h"
#include <png.h>
#include <tickwork/formats.h>

bool tw_png_write(const char *path, const tw_pixels *pixels, tw_failure *failure) {
    if (!pixels->rgba)
        return tw_fail(failure, "cannot write %s: there are no pixels", path);
    if (pixels->width < 1 || pixels->height < 1 || pixels->width > TW_MAX_PNG_SIDE ||
        pixels->height > TW_MAX_PNG_SIDE || pixels->width > TW_MAX_PNG_PIXELS / pixels->height)
        return tw_fail(
            failure, "cannot write %s at %dx%d: each side must be 1 to %d, with at most %d pixels",
            path, pixels->width, pixels->height, TW_MAX_PNG_SIDE, TW_MAX_PNG_PIXELS);

    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)pixels->width,
        .height = (png_uint_32)pixels->height,
        .format = PNG_FORMAT_RGBA,
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *bytes = tw_try_alloc(size, 1);
    if (!bytes)
        return tw_fail(failure, "cannot write %s: there is no memory to encode it", path);

    bool is_written = png_image_write_to_memory(&image, bytes, &size, 0, pixels->rgba, 0, NULL)
                          ? tw_file_write(path, bytes, size, failure)
                          : tw_fail(failure, "cannot write %s: %s", path, image.message);
    tw_free(bytes);
    return is_written;
}
