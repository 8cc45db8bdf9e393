// same_picture A.png B.png: succeeds if they have one size, and differ by no more than rounding.
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TOLERANCE = 3
};

/// Not through the engine, which reads nothing longer than a texture.
static png_byte *read_picture(const char *path, png_image *image) {
    *image = (png_image){.version = PNG_IMAGE_VERSION};
    png_byte *pixels = NULL;
    if (png_image_begin_read_from_file(image, path)) {
        image->format = PNG_FORMAT_RGBA;
        pixels = calloc((size_t)image->width * image->height, 4);
    }
    if (pixels && png_image_finish_read(image, NULL, pixels, 0, NULL))
        return pixels;
    printf("%s: %s\n", path, image->message);
    free(pixels);
    return NULL;
}

/// Premultiplied, as the colour of what cannot be seen does not matter.
static int channel(const png_byte *pixels, size_t at) {
    return at % 4 == 3 ? pixels[at] : pixels[at] * pixels[at | 3] / 255;
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    png_image first, second;
    png_byte *a = read_picture(argv[1], &first), *b = read_picture(argv[2], &second);
    int status = !a || !b || first.width != second.width || first.height != second.height;
    if (status)
        printf("%ux%u is not %ux%u\n", first.width, first.height, second.width, second.height);
    for (size_t at = 0; !status && at < (size_t)first.width * first.height * 4; at++) {
        status = abs(channel(a, at) - channel(b, at)) > TOLERANCE;
        if (status)
            printf("channel %zu at (%zu, %zu) is %d, not %d\n", at % 4, at / 4 % first.width,
                   at / 4 / first.width, channel(a, at), channel(b, at));
    }
    free(a);
    free(b);
    return status;
}
