// Turns sprites into quads. This is the hot loop of drawing, so it reads whole columns, works on
// two points at a time, and skips the sort when a query already gives the sprites in order.
#include "sim/draw/internal.h"
#include "sim/ecs/world.h"
#include "sim/reflect/engine_types.h"

#include <string.h>

TW_ENGINE_ENUM(tw_blend, TW_BLEND_NORMAL, TW_BLEND_ADD, TW_BLEND_MULTIPLY, TW_BLEND_SCREEN);
TW_ENGINE_ENUM(tw_filter, TW_FILTER_DEFAULT, TW_FILTER_NEAREST, TW_FILTER_LINEAR);
TW_ENGINE_STRUCT(tw_trim, left, top, right, bottom);
TW_ENGINE_COSMETIC(tw_sprite, image, region, (tw_trim, trim), size, pivot, tint, layer,
                   (tw_blend, blend), (tw_filter, filter), flip_x, flip_y, y_sort, hidden);

// Called for every sprite, from more than one place, where compilers would not inline by choice.
#define HOT static inline TW_ALWAYS_INLINE

// Whether both are zero, of either sign. Comparing floats takes twice the branches.
HOT bool is_zero(tw_vec2 v) {
    uint64_t bits;
    memcpy(&bits, &v, sizeof bits);
    return (bits & 0x7fffffff7fffffff) == 0;
}

// The top left and bottom right corners, from the transform's position and before it turns.
HOT tw_points edges_of(const tw_sprite *sprite, tw_rect region, tw_vec2 scale) {
    static const tw_points flips[2][2] = {{{1, 1, 1, 1}, {-1, 1, -1, 1}},
                                          {{1, -1, 1, -1}, {-1, -1, -1, -1}}};
    tw_trim trim = sprite->trim;
    bool is_trimmed = memcmp(&sprite->trim, &(tw_trim){0}, sizeof trim) != 0;
    tw_points whole = tw_points_second_twice(tw_points_of_rect(region));
    tw_points cut = {0};
    if (is_trimmed) {
        cut = (tw_points){trim.left, trim.top, (float)-trim.right, (float)-trim.bottom};
        whole += tw_points_first_twice(cut) - tw_points_second_twice(cut);
    }
    tw_points size = is_zero(sprite->size) ? whole : tw_points_twice(sprite->size);
    size *= tw_points_twice(scale) * flips[sprite->flip_y][sprite->flip_x];
    tw_points edges = tw_points_second_only(size) - tw_points_twice(sprite->pivot) * size;
    return is_trimmed ? edges + cut * (size / whole) : edges;
}

// False if nothing sees the quad.
HOT bool place_corners(tw_quad *quad, const tw_batcher *batcher, tw_points edges, tw_vec2 position,
                       float angle) {
    tw_points ab = {edges[0], edges[1], edges[2], edges[1]};
    tw_points cd = {edges[0], edges[3], edges[2], edges[3]};
    if (angle != 0) {
        tw_vec2 direction = tw_direction(angle);
        ab = tw_points_turn(ab, direction);
        cd = tw_points_turn(cd, direction);
    }
    ab += tw_points_twice(position);
    cd += tw_points_twice(position);
    tw_points min = tw_points_twice(batcher->bounds.low),
              max = tw_points_twice(batcher->bounds.high);
    if (!tw_points_either((ab >= min) | (cd >= min)) ||
        !tw_points_either((ab <= max) | (cd <= max)))
        return false;
    quad->a = tw_xy(ab[0], ab[1]);
    quad->b = tw_xy(ab[2], ab[3]);
    quad->c = tw_xy(cd[0], cd[1]);
    return batcher->viewers.count == 1 || tw_batcher_sees(batcher, tw_quad_bounds(quad));
}

// Fills all but the state's shading. False if nothing sees the sprite.
HOT bool make_quad(tw_canvas *canvas, const tw_batcher *batcher, const tw_sprite *sprite,
                   tw_transform at, tw_quad *quad, tw_draw_state *state) {
    const tw_sprite_image *image = tw_canvas_image(canvas, sprite->image);
    tw_rect region = sprite->region;
    if (is_zero(tw_xy(region.width, region.height)))
        region = tw_xywh(0, 0, image->size.x, image->size.y);
    if (!place_corners(quad, batcher, edges_of(sprite, region, at.scale), at.position, at.angle))
        return false;

    quad->color = sprite->tint;
    quad->kind = TW_QUAD_IMAGE;
    quad->is_additive = sprite->blend == TW_BLEND_ADD;
    state->source = tw_quad_show_region(image, region, quad);
    state->filter = sprite->filter == TW_FILTER_DEFAULT ? canvas->screen.filter : sprite->filter;
    state->blend = tw_batch_blend(sprite->blend);
    return true;
}

HOT void add_sprite(tw_canvas *canvas, const tw_sprite *sprite, const tw_material *material,
                    tw_transform at, const tw_rank *rank) {
    tw_batcher *batcher = &canvas->world_batcher;
    tw_quad quad;
    tw_draw_state state;
    if (sprite->hidden || !make_quad(canvas, batcher, sprite, at, &quad, &state))
        return;
    state.shading = material ? tw_canvas_shading(canvas, material) : NULL;
    if (rank)
        tw_sorter_add(&canvas->sorter, *rank, sprite->layer, &state, &quad);
    else
        tw_batcher_add(batcher, sprite->layer, &state, &quad);
}

