// The `frame` statement: its name, which must be safe as a file's, and its options. The host draws
// the picture, and compare/pictures.c compares it.
#include "base/hash.h"
#include "base/utf8.h"
#include "play/walk/internal.h"
#include <math.h>
#include <string.h>

enum {
    MAX_NAME = 100,
    DEFAULT_LEVELS = 3,
};

/// With no slash, colon or full stop, a name cannot leave its folder or be taken for NAME.actual.
static void check_name(tw_walk_reader *reader, const char *name) {
    if (!name[0] || strlen(name) > MAX_NAME || strpbrk(name, "/\\:.*?\"<>|\n\t"))
        tw_fail(tw_first_fault(reader),
                "\"%s\" cannot name a frame: give from 1 to %d bytes with no folder, no "
                "extension and none of / \\ : . * ? \" < > |",
                name, MAX_NAME);
    static const char *const devices[] = {"con", "prn", "aux", "nul"};
    for (int i = 0; i < TW_COUNT(devices); i++)
        if (tw_same_letters(name, devices[i]))
            tw_fail(tw_first_fault(reader), "Windows reserves the name %s", name);
}

/// Returns whether an earlier frame has this name. Some systems take two names that differ only in
/// case for one file.
static bool note_name(tw_walk_reader *reader, tw_token name) {
    tw_map *names = &reader->walk->frame_names;
    uint64_t id = tw_hash_name(name.text);
    if (tw_map_get(names, id) != TW_MISSING)
        return true;
    for (char *next = name.text; *next; next++)
        *next = tw_lower(*next);
    uint64_t file_id = tw_hash_bytes(name.text, strlen(name.text), 1);
    if (tw_map_get(names, file_id) != TW_MISSING)
        tw_fail(tw_first_fault(reader), "two frames' names differ only in case");
    tw_map_put(names, id, 0);
    tw_map_put(names, file_id, 0);
    return false;
}

static void read_size(tw_walk_reader *reader, tw_frame_check *check) {
    static const char what[] = "a size such as 640x360, with sides from 1 to 16384";
    const char *start = reader->at;
    tw_token token;
    char *cross = tw_scan_word(&reader->at, what, &token, NULL) ? strpbrk(token.text, "xX") : NULL;
    uint64_t width = 0, height = 0;
    if (cross)
        *cross = '\0';
    if (!cross || !tw_parse_unsigned(token.text, &width) ||
        !tw_parse_unsigned(cross + 1, &height) || width < 1 || height < 1 ||
        width > TW_MAX_IMAGE_SIDE || height > TW_MAX_IMAGE_SIDE)
        tw_scan_fail(start, what, tw_first_fault(reader));
    check->width = (int)width;
    check->height = (int)height;
}

static void read_area(tw_walk_reader *reader, tw_rect *area) {
    area->x = (float)tw_walk_read_int(reader, "x", 0, TW_MAX_IMAGE_SIDE);
    area->y = (float)tw_walk_read_int(reader, "y", 0, TW_MAX_IMAGE_SIDE);
    area->width = (float)tw_walk_read_int(reader, "a width", 1, TW_MAX_IMAGE_SIDE);
    area->height = (float)tw_walk_read_int(reader, "a height", 1, TW_MAX_IMAGE_SIDE);
}

static void read_tolerance(tw_walk_reader *reader, tw_frame_check *check) {
    static const char what[] = "levels from 0 to 255, or a share from 0% to 100%";
    do {
        const char *start = reader->at;
        tw_token token;
        bool is_word = tw_scan_word(&reader->at, what, &token, NULL) && !token.is_quoted;
        char *sign = strchr(token.text, '%');
        bool is_share = sign || tw_scan_sign(&reader->at, "%");
        if (sign && !sign[1])
            *sign = '\0';
        double number;
        if (!is_word || !tw_parse_number(token.text, false, &number) || number < 0 ||
            number > (is_share ? 100 : 255) || (!is_share && number != floor(number)))
            tw_scan_fail(start, what, tw_first_fault(reader));
        else if (is_share)
            check->percent = number;
        else
            check->levels = (int)number;
    } while (tw_walk_has_more(reader) && tw_scan_sees_number(reader->at));
}

void tw_walk_read_frame(tw_walk_reader *reader) {
    tw_token name = tw_walk_read_word(reader, "a name");
    check_name(reader, name.text);
    tw_frame_check check = {.name = TW_KEEP_TEXT(reader, "%s", name.text),
                            .levels = DEFAULT_LEVELS,
                            .is_repeat = note_name(reader, name)};
    while (tw_walk_has_more(reader)) {
        if (tw_scan_keyword(&reader->at, "exact"))
            check.percent = check.levels = 0;
        else if (tw_scan_keyword(&reader->at, "tolerance"))
            read_tolerance(reader, &check);
        else if (tw_scan_keyword(&reader->at, "size"))
            read_size(reader, &check);
        else if (tw_scan_keyword(&reader->at, "area"))
            read_area(reader, &check.area);
        else
            tw_scan_fail(reader->at, "exact, tolerance, size or area", tw_first_fault(reader));
    }
    tw_walk_add(reader, (tw_walk_op){.kind = TW_OP_FRAME, .frame = TW_KEEP(reader, check)});
}
