// One renderer for a file of tests, and the last picture that it drew.
#pragma once

#include "sim/draw/scene.h"
#include <stdlib.h>
#include <tickwork/gpu.h>

static tw_renderer *renderer;
static tw_pixels picture;

static inline int open_gpu(void **state) {
    tw_failure failure;
    renderer = tw_renderer_create(&failure);
    if (!renderer)
        print_error("%s\n", failure.text);
    return renderer ? 0 : -1;
}

static inline int close_gpu(void **state) {
    tw_pixels_free(&picture);
    tw_renderer_destroy(renderer);
    return 0;
}

static inline void render_at(int width, int height, float interpolation) {
    tw_failure failure;
    tw_pixels_free(&picture);
    if (!tw_render_to_pixels(renderer, scene.game, width, height, interpolation, &picture,
                             &failure))
        fail_msg("%s", failure.text);
    assert_string_equal(scene.log.text, "");
}

static inline void render(void) {
    render_at(320, 180, 1);
}

static inline const uint8_t *pixel(int x, int y) {
    return &picture.rgba[(y * picture.width + x) * 4];
}

/// The sum of one channel over the picture, with 255 as 1: the area that it covers.
static inline double area_of(int channel) {
    double sum = 0;
    for (int i = 0; i < picture.width * picture.height; i++)
        sum += picture.rgba[i * 4 + channel];
    return sum / 255;
}

/// `rgba` is 0xRRGGBBAA.
#define assert_pixel(x, y, rgba) assert_pixel_at(x, y, rgba, 0, __FILE__, __LINE__)
#define assert_pixel_near(x, y, rgba) assert_pixel_at(x, y, rgba, 1, __FILE__, __LINE__)

static inline void assert_pixel_at(int x, int y, uint32_t rgba, int tolerance, const char *file,
                                   int line) {
    const uint8_t *actual = pixel(x, y);
    for (int i = 0; i < 4; i++) {
        if (abs(actual[i] - (int)(rgba >> (24 - 8 * i) & 255)) <= tolerance)
            continue;
        print_error("(%d, %d) is %02x%02x%02x%02x, not %08x\n", x, y, actual[0], actual[1],
                    actual[2], actual[3], (unsigned)rgba);
        _fail(file, line);
    }
}
