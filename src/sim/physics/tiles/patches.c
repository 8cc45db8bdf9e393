// Bodies meet a tile grid through patches: child entities that each hold the outline of a square of
// cells, as a collider. There are patches only near what moves, so a grid's size costs a step
// nothing.
#include "base/hash.h"
#include "sim/physics/tiles/collision.h"
#include "sim/reflect/engine_types.h"
#include <tickwork/time.h>

TW_ENGINE_COMPONENT(tw_tile_patch, x, y, is_one_way, digest);

enum {
    PATCH = 16,       ///< Cells along a side.
    PRUNE_STEPS = 64, ///< How often the patches near nothing, not even a sleeper, are removed.
};

typedef struct wanted_patch {
    int x, y;
    bool is_present;
} wanted_patch;

/// The set of patches that one grid needs in this step.
typedef struct patching {
    tw_world *world;
    const tw_placed_grid *grid;
    wanted_patch *wanted; ///< In the order that they were asked for.
    int wanted_count;
    int *slots; ///< A hash table of their indices plus one, which is at most half full.
    int slot_count;
} patching;

static int patch_of(int cell) {
    return (cell < 0 ? cell - (PATCH - 1) : cell) / PATCH;
}

static int *slot_of(const patching *work, int x, int y) {
    for (uint32_t at = ((uint32_t)x * 0x9e3779b1u + (uint32_t)y * 0x85ebca6bu) >> 8;; at++) {
        int *slot = &work->slots[at & (uint32_t)(work->slot_count - 1)];
        if (*slot == 0 || (work->wanted[*slot - 1].x == x && work->wanted[*slot - 1].y == y))
            return slot;
    }
}

static void make_room(patching *work) {
    const wanted_patch *before = work->wanted;
    work->slot_count = work->slot_count ? 2 * work->slot_count : 32;
    work->slots = tw_scratch(int, work->slot_count);
    work->wanted = tw_scratch(wanted_patch, work->slot_count / 2);
    for (int i = 0; i < work->wanted_count; i++) {
        work->wanted[i] = before[i];
        *slot_of(work, before[i].x, before[i].y) = i + 1;
    }
}

static void want(patching *work, int x, int y) {
    if (work->wanted_count == work->slot_count / 2)
        make_room(work);
    work->wanted[work->wanted_count++] = (wanted_patch){x, y, false};
    assert(*slot_of(work, x, y) == 0 && 2 * work->wanted_count <= work->slot_count);
    *slot_of(work, x, y) = work->wanted_count;
}

/// For a collider that goes from `start` to `end` in this step, as far as is known before it.
static void want_along(patching *work, tw_vec2 start, tw_vec2 end, float reach) {
    tw_vec2 size = work->grid->view.grid->cell_size;
    tw_vec2 from = tw_pose_within(work->grid->start, start);
    tw_vec2 motion = tw_vec2_sub(tw_pose_within(work->grid->end, end), from);
    tw_bounds bounds =
        tw_bounds_grown((tw_bounds){from, from}, reach + tw_grid_margin(work->grid->view.grid));
    tw_cell_range range =
        tw_tiles_under(&work->grid->view, tw_bounds_union(bounds, tw_bounds_moved(bounds, motion)));
    if (tw_cell_range_is_empty(range))
        return;
    size = tw_vec2_scale(size, PATCH);
    for (int y = patch_of(range.low.y); y <= patch_of(range.high.y); y++)
        for (int x = patch_of(range.low.x); x <= patch_of(range.high.x); x++) {
            tw_vec2 corner = tw_vec2_mul(tw_xy((float)x, (float)y), size);
            if (*slot_of(work, x, y) == 0 &&
                tw_bounds_meet(bounds, motion, (tw_bounds){corner, tw_vec2_add(corner, size)}))
                want(work, x, y);
        }
}

static float reach_of(const tw_shape *shape) {
    int count;
    const tw_vec2 *points = tw_shape_points(shape, &count);
    float most = 0;
    for (int i = 0; i < count; i++)
        most = tw_max(most, tw_dot(points[i], points[i]));
    return tw_sqrt(most) + shape->radius;
}

/// Finds the patches near each dynamic body and sensor, and moves bodies out of solid cells.
/// `works` has one for each grid.
static void find_wanted(tw_world *world, const tw_grid_index *grids, patching *works,
                        bool counts_sleepers) {
    tw_hierarchy hierarchy = tw_hierarchy_begin(world);
    float delta = tw_time()->delta;
    TW_EACH(world, (tw_entity, entity), (const tw_collider, collider), (const tw_transform, at),
            TW_OPTIONAL(const tw_body, own_body), TW_OPTIONAL(const tw_parent, parent),
            TW_WITHOUT(tw_tile_patch)) {
        const tw_body *body =
            own_body || !parent
                ? own_body
                : tw_get(world, tw_hierarchy_parent(&hierarchy, entity)->body, tw_body);
        tw_vec2 velocity = body ? body->velocity : tw_xy(0, 0);
        bool is_dynamic = body && body->kind == TW_DYNAMIC;
        bool sleeps = body && body->is_asleep && velocity.x == 0 && velocity.y == 0;
        if (!(collider->is_sensor || is_dynamic) || collider->disabled ||
            (sleeps && !counts_sleepers))
            continue;
        tw_hierarchy_node own = parent || !is_dynamic
                                    ? tw_hierarchy_resolve(&hierarchy, entity)
                                    : (tw_hierarchy_node){entity, *at, .body = entity};
        tw_vec2 now = own.transform.position;
        tw_vec2 start = is_dynamic || own.has_jumped ? now : own.start.position;
        tw_vec2 end = tw_vec2_add_scaled(now, velocity, delta);
        float reach = reach_of(&collider->shape);
        tw_bounds bounds = tw_bounds_grown((tw_bounds){start, start}, reach);
        for (tw_tree_search search = tw_find_grids(grids, bounds, tw_vec2_sub(end, start));
             tw_tree_next(&search);) {
            want_along(&works[search.item], start, end, reach);
            if (is_dynamic && !body->disabled && !grids->items[search.item].moves)
                tw_push_out_of_tiles(world, &grids->items[search.item].view, &own, collider);
        }
    }
}

