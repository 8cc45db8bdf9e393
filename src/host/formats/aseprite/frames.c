// Reads a sheet's frames, and puts them in the order that they have in the sprite.
#include "base/memory.h"
#include "host/formats/aseprite/reader.h"
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_MS = 100,
    MAX_MS = 3600 * 1000,
    NO_NUMBER = -1,
};

typedef struct listed_frame {
    const char *name;
    const json_t *json;
    int number; ///< In the sprite, if its name tells.
} listed_frame;

static int get_length(tw_json_file *file, const json_t *object, const char *key, int least) {
    if (!object || !tw_json_require(file, object, key))
        return 0;
    return tw_json_get_int(file, object, key, least, TW_MAX_IMAGE_SIDE, 0);
}

tw_rect tw_aseprite_rect(tw_json_file *file, const json_t *object, const char *key) {
    tw_json_require(file, object, key);
    const json_t *json = tw_json_get_object(file, object, key);
    tw_rect rect;
    rect.x = (float)get_length(file, json, "x", -TW_MAX_IMAGE_SIDE);
    rect.y = (float)get_length(file, json, "y", -TW_MAX_IMAGE_SIDE);
    rect.width = (float)get_length(file, json, "w", 0);
    rect.height = (float)get_length(file, json, "h", 0);
    return rect;
}

int tw_aseprite_count(tw_json_file *file, const json_t *items) {
    size_t count = json_array_size(items) + json_object_size(items);
    if (count <= TW_MAX_SHEET_ITEMS)
        return (int)count;
    tw_json_fail(file, items, NULL, "there are %zu, and the limit is %d", count,
                 TW_MAX_SHEET_ITEMS);
    return 0;
}

void *tw_aseprite_items(tw_aseprite_reader *reader, int count, size_t size) {
    if (reader->file.has_failed || count == 0)
        return NULL;
    void *items = tw_loader_memory(reader->loader, (size_t)count, size, reader->file.failure);
    reader->file.has_failed = !items;
    return items;
}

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
    tw_rect kept = tw_aseprite_rect(file, json, "spriteSourceSize");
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
    tw_rect region = tw_aseprite_rect(file, json, "frame");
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
static bool counts_from_one(const tw_aseprite_reader *reader, const listed_frame *list, int count) {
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
static const listed_frame *put_in_order(tw_aseprite_reader *reader, const listed_frame *list,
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

int tw_aseprite_frames_before(const tw_aseprite_reader *reader, int number) {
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

void tw_aseprite_read_frames(tw_aseprite_reader *reader) {
    tw_json_file *file = &reader->file;
    json_t *frames = json_object_get(file->root, "frames");
    int count = tw_aseprite_count(file, frames);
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
    tw_sheet_frame *read = tw_aseprite_items(reader, count, sizeof *read);
    for (int i = 0; i < count && !file->has_failed; i++)
        read[i] = read_frame(file, list[i].json, image);
    tw_free(listed);
    reader->sheet.frames = read;
    reader->sheet.frame_count = count;
}
