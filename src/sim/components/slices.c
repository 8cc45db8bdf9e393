// The parts of a sprite sheet that are not played: slices, as hit boxes, sprites or nine-patches,
// and single frames.
#include "sim/components/clips.h"
#include "sim/physics/geometry/geometry.h"

static const tw_sheet_slice *find_slice(tw_sheet_id id, const tw_sheet_data *sheet,
                                        const char *name) {
    const tw_sheet_slice *slice = sheet ? tw_slice_find(sheet, tw_name_hash(name)) : NULL;
    if (slice || !sheet)
        return slice;
    tw_nearest nearest = {.wanted = name ? name : ""};
    for (int i = 0; i < sheet->slice_count; i++)
        tw_nearest_offer(&nearest, sheet->slices[i].name);
    tw_report_not_in_sheet(id, "slice", "Slices", nearest);
    return NULL;
}

typedef struct placed_slice {
    const tw_slice_key *key; ///< NULL if it is hidden.
    tw_transform transform;  ///< From the slice's corner, in the canvas's pixels, to the world.
} placed_slice;

static void warn_if_drawn_elsewhere(const tw_sprite *sprite, bool has_pivot_slice, tw_vec2 canvas,
                                    tw_sheet_id sheet) {
    if (!sprite)
        return;
    bool is_resized = (sprite->size.x != 0 || sprite->size.y != 0) &&
                      (sprite->size.x != canvas.x || sprite->size.y != canvas.y);
    bool is_shifted = !has_pivot_slice && (sprite->pivot.x != 0.5f || sprite->pivot.y != 0.5f);
    if (sprite->flip_x || sprite->flip_y || is_resized || is_shifted)
        tw_log_once(TW_LOG_WARNING, "components",
                    "the slices of \"%s\" do not follow a sprite's flips, size or pivot; use the "
                    "transform's scale, and a slice called \"pivot\"",
                    tw_name_of(sheet));
}

static placed_slice place(const tw_world *world, tw_entity entity, const char *name) {
    const tw_animation *animation = tw_get(world, entity, tw_animation);
    if (!animation || !animation->sheet.hash)
        return (placed_slice){0};
    tw_flipbook book = tw_flipbook_find(animation->sheet, animation->clip);
    const tw_sheet_slice *slice = find_slice(animation->sheet, book.sheet, name);
    if (!slice)
        return (placed_slice){0};
    bool has_begun = animation->started_.hash == animation->clip.hash && animation->place_ > 0;
    int frame = tw_flipbook_frame(&book, has_begun ? animation->place_ : 0);
    const tw_slice_key *key = tw_slice_key_at(slice, book.first + frame);
    if (!key)
        return (placed_slice){0};

    // Rules depend on this, so it must not depend on the entity's sprite, which is cosmetic.
    tw_sprite plain = TW_MAKE(tw_sprite, .layer = 0);
    tw_flipbook_show(&book, frame, &plain);
    tw_vec2 canvas = tw_untrimmed_size(plain.region, plain.trim);
    warn_if_drawn_elsewhere(tw_get(world, entity, tw_sprite), book.pivot != NULL, canvas,
                            animation->sheet);
    tw_vec2 corner = {key->bounds.x - plain.pivot.x * canvas.x,
                      key->bounds.y - plain.pivot.y * canvas.y};
    return (placed_slice){key, tw_transform_combine(tw_drawn_transform(world, entity),
                                                    (tw_transform){corner, 0, {1, 1}})};
}

bool tw_slice_box(const tw_world *world, tw_entity entity, const char *slice, tw_rect *box) {
    placed_slice it = place(world, entity, slice);
    *box = (tw_rect){0};
    if (!it.key)
        return false;
    tw_rect bounds = it.key->bounds;
    const tw_vec2 others[] = {{bounds.width, 0}, {0, bounds.height}, {bounds.width, bounds.height}};
    tw_bounds around = {it.transform.position, it.transform.position};
    for (int i = 0; i < TW_COUNT(others); i++)
        around = tw_bounds_with(around, tw_transform_point(it.transform, others[i]));
    *box = tw_rect_of_bounds(around);
    return true;
}

bool tw_slice_pivot(const tw_world *world, tw_entity entity, const char *slice, tw_vec2 *point) {
    placed_slice it = place(world, entity, slice);
    *point = it.key ? tw_transform_point(it.transform, it.key->pivot) : tw_xy(0, 0);
    return it.key != NULL;
}

