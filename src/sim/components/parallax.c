// Backdrops that scroll more slowly than the world, and repeat to fill each camera's view.
#include "sim/components/common.h"
#include "sim/draw/batcher.h"
#include "sim/draw/split.h"

#include <math.h>

TW_ENGINE_COSMETIC(tw_parallax, image, region, factor, drift, repeat_x, repeat_y, gap, tint, layer,
                   (tw_blend, blend), (tw_filter, filter), camera, drifted);

static void drift_all(tw_world *world) {
    double rate = tw_time()->steps_per_second;
    TW_EACH(world, (tw_parallax, parallax)) {
        parallax->drifted[0] += (double)parallax->drift.x / rate;
        parallax->drifted[1] += (double)parallax->drift.y / rate;
    }
}

/// The copies along one axis.
typedef struct row {
    float first, pitch;
    int count;
} row;

// The remainder is taken in doubles, so that a month of drift is as smooth as the first minute.
static row cover(bool repeats, double start, float pitch, float view_start, float view_end) {
    const float max_repeats = 512;
    if (!repeats)
        return (row){(float)start, 0, 1};
    if (!(pitch > 0) || !isfinite(start))
        return (row){0};
    double behind = fmod((double)view_start - start, (double)pitch);
    behind += behind < 0 ? (double)pitch : 0;
    float count = tw_ceil((view_end - view_start + (float)behind) / pitch);
    return (row){(float)((double)view_start - behind), pitch,
                 (int)(count < max_repeats ? count : max_repeats)};
}

static void draw_one(const tw_world *world, tw_entity entity, const tw_viewer *viewer) {
    const tw_parallax *parallax = tw_get(world, entity, tw_parallax);
    tw_transform at = tw_drawn_transform(world, entity);
    tw_pen_material(tw_get(world, entity, tw_material));
    tw_vec2 size = tw_region_size(parallax->image, parallax->region);
    size = tw_xy(size.x * tw_abs(at.scale.x), size.y * tw_abs(at.scale.y));
    tw_bounds view = viewer->bounds;
    tw_vec2 shift =
        tw_viewer_parallax(viewer, tw_vec2_scale(tw_screen_size(), 0.5f), parallax->factor);
    tw_vec2 place =
        tw_vec2_add_scaled(at.position, parallax->drift, -tw_steps_back() * tw_time()->delta);
    double x = parallax->drifted[0] + (double)place.x + (double)shift.x;
    double y = parallax->drifted[1] + (double)place.y + (double)shift.y;
    row across = cover(parallax->repeat_x, x, size.x + parallax->gap.x, view.low.x, view.high.x);
    row down = cover(parallax->repeat_y, y, size.y + parallax->gap.y, view.low.y, view.high.y);

    tw_sprite sprite = {.image = parallax->image,
                        .region = parallax->region,
                        .size = size,
                        .tint = parallax->tint,
                        .layer = parallax->layer,
                        .blend = parallax->blend,
                        .filter = parallax->filter};
    // Each corner is the last one plus the pitch, as the last copy's far edge was: so no seam.
    tw_transform corner = {.position.y = down.first, .scale = {1, 1}};
    for (int j = 0; j < down.count; j++) {
        corner.position.x = across.first;
        for (int i = 0; i < across.count; i++) {
            tw_draw_sprite(&sprite, corner);
            corner.position.x += across.pitch;
        }
        corner.position.y += down.pitch;
    }
}

static void draw_all(const tw_world *world) {
    tw_batcher *batcher = tw_world_batcher();
    tw_selection all = TW_SELECT(world, TW_WITH(tw_parallax));
    tw_sort_by_age(world, all);
    int machine = tw_watched_machine(world, tw_viewing_machine());
    for (int i = 0; i < all.count; i++) {
        tw_entity entity = all.entities[i];
        const tw_parallax *parallax = tw_get(world, entity, tw_parallax);
        if (tw_has(world, parallax->camera, tw_camera)) {
            tw_viewer viewer = tw_viewer_of(world, parallax->camera);
            if (tw_is_shown_at(world, parallax->camera, machine))
                draw_one(world, entity, &viewer);
            continue;
        }
        for (uint32_t v = 0; v < batcher->viewers.count; v++) {
            tw_saved_viewers saved = tw_batcher_isolate_viewer(batcher, v);
            if (tw_viewer_shows(&saved.viewers[v], parallax->layer))
                draw_one(world, entity, &saved.viewers[v]);
            tw_batcher_restore_viewers(batcher, saved);
        }
    }
}

TW_HOOKS(tw_parallax, .update = drift_all, .order = TW_ORDER_MOTION, .draw = draw_all);