/// A patch's outline depends on two rings of cells around it.
static uint64_t digest_of(const tw_tile_view *view, const tw_tile_patch *patch) {
    uint64_t of_size = tw_hash_bytes(&view->grid->cell_size, sizeof(tw_vec2), 0);
    int left = patch->x * PATCH - 2, top = patch->y * PATCH - 2;
    if (view->reader)
        return of_size ^
               view->reader->digest(
                   view->opened, (tw_cell_range){{left, top}, {left + PATCH + 3, top + PATCH + 3}});
    uint8_t cells[PATCH + 4][PATCH + 4];
    for (int y = 0; y < PATCH + 4; y++)
        for (int x = 0; x < PATCH + 4; x++)
            cells[y][x] = (uint8_t)tw_tile_in(view, left + x, top + y);
    return tw_hash_bytes(cells, sizeof cells, of_size);
}

/// Brings a patch's collider up to date with its cells and its grid's material.
static void refresh(const patching *work, tw_entity entity) {
    tw_tile_patch *patch = tw_get(work->world, entity, tw_tile_patch);
    tw_collider *collider = tw_get(work->world, entity, tw_collider);
    tw_collider fresh = tw_tile_collider(work->grid->view.grid, patch->is_one_way);
    uint64_t digest = digest_of(&work->grid->view, patch);
    if (digest == patch->digest) {
        if (collider) {
            fresh.shape = collider->shape;
            *collider = fresh;
        }
        return;
    }
    patch->digest = digest;
    int x = patch->x * PATCH, y = patch->y * PATCH;
    fresh.shape =
        tw_tile_outline(&work->grid->view, (tw_cell_range){{x, y}, {x + PATCH - 1, y + PATCH - 1}},
                        patch->is_one_way);
    if (fresh.shape.kind != TW_SHAPE_NONE)
        tw_add(work->world, entity, TW_FROM(tw_collider, &fresh));
    else if (collider)
        tw_drop(work->world, entity, tw_collider);
}

static bool is_outside(const tw_tile_view *view, const tw_tile_patch *patch) {
    tw_cell low = view->filled.low, high = view->filled.high;
    return patch->x < patch_of(low.x) || patch->x > patch_of(high.x) ||
           patch->y < patch_of(low.y) || patch->y > patch_of(high.y);
}

/// Only a save or an edit can put a patch where its cells' numbers would overflow.
static bool is_out_of_range(const tw_tile_patch *patch) {
    const int most = INT32_MAX / PATCH - 2;
    return patch->x < -most || patch->x > most || patch->y < -most || patch->y > most;
}

static void patch_grid(patching *work, bool prunes) {
    tw_world *world = work->world;
    tw_entity entity = work->grid->entity;
    TW_EACH_CHILD(world, entity, child) {
        const tw_tile_patch *patch = tw_get(world, child, tw_tile_patch);
        if (!patch)
            continue;
        if (is_out_of_range(patch)) {
            tw_remove(world, child);
            continue;
        }
        refresh(work, child);
        int slot = *slot_of(work, patch->x, patch->y);
        if (slot != 0)
            work->wanted[slot - 1].is_present = true;
        else if (prunes || is_outside(&work->grid->view, patch))
            tw_remove(world, child);
    }
    for (const wanted_patch *it = work->wanted; it < work->wanted + work->wanted_count; it++)
        for (int is_one_way = 0; !it->is_present && is_one_way < 2; is_one_way++)
            refresh(work,
                    tw_spawn(world, TW(tw_parent, entity), TW(tw_transform),
                             TW(tw_tile_patch, .x = it->x, .y = it->y, .is_one_way = is_one_way)));
}

void tw_patch_grids(tw_world *world) {
    tw_grid_index grids = tw_grid_index_of(world);
    patching *works = tw_scratch(patching, grids.count);
    bool prunes = tw_time()->step % PRUNE_STEPS == 0, has_motion = false;
    for (int i = 0; i < grids.count; i++) {
        works[i] = (patching){world, .grid = &grids.items[i]};
        make_room(&works[i]);
        has_motion = has_motion || grids.items[i].moves;
    }
    find_wanted(world, &grids, works, prunes || has_motion);
    for (int i = 0; i < grids.count; i++)
        if (!tw_is_flagged(world, grids.items[i].entity))
            patch_grid(&works[i], prunes);
}

void tw_give_grid_a_body(tw_world *world, tw_entity entity) {
    if (!tw_has(world, entity, tw_body))
        tw_add(world, entity, TW(tw_body, .kind = TW_STATIC));
}

void tw_remove_patches(tw_world *world, tw_entity entity) {
    TW_EACH_CHILD(world, entity, child)
        if (tw_has(world, child, tw_tile_patch))
            tw_remove(world, child);
}
