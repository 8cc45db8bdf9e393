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
static bool check_name(const char *name, tw_failure *failure) {
    size_t length = strlen(name);
    bool is_plain = length > 0 && length <= MAX_NAME && !strpbrk(name, "/\\:.*?\"<>|\n\t");
    if (!is_plain)
        return tw_fail(failure,
                       "\"%s\" cannot name a frame: give from 1 to %d bytes with no folder, no "
                       "extension and none of / \\ : . * ? \" < > |",
                       name, MAX_NAME);
    static const char *const devices[] = {"con", "prn", "aux", "nul"};
    for (int i = 0; i < TW_COUNT(devices); i++)
        if (tw_same_letters(name, devices[i]))
            return tw_fail(failure, "Windows reserves the name %s", name);
    return true;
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
    tw_token name;
    if (!tw_scan_word(&reader->at, "a name", &name, &reader->failure) ||
        !check_name(name.text, &reader->failure))
        return false;
    tw_frame_check check = {.name = TW_KEEP_TEXT(reader, "%s", name.text),
                            .levels = DEFAULT_LEVELS};
    if (!note_name(reader, name, &check.is_repeat))
        return false;
    for (int option; !tw_scan_end(&reader->at);)
        if (!tw_walk_read_choice(reader, options, &option) || !readers[option](reader, &check))
            return false;
    tw_walk_add(reader, (tw_walk_op){.kind = TW_OP_FRAME, .frame = TW_KEEP(reader, check)});
    return true;
}
