// Reads a sheet's tags, slices, cues and image. frames.c reads its frames.
#include "base/memory.h"
#include "host/formats/aseprite/reader.h"
#include <stdlib.h>
#include <string.h>

enum {
    MAX_REPEAT = 65535
};

static const char *get_name(tw_aseprite_reader *reader, const json_t *object) {
    tw_json_require(&reader->file, object, "name");
    return tw_loader_string(reader->loader, tw_json_get_text(&reader->file, object, "name", ""));
}

static int get_frame(tw_json_file *file, const json_t *object, const char *key) {
    tw_json_require(file, object, key);
    return tw_json_get_int(file, object, key, 0, TW_MAX_SHEET_ITEMS, 0);
}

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

static void read_direction(tw_json_file *file, const json_t *json, tw_sheet_tag *tag) {
    const char *name = tw_json_get_text(file, json, "direction", "forward");
    tag->reverse = strcmp(name, "reverse") == 0 || strcmp(name, "pingpong_reverse") == 0;
    tag->ping_pong = strcmp(name, "pingpong") == 0 || strcmp(name, "pingpong_reverse") == 0;
    if (!tag->reverse && !tag->ping_pong && strcmp(name, "forward") != 0)
        tw_json_fail(file, json, "direction",
                     "this must be forward, reverse, pingpong or pingpong_reverse, not \"%.40s\"",
                     name);
}

static tw_sheet_tag read_tag(tw_aseprite_reader *reader, const json_t *json) {
    tw_json_file *file = &reader->file;
    tw_sheet_tag tag = {.name = get_name(reader, json)};
    tag.id = tw_loader_id(reader->loader, tag.name);
    int from = get_frame(file, json, "from"), to = get_frame(file, json, "to");
    tag.first = tw_aseprite_frames_before(reader, from);
    tag.count = tw_aseprite_frames_before(reader, to + 1) - tag.first;
    if (to < from)
        tw_json_fail(file, json, "to", "the tag \"%.80s\" ends at frame %d, before its start at %d",
                     tag.name, to, from);
    // The file does not say how long a frame lasts that it has left out.
    if (tag.count != to - from + 1)
        tw_json_fail(file, json, "to",
                     "the tag \"%.80s\" has frames %d to %d, but the sheet has only %d of them; "
                     "export all frames, without Ignore Empty",
                     tag.name, from, to, tag.count);
    read_direction(file, json, &tag);
    tag.repeat = read_repeat(file, json);
    return tag;
}

static void read_tags(tw_aseprite_reader *reader) {
    tw_json_file *file = &reader->file;
    const json_t *list = tw_json_get_array(file, reader->meta, "frameTags");
    int count = tw_aseprite_count(file, list);
    tw_sheet_tag *tags = tw_aseprite_items(reader, count, sizeof *tags);
    for (int i = 0; i < count && !file->has_failed; i++)
        tags[i] = read_tag(reader, tw_json_object_at(file, list, (size_t)i));
    reader->sheet.tags = tags;
    reader->sheet.tag_count = count;
}

static tw_slice_key read_key(tw_json_file *file, const json_t *json) {
    tw_slice_key key = {.frame = get_frame(file, json, "frame")};
    key.bounds = tw_aseprite_rect(file, json, "bounds");
    if (json_object_get(json, "center"))
        key.center = tw_aseprite_rect(file, json, "center");
    key.pivot = tw_xy(key.bounds.width / 2, key.bounds.height / 2);
    const json_t *pivot = tw_json_get_object(file, json, "pivot");
    if (pivot && tw_json_require(file, pivot, "x") && tw_json_require(file, pivot, "y")) {
        const int most = TW_MAX_IMAGE_SIDE;
        key.pivot.x = (float)tw_json_get_int(file, pivot, "x", -most, most, 0);
        key.pivot.y = (float)tw_json_get_int(file, pivot, "y", -most, most, 0);
    }
    return key;
}

static tw_sheet_slice read_slice(tw_aseprite_reader *reader, const json_t *json) {
    tw_json_file *file = &reader->file;
    const char *name = get_name(reader, json);
    const json_t *list = tw_json_get_array(file, json, "keys");
    int count = tw_aseprite_count(file, list);
    tw_slice_key *keys = tw_aseprite_items(reader, count, sizeof *keys);
    for (int i = 0; i < count && !file->has_failed; i++) {
        const json_t *key = tw_json_object_at(file, list, (size_t)i);
        keys[i] = read_key(file, key);
        if (i > 0 && keys[i].frame < keys[i - 1].frame)
            tw_json_fail(file, key, "frame", "keys must be in order, and %d comes after %d",
                         keys[i].frame, keys[i - 1].frame);
    }
    for (int i = 0; i < count && !file->has_failed; i++)
        keys[i].frame = tw_aseprite_frames_before(reader, keys[i].frame);
    return (tw_sheet_slice){name, keys, count, tw_loader_id(reader->loader, name)};
}

static void read_slices(tw_aseprite_reader *reader) {
    tw_json_file *file = &reader->file;
    const json_t *list = tw_json_get_array(file, reader->meta, "slices");
    int count = tw_aseprite_count(file, list);
    tw_sheet_slice *slices = tw_aseprite_items(reader, count, sizeof *slices);
    for (int i = 0; i < count && !file->has_failed; i++)
        slices[i] = read_slice(reader, tw_json_object_at(file, list, (size_t)i));
    reader->sheet.slices = slices;
    reader->sheet.slice_count = count;
}

/// One for each cel that has user data.
static void read_cues(tw_aseprite_reader *reader) {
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
            int frame = tw_aseprite_frames_before(reader, number);
            if (tw_aseprite_frames_before(reader, number + 1) > frame)
                *TW_PUSH(cues) = (tw_sheet_cue){text, frame};
        }
        if (cues.count > TW_MAX_SHEET_ITEMS)
            tw_json_fail(file, cels, NULL, "at most %d cels can have user data",
                         TW_MAX_SHEET_ITEMS);
    }
    tw_sheet_cue *kept = tw_aseprite_items(reader, (int)cues.count, sizeof *kept);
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

static tw_image_id read_image(tw_aseprite_reader *reader) {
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
    tw_aseprite_reader reader = {.loader = loader};
    tw_bytes bytes;
    tw_loader_limit_files(loader, TW_MAX_JSON_BYTES >> 20);
    if (!tw_loader_file(loader, name, &bytes, failure) || !check_kind(name, bytes, failure) ||
        !tw_json_open(&reader.file, name, bytes.data, bytes.size, failure))
        return NULL;
    reader.meta = tw_json_get_object(&reader.file, reader.file.root, "meta");
    tw_aseprite_read_frames(&reader);
    read_tags(&reader);
    read_slices(&reader);
    read_cues(&reader);
    reader.sheet.image = read_image(&reader);
    tw_json_close(&reader.file);
    tw_free(reader.numbers);

    tw_sheet_data *sheet = tw_aseprite_items(&reader, 1, sizeof *sheet);
    if (sheet)
        *sheet = reader.sheet;
    return sheet;
}
