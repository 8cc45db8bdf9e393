// Reads the JSON that Aseprite exports with a sprite sheet: its frames, which are put in the order
// that they have in the sprite, and then its tags, slices, cues and image.
#include "base/memory.h"
#include "host/formats/json_file.h"
#include "host/formats/readers.h"
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_MS = 100,
    MAX_MS = 3600 * 1000,
    MAX_REPEAT = 65535,
    NO_NUMBER = -1,
};

typedef struct sheet_reader {
    tw_json_file file;
    const json_t *meta;
    tw_loader *loader;
    tw_sheet_data sheet;
    int *numbers; ///< Rising: each frame's number in the sprite. NULL if they simply count from 0.
} sheet_reader;

static const char *get_name(sheet_reader *reader, const json_t *object) {
    tw_json_require(&reader->file, object, "name");
    return tw_loader_string(reader->loader, tw_json_get_text(&reader->file, object, "name", ""));
}

static int get_frame(tw_json_file *file, const json_t *object, const char *key) {
    tw_json_require(file, object, key);
    return tw_json_get_int(file, object, key, 0, TW_MAX_SHEET_ITEMS, 0);
}

static int get_length(tw_json_file *file, const json_t *object, const char *key, int least) {
    if (!object || !tw_json_require(file, object, key))
        return 0;
    return tw_json_get_int(file, object, key, least, TW_MAX_IMAGE_SIDE, 0);
}

/// The member `key`, which must be there: an object of x, y, w and h.
static tw_rect get_rect(tw_json_file *file, const json_t *object, const char *key) {
    tw_json_require(file, object, key);
    const json_t *json = tw_json_get_object(file, object, key);
    tw_rect rect;
    rect.x = (float)get_length(file, json, "x", -TW_MAX_IMAGE_SIDE);
    rect.y = (float)get_length(file, json, "y", -TW_MAX_IMAGE_SIDE);
    rect.width = (float)get_length(file, json, "w", 0);
    rect.height = (float)get_length(file, json, "h", 0);
    return rect;
}

/// How many elements or members `items` has. Past the limit it fails, and gives 0.
static int count_items(tw_json_file *file, const json_t *items) {
    size_t count = json_array_size(items) + json_object_size(items);
    if (count <= TW_MAX_SHEET_ITEMS)
        return (int)count;
    tw_json_fail(file, items, NULL, "there are %zu, and the limit is %d", count,
                 TW_MAX_SHEET_ITEMS);
    return 0;
}

/// Zeroed, and lasts as long as the sheet. Without memory it fails, and gives NULL.
static void *make_items(sheet_reader *reader, int count, size_t size) {
    if (reader->file.has_failed || count == 0)
        return NULL;
    void *items = tw_loader_memory(reader->loader, (size_t)count, size, reader->file.failure);
    reader->file.has_failed = !items;
    return items;
}

// ---- Frames ------------------------------------------------------------------------------------

typedef struct listed_frame {
    const char *name;
    const json_t *json;
    int number; ///< In the sprite, if its name tells.
} listed_frame;

static tw_vec2 get_size(tw_json_file *file, const json_t *object, const char *key, tw_vec2 size) {
    const json_t *json = tw_json_get_object(file, object, key);
    if (json) {
        size.x = (float)get_length(file, json, "w", 1);
        size.y = (float)get_length(file, json, "h", 1);
    }
    return size;
}

static void read_trim(tw_json_file *file, const json_t *json, tw_sheet_frame *frame) {
    if (!json_object_get(json, "spriteSourceSize"))
        return;
    tw_rect kept = get_rect(file, json, "spriteSourceSize");
    tw_vec2 canvas = get_size(file, json, "sourceSize", tw_xy(kept.width, kept.height));
    // "Inner Padding" is counted in `frame`, but is no part of the canvas.
    float padding = (frame->region.width - kept.width) / 2;
    if (padding < 0 || frame->region.height - kept.height != 2 * padding || kept.width == 0 ||
        kept.height == 0) {
        tw_json_fail(file, json, "spriteSourceSize", "this is %gx%g, but the frame is %gx%g",
                     (double)kept.width, (double)kept.height, (double)frame->region.width,
                     (double)frame->region.height);
        return;
    }
    frame->region =
        tw_xywh(frame->region.x + padding, frame->region.y + padding, kept.width, kept.height);
    frame->trim =
        (tw_trim){(int16_t)kept.x, (int16_t)kept.y, (int16_t)(canvas.x - kept.x - kept.width),
                  (int16_t)(canvas.y - kept.y - kept.height)};
}