tw_sprite tw_frame_sprite(tw_sheet_id sheet, int frame) {
    tw_flipbook all = tw_flipbook_find(sheet, (tw_clip_id){0});
    tw_sprite sprite = TW_MAKE(tw_sprite, .hidden = frame < 0 || frame >= all.count);
    if (!sprite.hidden)
        tw_flipbook_show(&all, frame, &sprite);
    else if (all.count > 0)
        tw_mistake("components", "the sheet \"%s\" has frames 0 to %d, and no frame %d",
                   tw_name_of(sheet), all.count - 1, frame);
    return sprite;
}

/// Shows `part` of a frame's canvas. The part may have been trimmed, or trimmed away entirely.
static tw_sprite part_sprite(const tw_sheet_data *sheet, int index, tw_rect part) {
    const tw_sheet_frame *frame = &sheet->frames[index];
    tw_vec2 kept = {frame->trim.left, frame->trim.top};
    tw_vec2 end = {part.x + part.width, part.y + part.height};
    tw_vec2 min = {tw_max(part.x, kept.x), tw_max(part.y, kept.y)};
    tw_vec2 max = {tw_min(end.x, kept.x + frame->region.width),
                   tw_min(end.y, kept.y + frame->region.height)};
    if (!(min.x < max.x && min.y < max.y))
        return TW_MAKE(tw_sprite, .hidden = true);
    return TW_MAKE(tw_sprite, .image = sheet->image,
                   .region = {frame->region.x + min.x - kept.x, frame->region.y + min.y - kept.y,
                              max.x - min.x, max.y - min.y},
                   .trim = {(int16_t)(min.x - part.x), (int16_t)(min.y - part.y),
                            (int16_t)(end.x - max.x), (int16_t)(end.y - max.y)});
}

static const tw_slice_key *first_key(tw_sheet_id id, const tw_sheet_data *sheet, const char *name) {
    const tw_sheet_slice *slice = find_slice(id, sheet, name);
    for (int i = 0; slice && i < slice->key_count; i++) {
        const tw_slice_key *key = &slice->keys[i];
        if (key->frame >= 0 && key->frame < sheet->frame_count && key->bounds.width > 0 &&
            key->bounds.height > 0)
            return key;
    }
    return NULL;
}

tw_sprite tw_slice_sprite(tw_sheet_id sheet, const char *slice) {
    const tw_sheet_data *data = tw_sheet_of(sheet);
    const tw_slice_key *key = first_key(sheet, data, slice);
    if (!key)
        return TW_MAKE(tw_sprite, .hidden = true);
    tw_sprite sprite = part_sprite(data, key->frame, key->bounds);
    sprite.pivot = tw_xy(key->pivot.x / key->bounds.width, key->pivot.y / key->bounds.height);
    return sprite;
}

/// The four lines that cut one axis of a nine-patch: in the slice, and where it is drawn.
typedef struct cuts {
    float from[4], to[4];
} cuts;

static cuts cut(float length, float center_start, float center_length, float drawn_length) {
    float before = tw_clamp(center_start, 0, length);
    float after =
        center_length > 0 ? tw_clamp(length - center_start - center_length, 0, length - before) : 0;
    float scale = before + after > drawn_length ? drawn_length / (before + after) : 1;
    return (cuts){{0, before, length - after, length},
                  {0, before * scale, drawn_length - after * scale, drawn_length}};
}

void tw_draw_slice(tw_sheet_id sheet, const char *slice, tw_rect rect, tw_color tint) {
    const tw_sheet_data *data = tw_sheet_of(sheet);
    const tw_slice_key *key = first_key(sheet, data, slice);
    if (!key || !(rect.width > 0 && rect.height > 0))
        return;
    cuts x = cut(key->bounds.width, key->center.x, key->center.width, rect.width);
    cuts y = cut(key->bounds.height, key->center.y, key->center.height, rect.height);
    TW_EACH_CELL(at, (tw_cell_rect){0, 0, 3, 3}) {
        tw_rect part = {key->bounds.x + x.from[at.x], key->bounds.y + y.from[at.y],
                        x.from[at.x + 1] - x.from[at.x], y.from[at.y + 1] - y.from[at.y]};
        tw_sprite sprite = part_sprite(data, key->frame, part);
        sprite.size = tw_xy(x.to[at.x + 1] - x.to[at.x], y.to[at.y + 1] - y.to[at.y]);
        sprite.pivot = tw_xy(0, 0);
        sprite.tint = tint;
        tw_vec2 corner = {rect.x + x.to[at.x], rect.y + y.to[at.y]};
        if (sprite.size.x > 0 && sprite.size.y > 0)
            tw_draw_sprite(&sprite, TW_MAKE(tw_transform, .position = corner));
    }
}
