// The `frame` statement, and comparing pictures.
#include "base/hash.h"
#include "base/utf8.h"
#include "play/walk/walk.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_NAME = 100,
    USUAL_LEVELS = 3,
};

// ---- Reading -----------------------------------------------------------------------------------

static bool is_device_on_windows(const char *name) {
    static const char *const devices[] = {"con", "prn", "aux", "nul"};
    for (int i = 0; i < TW_COUNT(devices); i++)
        if (tw_same_letters(name, devices[i]))
            return true;
    return false;
}

/// With no slash, colon or full stop, it cannot leave its folder or be taken for NAME.actual.
static bool check_name(const char *name, tw_failure *failure) {
    size_t length = strlen(name);
    bool is_plain = length > 0 && length <= MAX_NAME && !strpbrk(name, "/\\:.*?\"<>|\n\t");
    if (!is_plain)
        return tw_fail(failure,
                       "\"%s\" cannot name a frame: give from 1 to %d bytes with no folder, no "
                       "extension and none of / \\ : . * ? \" < > |",
                       name, MAX_NAME);
    return !is_device_on_windows(name) || tw_fail(failure, "Windows reserves the name %s", name);
}

static bool read_size(tw_walk_reader *reader, tw_frame_check *check) {
    static const char what[] = "a size such as 640x360, with sides from 1 to 16384";
    const char *start = reader->at;
    tw_token token;
    char *cross = tw_scan_word(&reader->at, what, &token, NULL) ? strpbrk(token.text, "xX") : NULL;
    uint64_t width, height;
    if (cross)
        *cross = '\0';
    if (!cross || !tw_parse_unsigned(token.text, &width) ||
        !tw_parse_unsigned(cross + 1, &height) || width < 1 || height < 1 ||
        width > TW_MAX_IMAGE_SIDE || height > TW_MAX_IMAGE_SIDE)
        return tw_scan_fail(start, what, &reader->failure);
    check->width = (int)width;
    check->height = (int)height;
    return true;
}

static bool read_area(tw_walk_reader *reader, tw_frame_check *check) {
    int x, y, width, height;
    if (!tw_walk_read_int(reader, "x", 0, TW_MAX_IMAGE_SIDE, &x) ||
        !tw_walk_read_int(reader, "y", 0, TW_MAX_IMAGE_SIDE, &y) ||
        !tw_walk_read_int(reader, "a width", 1, TW_MAX_IMAGE_SIDE, &width) ||
        !tw_walk_read_int(reader, "a height", 1, TW_MAX_IMAGE_SIDE, &height))
        return false;
    check->area = tw_xywh((float)x, (float)y, (float)width, (float)height);
    return true;
}

static bool read_tolerance(tw_walk_reader *reader, tw_frame_check *check) {
    static const char what[] = "levels from 0 to 255, or a share from 0% to 100%";
    do {
        const char *start = reader->at;
        tw_token token;
        if (!tw_scan_word(&reader->at, what, &token, NULL) || token.is_quoted)
            return tw_scan_fail(start, what, &reader->failure);
        char *last = token.text + strlen(token.text) - 1;
        bool is_share = *last == '%' || tw_scan_sign(&reader->at, "%");
        if (*last == '%')
            *last = '\0';
        double number;
        if (!tw_parse_number(token.text, false, &number) || number < 0 ||
            number > (is_share ? 100 : 255) || (!is_share && number != floor(number)))
            return tw_scan_fail(start, what, &reader->failure);
        if (is_share)
            check->percent = number;
        else
            check->levels = (int)number;
    } while (tw_scan_sees_number(reader->at));
    return true;
}

static bool read_exact(tw_walk_reader *reader, tw_frame_check *check) {
    (void)reader;
    check->levels = 0;
    check->percent = 0;
    return true;
}

/// Some systems take two names that differ only in case for one file.
static bool note_name(tw_walk_reader *reader, tw_token name, bool *is_repeat) {
    tw_walk *walk = reader->walk;
    uint64_t id = tw_hash_name(name.text);
    for (char *next = name.text; *next; next++)
        *next = tw_lower(*next);
    uint64_t file_id = tw_hash_bytes(name.text, strlen(name.text), 1);
    *is_repeat = tw_map_get(&walk->frame_names, id) != TW_MISSING;
    if (*is_repeat)
        return true;
    if (tw_map_get(&walk->frame_names, file_id) != TW_MISSING)
        return tw_fail(&reader->failure, "two frames' names differ only in case");
    tw_map_put(&walk->frame_names, id, 0);
    tw_map_put(&walk->frame_names, file_id, 0);
    return true;
}

bool tw_walk_read_frame(tw_walk_reader *reader) {
    static const char *const options[] = {"exact", "tolerance", "size", "area", NULL};
    static bool (*const readers[])(tw_walk_reader *, tw_frame_check *) = {
        read_exact, read_tolerance, read_size, read_area};
    tw_walk *walk = reader->walk;
    tw_token name;
    if (!tw_scan_word(&reader->at, "a name", &name, &reader->failure) ||
        !check_name(name.text, &reader->failure))
        return false;
    tw_frame_check check = {.name = tw_walk_keep_text(walk, name.text, strlen(name.text)),
                            .levels = USUAL_LEVELS};
    if (!note_name(reader, name, &check.is_repeat))
        return false;
    for (int option; !tw_scan_end(&reader->at);)
        if (!tw_walk_read_choice(reader, options, &option) || !readers[option](reader, &check))
            return false;
    tw_walk_add(reader, (tw_walk_op){.kind = TW_OP_FRAME,
                                     .frame = tw_walk_keep(walk, &check, sizeof check)});
    return true;
}

bool tw_walk_fit_frame(tw_game *game, tw_frame_check *check, tw_failure *failure) {
    if (check->width == 0)
        tw_walk_screen_size(game, &check->width, &check->height);
    tw_rect whole = tw_xywh(0, 0, (float)check->width, (float)check->height), *area = &check->area;
    if (area->width == 0)
        *area = whole;
    return (area->x + area->width <= whole.width && area->y + area->height <= whole.height) ||
           tw_fail(failure, "the area goes outside the frame, which is %dx%d", check->width,
                   check->height);
}

// ---- Comparing ---------------------------------------------------------------------------------

static int levels_apart(const uint8_t *a, const uint8_t *b) {
    int most = 0;
    for (int channel = 0; channel < 4; channel++)
        if (abs(a[channel] - b[channel]) > most)
            most = abs(a[channel] - b[channel]);
    return most;
}

static bool counts(const tw_frame_check *check, const tw_pixels *picture, size_t index) {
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
        if (counts(check, expected, i) &&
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
        if (!counts(check, actual, i))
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
