// `tw_frame_matches`: compares a picture with its recording, pixel by pixel within a tolerance. The
// host calls it for each `frame` statement of a walk.
#include <stdlib.h>
#include <string.h>
#include <tickwork/record/walk.h>

static int levels_apart(const uint8_t *a, const uint8_t *b) {
    int most = 0;
    for (int channel = 0; channel < 4; channel++)
        if (abs(a[channel] - b[channel]) > most)
            most = abs(a[channel] - b[channel]);
    return most;
}

static bool is_in_area(const tw_frame_check *check, const tw_pixels *picture, size_t index) {
    size_t row = index / (size_t)picture->width, column = index % (size_t)picture->width;
    return tw_rect_contains(check->area, tw_xy((float)column + 0.5f, (float)row + 0.5f));
}

/// Red on a dim copy of what was expected.
static tw_pixels draw_difference(const tw_frame_check *check, const tw_pixels *expected,
                                 const tw_pixels *actual) {
    tw_pixels picture = tw_pixels_make(expected->width, expected->height);
    for (size_t i = 0; i < (size_t)picture.width * (size_t)picture.height; i++) {
        const uint8_t *before = expected->rgba + 4 * i;
        uint8_t grey = (uint8_t)((before[0] + 2 * before[1] + before[2]) / 12);
        uint8_t color[4] = {grey, grey, grey, 255};
        if (is_in_area(check, expected, i) &&
            levels_apart(before, actual->rgba + 4 * i) > check->levels)
            memcpy(color, (uint8_t[]){255, 0, 0}, 3);
        memcpy(picture.rgba + 4 * i, color, sizeof color);
    }
    return picture;
}

bool tw_frame_matches(const tw_frame_check *check, const tw_pixels *expected,
                      const tw_pixels *actual, tw_pixels *difference, tw_failure *failure) {
    if (difference)
        *difference = (tw_pixels){0};
    if (expected->width != actual->width || expected->height != actual->height)
        return tw_fail(failure, "the recording is %dx%d, but the frame is %dx%d", expected->width,
                       expected->height, actual->width, actual->height);
    int counted = 0, differing = 0, worst = 0;
    size_t first = 0;
    for (size_t i = 0; i < (size_t)actual->width * (size_t)actual->height; i++) {
        if (!is_in_area(check, actual, i))
            continue;
        int levels = levels_apart(expected->rgba + 4 * i, actual->rgba + 4 * i);
        counted++;
        worst = levels > worst ? levels : worst;
        if (levels > check->levels && differing++ == 0)
            first = i;
    }
    // The slack keeps a share such as 0.7%, which no double holds, from allowing one too few.
    int allowed = (int)(counted * check->percent / 100 + 1e-6);
    if (differing <= allowed)
        return true;
    if (difference)
        *difference = draw_difference(check, expected, actual);
    return tw_fail(failure,
                   "%d of %d pixels are off by more than %d, and %d may be; the first is at "
                   "(%d, %d), and the worst is off by %d",
                   differing, counted, check->levels, allowed, (int)(first % (size_t)actual->width),
                   (int)(first / (size_t)actual->width), worst);
}