void tw_canvas_add_placed(tw_canvas *canvas, const tw_sprite *sprite, const tw_material *material,
                          tw_placement place, const tw_rank *rank) {
    add_sprite(canvas, sprite, material,
               tw_batcher_unsnap(&canvas->world_batcher, sprite->layer, place.at, place.motion),
               rank);
}

HOT tw_rank rank_of(const tw_world *world, tw_entity entity, const tw_sprite *sprite, float y) {
    return (tw_rank){sprite->y_sort ? tw_sort_height(y) : TW_NO_HEIGHT, tw_birth_of(world, entity)};
}

enum column {
    SPRITE,
    NOW,
    LAST,
    PARENT,
    MATERIAL
};

// Most sprites have a transform, and no parent or material. They get a loop that asks nothing else.
// With `is_in_order`, plain sprites come oldest first, and need no sort.
HOT void add_simple_rows(tw_canvas *canvas, const tw_world *world, const tw_query *query,
                         bool is_in_order) {
    const int ahead = 16;
    const tw_entity *entities = query->entities;
    const tw_sprite *sprites = query->columns[SPRITE];
    const tw_transform *now = query->columns[NOW];
    const tw_last_transform *last = query->columns[LAST];
    float interpolation = canvas->placements.interpolation;
    for (int i = 0, count = query->count; i < count; i++) {
        if (!is_in_order && i + ahead < count)
            tw_prefetch_birth(world, entities[i + ahead]);
        tw_transform at = tw_blend_transform(&last[i], &now[i], interpolation);
        float y = at.position.y;
        at = tw_batcher_unsnap(&canvas->world_batcher, sprites[i].layer, at,
                               tw_own_motion(&last[i], &now[i]));
        if (is_in_order && !sprites[i].y_sort) {
            add_sprite(canvas, &sprites[i], NULL, at, NULL);
        } else {
            tw_rank rank = rank_of(world, entities[i], &sprites[i], y);
            add_sprite(canvas, &sprites[i], NULL, at, &rank);
        }
    }
}

static void add_other_rows(tw_canvas *canvas, const tw_world *world, const tw_query *query,
                           bool is_in_order) {
    const tw_sprite *sprites = query->columns[SPRITE];
    const tw_material *materials = query->columns[MATERIAL];
    for (int i = 0; i < query->count; i++) {
        tw_entity entity = query->entities[i];
        if (!tw_is_none(tw_parent_of(world, entity)))
            continue;
        tw_placement place = tw_place(&canvas->placements, world, entity);
        tw_rank rank = rank_of(world, entity, &sprites[i], place.at.position.y);
        tw_canvas_add_placed(canvas, &sprites[i], materials ? &materials[i] : NULL, place,
                             is_in_order && !sprites[i].y_sort ? NULL : &rank);
    }
}

// Whether a query gives the sprites oldest first, with none that must follow a parent.
static bool are_in_order(const tw_world *world) {
    uint32_t latest = 0;
    TW_EACH(world, (tw_entity, entity), TW_WITH(tw_sprite), TW_OPTIONAL(const tw_parent, parent)) {
        if (parent || tw_birth_of(world, entity) < latest)
            return false;
        latest = tw_birth_of(world, entity);
    }
    return true;
}

void tw_canvas_add_parentless(tw_canvas *canvas, const tw_world *world) {
    const tw_term terms[] = {
        [SPRITE] = {TW_TYPE(tw_sprite), TW_MATCH_REQUIRED, true},
        [NOW] = {TW_TYPE(tw_transform), TW_MATCH_OPTIONAL, true},
        [LAST] = {TW_TYPE(tw_last_transform), TW_MATCH_OPTIONAL, true},
        [PARENT] = {TW_TYPE(tw_parent), TW_MATCH_OPTIONAL, true},
        [MATERIAL] = {TW_TYPE(tw_material), TW_MATCH_OPTIONAL, true},
    };
    bool is_in_order = are_in_order(world);
    for (tw_query query = tw_query_make(world, terms, TW_COUNT(terms)); tw_query_next(&query);) {
        if (!query.columns[NOW] || !query.columns[LAST] || query.columns[PARENT] ||
            query.columns[MATERIAL])
            add_other_rows(canvas, world, &query, is_in_order);
        else if (is_in_order)
            add_simple_rows(canvas, world, &query, true);
        else
            add_simple_rows(canvas, world, &query, false);
    }
}

static void draw_with_pen(tw_canvas *canvas, tw_sprite sprite, tw_transform at) {
    const tw_pen *pen = &canvas->pen;
    if (sprite.blend == TW_BLEND_NORMAL)
        sprite.blend = pen->blend;
    tw_quad quad;
    tw_draw_state state = {.shading = pen->shading};
    if (sprite.hidden || !make_quad(canvas, pen->batcher, &sprite, at, &quad, &state))
        return;
    int64_t layer = (int64_t)pen->layer + sprite.layer;
    if (layer != (int32_t)layer)
        layer = layer < 0 ? INT32_MIN : INT32_MAX;
    tw_batcher_add(pen->batcher, (int)layer, &state, &quad);
}

void tw_draw_sprite(const tw_sprite *sprite, tw_transform at) {
    tw_canvas *canvas = tw_canvas_for(__func__);
    if (canvas && !sprite)
        tw_mistake("draw", "tw_draw_sprite was given NULL");
    else if (canvas)
        draw_with_pen(canvas, *sprite, at);
}

void tw_draw_image(tw_image_id image, tw_vec2 corner, tw_color tint) {
    tw_canvas *canvas = tw_canvas_for(__func__);
    if (canvas)
        draw_with_pen(canvas, (tw_sprite){.image = image, .tint = tint},
                      TW_MAKE(tw_transform, .position = corner));
}
