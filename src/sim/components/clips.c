#include "sim/components/clips.h"

#include "base/names.h"

tw_clip_id tw_clip(const char *name) {
    if (!name || !name[0]) {
        tw_mistake("components", "tw_clip was given no name");
        return (tw_clip_id){0};
    }
    tw_context *context = tw_context_current();
    return (tw_clip_id){context ? tw_names_add(&context->names, name) : tw_name_hash(name)};
}

// As in Aseprite, a ping-pong's pass is one way, and the frame where it turns shows once.
static tw_reel with_passes(tw_reel reel, int passes) {
    reel.ping_pong &= reel.count > 1;
    reel.ends = passes > 0;
    int64_t pass = reel.ping_pong ? reel.count - 1 : reel.count;
    int64_t places = reel.ends ? pass * passes + reel.ping_pong : reel.ping_pong ? 2 * pass : pass;
    reel.place_count = places < INT32_MAX ? (int)places : INT32_MAX;
    return reel;
}

static tw_reel tag_reel(const tw_sheet_data *sheet, const tw_sheet_tag *tag) {
    const tw_sheet_slice *pivot = tw_slice_find(sheet, tw_name_hash("pivot"));
    tw_reel reel = {
        .sheet = sheet,
        .pivot = pivot ? pivot : tw_slice_find(sheet, tw_name_hash("Pivot")),
        .first = tag->first,
        .count = tag->count,
        .reverse = tag->reverse,
        .ping_pong = tag->ping_pong,
    };
    return with_passes(reel, tag->repeat);
}

static tw_reel declared_reel(const tw_clip_desc *clip) {
    if (!clip || clip->count <= 0 || !(clip->regions || tw_is_area(clip->first)))
        return (tw_reel){0};
    tw_reel reel = {
        .declared = clip,
        .count = clip->count,
        .reverse = clip->reverse,
        .ping_pong = clip->mode == TW_CLIP_PING_PONG,
    };
    return with_passes(reel, clip->mode == TW_CLIP_ONCE && clip->repeat <= 0 ? 1 : clip->repeat);
}

static void report_unknown(tw_sheet_id id, const tw_sheet_data *sheet, const char *name) {
    tw_nearest nearest = {.wanted = name};
    for (int i = 0; i < sheet->tag_count; i++)
        tw_nearest_offer(&nearest, sheet->tags[i].name);
    if (nearest.name)
        tw_mistake("components", "the sheet \"%s\" has no tag \"%s\"; the nearest is \"%s\"",
                   tw_name_of(id), name, nearest.name);
    else
        tw_mistake("components",
                   "the sheet \"%s\" has no tag \"%s\", or any other; export it with Tags ticked",
                   tw_name_of(id), name);
}

tw_reel tw_reel_find(tw_sheet_id sheet_id, tw_clip_id clip) {
    const tw_sheet_data *sheet = tw_sheet_of(sheet_id);
    if (!clip.hash)
        return sheet ? tag_reel(sheet, &(tw_sheet_tag){.count = sheet->frame_count}) : (tw_reel){0};
    const tw_sheet_tag *tag = sheet ? tw_tag_find(sheet, clip.hash) : NULL;
    return tag ? tag_reel(sheet, tag) : declared_reel(tw_definition_find("clip", clip.hash));
}

void tw_reel_explain(tw_sheet_id sheet, tw_clip_id clip) {
    const tw_sheet_data *data = tw_sheet_of(sheet);
    // A sheet that did not load has said why.
    if (!clip.hash || (sheet.hash && !data))
        return;
    if (tw_definition_find("clip", clip.hash))
        tw_mistake("components",
                   "the clip %s is not played: it needs a count, and first or regions",
                   tw_name_of(clip));
    else if (data)
        report_unknown(sheet, data, tw_name_of(clip));
    else
        tw_definition_id("clip", tw_name_of(clip));
}

int tw_reel_frame_at(const tw_reel *reel, int place) {
    int last = reel->count - 1;
    int frame = (int)(place % (reel->ping_pong ? 2 * (int64_t)last : reel->count));
    frame = frame <= last ? frame : last - (frame - last);
    return reel->reverse ? last - frame : frame;
}

float tw_reel_seconds(const tw_reel *reel, int frame) {
    if (reel->sheet)
        return reel->sheet->frames[reel->first + frame].seconds;
    return reel->declared->durations ? reel->declared->durations[frame]
                                     : reel->declared->frame_seconds;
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

void tw_reel_show(const tw_reel *reel, int frame, tw_sprite *sprite) {
    if (!reel->sheet) {
        if (reel->declared->image)
            sprite->image = tw_image(reel->declared->image);
        sprite->region = region_of(reel->declared, frame);
        sprite->trim = (tw_trim){0};
        return;
    }
    const tw_sheet_frame *shown = &reel->sheet->frames[reel->first + frame];
    sprite->image = reel->sheet->image;
    sprite->region = shown->region;
    sprite->trim = shown->trim;
    const tw_slice_key *key =
        reel->pivot ? tw_slice_key_at(reel->pivot, reel->first + frame) : NULL;
    if (key) {
        tw_vec2 size = tw_canvas_size_of(shown);
        sprite->pivot =
            tw_xy((key->bounds.x + key->pivot.x) / size.x, (key->bounds.y + key->pivot.y) / size.y);
    }
}