static tw_sheet_frame read_frame(tw_json_file *file, const json_t *json, tw_vec2 image) {
    if (tw_json_get_bool(file, json, "rotated", false))
        tw_json_fail(file, json, "rotated",
                     "rotated frames are not supported; turn rotation off in the packer");
    tw_rect region = get_rect(file, json, "frame");
    if (region.x < 0 || region.y < 0 || region.width == 0 || region.height == 0 ||
        region.x + region.width > image.x || region.y + region.height > image.y)
        tw_json_fail(file, json, "frame", "%gx%g at (%g, %g) is not a part of a %gx%g image",
                     (double)region.width, (double)region.height, (double)region.x,
                     (double)region.y, (double)image.x, (double)image.y);
    int ms = tw_json_get_int(file, json, "duration", 0, MAX_MS, DEFAULT_MS);
    tw_sheet_frame frame = {.region = region, .seconds = (float)ms / 1000};
    if (!file->has_failed)
        read_trim(file, json, &frame);
    return frame;
}

/// Unless told otherwise, Aseprite names a frame "TITLE NUMBER.aseprite". With "Split Tags" it adds
/// "#TAG", and numbers each tag from 0.
static int number_in(const char *name) {
    const char *dot = strrchr(name, '.');
    const char *space = strrchr(name, ' ');
    if (!dot || !space || strchr(name, '#') ||
        (strcmp(dot, ".aseprite") != 0 && strcmp(dot, ".ase") != 0))
        return NO_NUMBER;
    size_t digits = strspn(space + 1, "0123456789");
    return digits >= 1 && digits <= 6 && space + 1 + digits == dot ? (int)strtol(space, NULL, 10)
                                                                   : NO_NUMBER;
}

static void list_frames(tw_json_file *file, json_t *frames, listed_frame *list, int count) {
    void *member = json_object_iter(frames);
    for (int i = 0; i < count; i++) {
        if (member) {
            list[i].name = json_object_iter_key(member);
            tw_json_require(file, frames, list[i].name);
            list[i].json = tw_json_get_object(file, frames, list[i].name);
            member = json_object_iter_next(frames, member);
        } else {
            list[i].json = tw_json_object_at(file, frames, (size_t)i);
            list[i].name = tw_json_get_text(file, list[i].json, "filename", "");
        }
        list[i].number = number_in(list[i].name);
    }
}

static int by_number(const void *a, const void *b, const void *user) {
    (void)user;
    return ((const listed_frame *)a)->number - ((const listed_frame *)b)->number;
}

/// Names may be set to count from 1. That looks like an empty first frame, unless a tag tells.
static bool counts_from_one(const sheet_reader *reader, const listed_frame *list, int count) {
    const json_t *tags = json_object_get(reader->meta, "frameTags");
    bool has_tag_at_zero = json_array_size(tags) == 0, has_tag_past_last = false;
    for (size_t i = 0; i < json_array_size(tags); i++) {
        const json_t *tag = json_array_get(tags, i);
        has_tag_at_zero |= json_number_value(json_object_get(tag, "from")) == 0;
        has_tag_past_last |= json_number_value(json_object_get(tag, "to")) >= count;
    }
    return list[0].number == 1 && list[count - 1].number == count && has_tag_at_zero &&
           !has_tag_past_last;
}

