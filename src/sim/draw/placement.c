// Places entities from their oldest ancestor down, and remembers each parent on the way.
#include "sim/draw/placement.h"

typedef struct tw_placed_parent {
    uint64_t frame;
    tw_placement placement;
    /// Its axes in the world. A turn inside an uneven scale shears them, which `at` cannot hold.
    tw_vec2 x_axis, y_axis;
} tw_placed_parent;

void tw_placements_begin(tw_placements *placements, float interpolation) {
    placements->frame++;
    placements->interpolation = interpolation;
}

void tw_placements_free(tw_placements *placements) {
    tw_free(placements->parents.items);
    tw_free(placements->waiting.items);
}

static tw_placement own_placement(const tw_world *world, tw_entity entity, float interpolation) {
    const tw_transform *now = tw_get(world, entity, tw_transform);
    if (!now)
        return (tw_placement){.at.scale = {1, 1}};
    const tw_last_transform *last = tw_get(world, entity, tw_last_transform);
    return (tw_placement){tw_blend_transform(last, now, interpolation), tw_own_motion(last, now)};
}

static tw_vec2 along_axes(const tw_placed_parent *parent, tw_vec2 v) {
    return tw_vec2_add_scaled(tw_vec2_scale(parent->x_axis, v.x), parent->y_axis, v.y);
}

// `parent` may be NULL.
static tw_placement within(const tw_placed_parent *parent, tw_placement own) {
    if (!parent)
        return own;
    tw_placement outer = parent->placement;
    bool is_mirrored = (outer.at.scale.x < 0) != (outer.at.scale.y < 0);
    return (tw_placement){
        .at = {.position = tw_vec2_add(outer.at.position, along_axes(parent, own.at.position)),
               .angle = outer.at.angle + (is_mirrored ? -own.at.angle : own.at.angle),
               .scale = tw_vec2_mul(outer.at.scale, own.at.scale)},
        .motion = tw_vec2_add(outer.motion, along_axes(parent, own.motion)),
    };
}

static const tw_placed_parent *find_parent(const tw_placements *placements, tw_entity entity) {
    if (entity.index >= placements->parents.count)
        return NULL;
    const tw_placed_parent *found = &placements->parents.items[entity.index];
    return found->frame == placements->frame ? found : NULL;
}

static void keep_parent(tw_placements *placements, const tw_world *world, tw_entity entity,
                        tw_entity above) {
    while (placements->parents.count <= entity.index)
        *TW_PUSH(placements->parents) = (tw_placed_parent){0};
    const tw_placed_parent *outer = find_parent(placements, above);
    tw_placement own = own_placement(world, entity, placements->interpolation);
    tw_vec2 facing = own.at.angle == 0 ? tw_xy(1, 0) : tw_direction(own.at.angle);
    tw_vec2 x_axis = tw_vec2_scale(facing, own.at.scale.x);
    tw_vec2 y_axis = tw_vec2_scale(tw_xy(-facing.y, facing.x), own.at.scale.y);
    placements->parents.items[entity.index] = (tw_placed_parent){
        .frame = placements->frame,
        .placement = within(outer, own),
        .x_axis = outer ? along_axes(outer, x_axis) : x_axis,
        .y_axis = outer ? along_axes(outer, y_axis) : y_axis,
    };
}

tw_placement tw_place(tw_placements *placements, const tw_world *world, tw_entity entity) {
    tw_entity above = tw_parent_of(world, entity);
    for (; !tw_is_none(above) && !find_parent(placements, above);
         above = tw_parent_of(world, above))
        *TW_PUSH(placements->waiting) = above;
    while (placements->waiting.count > 0) {
        tw_entity next = placements->waiting.items[--placements->waiting.count];
        keep_parent(placements, world, next, above);
        above = next;
    }
    return within(find_parent(placements, above),
                  own_placement(world, entity, placements->interpolation));
}
