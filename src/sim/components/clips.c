// Finding a clip by name, and reading its frames in the order that they play.
#include "sim/components/clips.h"

#include <assert.h>

tw_clip_id tw_clip(const char *name) {
    if (!name || !*name)
        tw_mistake("components", "tw_clip was given no name");
    return (tw_clip_id){tw_keep_name(tw_context_current(), name)};
}

// As in Aseprite, a ping-pong's pass is one way, and the frame where it turns shows once.
static tw_flipbook with_passes(tw_flipbook book, int passes) {
    book.ping_pong &= book.count > 1;
    book.ends = passes > 0;
    int64_t pass = book.ping_pong ? book.count - 1 : book.count;
    int64_t places = book.ends ? pass * passes + book.ping_pong : book.ping_pong ? 2 * pass : pass;
    book.length = places < INT32_MAX ? (int)places : INT32_MAX;
    return book;
}

static tw_flipbook tag_flipbook(const tw_sheet_data *sheet, const tw_sheet_tag *tag) {
    const tw_sheet_slice *pivot = tw_slice_find(sheet, tw_name_hash("pivot"));
    tw_flipbook book = {
        .sheet = sheet,
        .pivot = pivot ? pivot : tw_slice_find(sheet, tw_name_hash("Pivot")),
        .first = tag->first,
        .count = tag->count,
        .reverse = tag->reverse,
        .ping_pong = tag->ping_pong,
    };
    return with_passes(book, tag->repeat);
}

static tw_flipbook declared_flipbook(const tw_clip_desc *clip) {
    if (!clip || clip->count <= 0 || !(clip->regions || tw_has_size(clip->first)))
        return (tw_flipbook){0};
    tw_flipbook book = {
        .declared = clip,
        .count = clip->count,
        .reverse = clip->reverse,
        .ping_pong = clip->mode == TW_CLIP_PING_PONG,
    };
    return with_passes(book, clip->mode == TW_CLIP_ONCE && clip->repeat <= 0 ? 1 : clip->repeat);
}

void tw_report_not_in_sheet(tw_sheet_id sheet, const char *kind, const char *box,
                            tw_nearest nearest) {
    tw_mistake("components", "the sheet \"%s\" has no %s \"%s\"%s", tw_name_of(sheet), kind,
               nearest.wanted,
               nearest.name ? tw_format("; the nearest is \"%s\"", nearest.name)
                            : tw_format(", or any other; export it with %s ticked", box));
}

tw_flipbook tw_flipbook_find(tw_sheet_id sheet_id, tw_clip_id clip) {
    const tw_sheet_data *sheet = tw_sheet_of(sheet_id);
    if (!clip.hash)
        return sheet ? tag_flipbook(sheet, &(tw_sheet_tag){.count = sheet->frame_count})
                     : (tw_flipbook){0};
    const tw_sheet_tag *tag = sheet ? tw_tag_find(sheet, clip.hash) : NULL;
    return tag ? tag_flipbook(sheet, tag)
               : declared_flipbook(tw_definition_find("clip", clip.hash));
}

void tw_report_missing_clip(tw_sheet_id sheet, tw_clip_id clip) {
    const tw_sheet_data *data = tw_sheet_of(sheet);
    // A sheet that did not load has said why.
    if (!clip.hash || (sheet.hash && !data))
        return;
    tw_nearest nearest = {.wanted = tw_name_of(clip)};
    for (int i = 0; data && i < data->tag_count; i++)
        tw_nearest_offer(&nearest, data->tags[i].name);
    if (tw_definition_find("clip", clip.hash))
        tw_mistake("components",
                   "the clip %s is not played: it needs a count, and first or regions",
                   tw_name_of(clip));
    else if (data)
        tw_report_not_in_sheet(sheet, "tag", "Tags", nearest);
    else
        tw_definition_id("clip", tw_name_of(clip)); // Logs the nearest declared clip.
}

int tw_flipbook_frame(const tw_flipbook *book, int place) {
    assert(book->count > 0 && place >= 0);
    int last = book->count - 1;
    int frame = (int)(place % (book->ping_pong ? 2 * (int64_t)last : book->count));
    frame = frame <= last ? frame : last - (frame - last);
    return book->reverse ? last - frame : frame;
}

float tw_flipbook_seconds(const tw_flipbook *book, int frame) {
    if (book->sheet)
        return book->sheet->frames[book->first + frame].seconds;
    return book->declared->durations ? book->declared->durations[frame]
                                     : book->declared->frame_seconds;
}

static tw_rect region_of(const tw_clip_desc *clip, int frame) {
    if (clip->regions)
        return clip->regions[frame];
    int row = clip->columns > 0 ? frame / clip->columns : 0;
    int column = frame - row * clip->columns;
    tw_rect region = clip->first;
    region.x += (float)column * (clip->stride.x != 0 ? clip->stride.x : region.width);
    region.y += (float)row * (clip->stride.y != 0 ? clip->stride.y : region.height);
    return region;
}

void tw_flipbook_show(const tw_flipbook *book, int frame, tw_sprite *sprite) {
    if (!book->sheet) {
        if (book->declared->image)
            sprite->image = tw_image(book->declared->image);
        sprite->region = region_of(book->declared, frame);
        sprite->trim = (tw_trim){0};
        return;
    }
    const tw_sheet_frame *shown = &book->sheet->frames[book->first + frame];
    sprite->image = book->sheet->image;
    sprite->region = shown->region;
    sprite->trim = shown->trim;
    const tw_slice_key *key =
        book->pivot ? tw_slice_key_at(book->pivot, book->first + frame) : NULL;
    if (key) {
        tw_vec2 size = tw_untrimmed_size(shown->region, shown->trim);
        sprite->pivot =
            tw_xy((key->bounds.x + key->pivot.x) / size.x, (key->bounds.y + key->pivot.y) / size.y);
    }
}