/// Goes by the numbers in the names, since a tool that sorts a hash's keys puts 10 before 2. Where
/// frames were doubled, tags still count as the sprite does, and would silently name the wrong
/// ones.
static const listed_frame *put_in_order(sheet_reader *reader, const listed_frame *list,
                                        listed_frame *ordered, int count) {
    for (int i = 0; i < count; i++)
        if ((ordered[i] = list[i]).number == NO_NUMBER)
            return list;
    tw_sort(ordered, count, by_number, NULL);
    for (int i = 1; i < count; i++) {
        if (ordered[i].number != ordered[i - 1].number)
            continue;
        if (json_array_size(json_object_get(reader->meta, "frameTags")) > 0)
            tw_json_fail(&reader->file, ordered[i].json, NULL,
                         "the sheet has frame %d twice, so its tags would play the wrong ones; "
                         "export one sprite, without Split Layers",
                         ordered[i].number);
        return list;
    }
    if (!counts_from_one(reader, ordered, count)) {
        reader->numbers = TW_NEW_ARRAY(int, (size_t)count);
        for (int i = 0; i < count; i++)
            reader->numbers[i] = ordered[i].number;
    }
    return ordered;
}

/// How many of the sheet's frames come before the sprite's frame `number`, which tags, slices and
/// cels go by. They differ where "Ignore Empty" has left frames out.
static int frames_before(const sheet_reader *reader, int number) {
    int low = 0, high = reader->sheet.frame_count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if ((reader->numbers ? reader->numbers[middle] : middle) < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void read_frames(sheet_reader *reader) {
    tw_json_file *file = &reader->file;
    json_t *frames = json_object_get(file->root, "frames");
    int count = count_items(file, frames);
    if (count == 0) {
        tw_json_fail(file, file->root, "frames", "%s",
                     frames ? "this must be a hash or an array of at least one frame"
                            : "this is missing, so the file is not a sheet from Aseprite");
        return;
    }
    listed_frame *listed = TW_NEW_ARRAY(listed_frame, 2 * (size_t)count);
    list_frames(file, frames, listed, count);
    const listed_frame *list = put_in_order(reader, listed, listed + count, count);
    tw_vec2 image =
        get_size(file, reader->meta, "size", tw_xy(TW_MAX_IMAGE_SIDE, TW_MAX_IMAGE_SIDE));
    tw_sheet_frame *read = make_items(reader, count, sizeof *read);
    for (int i = 0; i < count && !file->has_failed; i++)
        read[i] = read_frame(file, list[i].json, image);
    tw_free(listed);
    reader->sheet.frames = read;
    reader->sheet.frame_count = count;
}

// ---- Tags, slices, cues and the image ----------------------------------------------------------

/// Aseprite writes this number as a string.
static int read_repeat(tw_json_file *file, const json_t *json) {
    const char *text = json_string_value(json_object_get(json, "repeat"));
    if (!text)
        return tw_json_get_int(file, json, "repeat", 0, MAX_REPEAT, 0);
    char *end;
    long repeat = strtol(text, &end, 10);
    if (end != text && !*end && repeat >= 0 && repeat <= MAX_REPEAT)
        return (int)repeat;
    tw_json_fail(file, json, "repeat", "this must be a whole number from 0 to %d, not \"%.40s\"",
                 MAX_REPEAT, text);
    return 0;
}

static tw_sheet_tag read_tag(sheet_reader *reader, const json_t *json) {
    tw_json_file *file = &reader->file;
    tw_sheet_tag tag = {.name = get_name(reader, json)};
    tag.id = tw_loader_id(reader->loader, tag.name);
    int from = get_frame(file, json, "from"), to = get_frame(file, json, "to");
    tag.first = frames_before(reader, from);
    tag.count = frames_before(reader, to + 1) - tag.first;
    if (to < from)
        tw_json_fail(file, json, "to", "the tag \"%.80s\" ends at frame %d, before its start at %d",
                     tag.name, to, from);
    // The file does not say how long a frame lasts that it has left out.
    if (tag.count != to - from + 1)
        tw_json_fail(file, json, "to",
                     "the tag \"%.80s\" has frames %d to %d, but the sheet has only %d of them; "
                     "export all frames, without Ignore Empty",
                     tag.name, from, to, tag.count);
    const char *direction = tw_json_get_text(file, json, "direction", "forward");
    tag.reverse = strcmp(direction, "reverse") == 0 || strcmp(direction, "pingpong_reverse") == 0;
    tag.ping_pong =
        strcmp(direction, "pingpong") == 0 || strcmp(direction, "pingpong_reverse") == 0;
    if (!tag.reverse && !tag.ping_pong && strcmp(direction, "forward") != 0)
        tw_json_fail(file, json, "direction",
                     "this must be forward, reverse, pingpong or pingpong_reverse, not \"%.40s\"",
                     direction);
    tag.repeat = read_repeat(file, json);
    return tag;
}

static void read_tags(sheet_reader *reader) {
    tw_json_file *file = &reader->file;
    const json_t *list = tw_json_get_array(file, reader->meta, "frameTags");
    int count = count_items(file, list);
    tw_sheet_tag *tags = make_items(reader, count, sizeof *tags);
    for (int i = 0; i < count && !file->has_failed; i++)
        tags[i] = read_tag(reader, tw_json_object_at(file, list, (size_t)i));
    reader->sheet.tags = tags;
    reader->sheet.tag_count = count;
}

static tw_slice_key read_key(tw_json_file *file, const json_t *json) {
    tw_slice_key key = {.frame = get_frame(file, json, "frame")};
    key.bounds = get_rect(file, json, "bounds");
    if (json_object_get(json, "center"))
        key.center = get_rect(file, json, "center");
    key.pivot = tw_xy(key.bounds.width / 2, key.bounds.height / 2);
    const json_t *pivot = tw_json_get_object(file, json, "pivot");
    if (pivot && tw_json_require(file, pivot, "x") && tw_json_require(file, pivot, "y")) {
        key.pivot.x = (float)get_length(file, pivot, "x", -TW_MAX_IMAGE_SIDE);
        key.pivot.y = (float)get_length(file, pivot, "y", -TW_MAX_IMAGE_SIDE);
    }
    return key;
}

static tw_sheet_slice read_slice(sheet_reader *reader, const json_t *json) {
    tw_json_file *file = &reader->file;
    const char *name = get_name(reader, json);
    const json_t *list = tw_json_get_array(file, json, "keys");
    int count = count_items(file, list);
    tw_slice_key *keys = make_items(reader, count, sizeof *keys);
    for (int i = 0; i < count && !file->has_failed; i++) {
        const json_t *key = tw_json_object_at(file, list, (size_t)i);
        keys[i] = read_key(file, key);
        if (i > 0 && keys[i].frame < keys[i - 1].frame)
            tw_json_fail(file, key, "frame", "keys must be in order, and %d comes after %d",
                         keys[i].frame, keys[i - 1].frame);
    }
    for (int i = 0; i < count && !file->has_failed; i++)
        keys[i].frame = frames_before(reader, keys[i].frame);
    return (tw_sheet_slice){name, keys, count, tw_loader_id(reader->loader, name)};
}

static void read_slices(sheet_reader *reader) {
    tw_json_file *file = &reader->file;
    const json_t *list = tw_json_get_array(file, reader->meta, "slices");
    int count = count_items(file, list);
    tw_sheet_slice *slices = make_items(reader, count, sizeof *slices);
    for (int i = 0; i < count && !file->has_failed; i++)
        slices[i] = read_slice(reader, tw_json_object_at(file, list, (size_t)i));
    reader->sheet.slices = slices;
    reader->sheet.slice_count = count;
}

/// One for each cel that has user data.
static void read_cues(sheet_reader *reader) {
    tw_json_file *file = &reader->file;
    TW_ARRAY(tw_sheet_cue) cues = {0};
    const json_t *layers = tw_json_get_array(file, reader->meta, "layers");
    for (size_t i = 0; i < json_array_size(layers) && !file->has_failed; i++) {
        const json_t *cels = tw_json_get_array(file, tw_json_object_at(file, layers, i), "cels");
        for (size_t j = 0; j < json_array_size(cels) && !file->has_failed; j++) {
            const json_t *cel = tw_json_object_at(file, cels, j);
            const char *text = tw_json_get_text(file, cel, "data", "");
            if (!text[0])
                continue;
            int number = get_frame(file, cel, "frame");
            int frame = frames_before(reader, number);
            if (frames_before(reader, number + 1) > frame)
                *TW_PUSH(cues) = (tw_sheet_cue){text, frame};
        }
        if (cues.count > TW_MAX_SHEET_ITEMS)
            tw_json_fail(file, cels, NULL, "at most %d cels can have user data",
                         TW_MAX_SHEET_ITEMS);
    }
    tw_sheet_cue *kept = make_items(reader, (int)cues.count, sizeof *kept);
    for (uint32_t i = 0; kept && i < cues.count; i++)
        kept[i] = (tw_sheet_cue){tw_loader_string(reader->loader, cues.items[i].name),
                                 cues.items[i].frame};
    reader->sheet.cues = kept;
    reader->sheet.cue_count = (int)cues.count;
    tw_free(cues.items);
}

/// The path may be from any system, unlike one for `tw_path_name`.
static const char *file_name_in(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}

static tw_image_id read_image(sheet_reader *reader) {
    const char *sheet = reader->file.name;
    const char *given = tw_json_get_text(&reader->file, reader->meta, "image", "");
    tw_buffer own = {0};
    if (!given[0]) {
        const char *name = file_name_in(sheet);
        const char *dot = strrchr(name, '.');
        tw_buffer_print(&own, "%.*s.png", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
        given = (const char *)own.bytes;
    } else if (!*file_name_in(given)) {
        tw_json_fail(&reader->file, reader->meta, "image", "this is a folder, not an image");
    } else if (given[0] == '/' || given[0] == '\\' || given[1] == ':') {
        // A whole path is of the artist's machine, and means nothing on a player's.
        given = file_name_in(given);
    }
    const char *path = tw_loader_path(reader->loader, sheet, given);
    tw_buffer_free(&own);
    if (!path[0])
        tw_json_fail(&reader->file, reader->meta, "image", "this names no file");
    return reader->file.has_failed ? (tw_image_id){0} : tw_loader_image(reader->loader, path);
}

/// Says so if a person has named the wrong one of the three files that they have.
static bool check_kind(const char *name, tw_bytes file, tw_failure *failure) {
    bool is_png = file.size >= 4 && memcmp(file.data, "\x89PNG", 4) == 0;
    bool is_sprite =
        file.size >= 6 && file.data[3] == 0 && memcmp(file.data + 4, "\xe0\xa5", 2) == 0;
    return !(is_png || is_sprite) ||
           tw_fail(failure, "%s: this is %s; give the JSON Data file from Export Sprite Sheet",
                   name, is_png ? "an image" : "Aseprite's own format");
}

tw_sheet_data *tw_aseprite_load(tw_loader *loader, const char *name, tw_failure *failure) {
    sheet_reader reader = {.loader = loader};
    tw_bytes bytes;
    tw_loader_limit_files(loader, TW_MAX_JSON_BYTES >> 20);
    if (!tw_loader_file(loader, name, &bytes, failure) || !check_kind(name, bytes, failure) ||
        !tw_json_open(&reader.file, name, bytes.data, bytes.size, failure))
        return NULL;
    reader.meta = tw_json_get_object(&reader.file, reader.file.root, "meta");
    read_frames(&reader);
    read_tags(&reader);
    read_slices(&reader);
    read_cues(&reader);
    reader.sheet.image = read_image(&reader);
    tw_json_close(&reader.file);
    tw_free(reader.numbers);

    tw_sheet_data *sheet = make_items(&reader, 1, sizeof *sheet);
    if (sheet)
        *sheet = reader.sheet;
    return sheet;
}

const tw_decoder tw_aseprite_decoder = {.kind = TW_SHEET_DECODER, .load_sheet = tw_aseprite_load};
