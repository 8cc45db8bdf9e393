// The narrow phase for solid pairs. A manifold is kept while its bodies barely move, and the solver
// keeps its separations up to date, so a pile at rest does almost no geometry.
#include "sim/physics/contacts/contacts.h"
#include "sim/physics/sync.h"
#include <math.h>

tw_vec2 tw_up_of(const tw_sim *sim, uint32_t slot) {
    const tw_part *part = &sim->parts[slot];
    tw_vec2 turn =
        tw_turned(sim->bodies[part->body].pose.turn, sim->colliders[part->collider].pose.turn);
    return tw_turned(turn, tw_xy(0, -1));
}

bool tw_is_on_top(const tw_sim *sim, uint32_t part, tw_vec2 normal) {
    const float steepest = 0.5f; // The cosine of 60 degrees.
    return tw_dot(normal, tw_up_of(sim, part)) > steepest;
}

/// Whether a one-way side of the pair lets the other through. Coming down on top, a body may be
/// found as deep as it fell in one step; any deeper, and it came from elsewhere.
static bool lets_through(const tw_sim *sim, uint32_t pair, int side, const tw_manifold *manifold) {
    uint32_t part = sim->links[pair].parts[side];
    if (!tw_collider_of(sim, part)->is_one_way)
        return false;
    if (!tw_is_on_top(sim, part, tw_vec2_scale(manifold->normal, side == 0 ? 1 : -1)))
        return true;
    tw_vec2 origin = sim->bodies[sim->pairs[pair].bodies[0]].pose.position;
    for (int i = 0; sim->pairs[pair].point_count == 0 && i < manifold->count; i++) {
        tw_vec2 point = tw_vec2_add(origin, manifold->points[i].offset);
        float fall = tw_max(tw_closing_speed(sim, pair, point, manifold->normal), 0) * sim->delta;
        if (-manifold->points[i].separation > fall + TW_CONTACT_MARGIN * sim->meter)
            return true;
    }
    return false;
}

/// Turns a manifold into the solver's form. For warm starting, a point between the same features as
/// before keeps the impulses that it had.
static void make_constraint(tw_sim *sim, uint32_t pair, const tw_manifold *manifold) {
    tw_pair_links *links = &sim->links[pair];
    const tw_body_record *a = &sim->bodies[sim->pairs[pair].bodies[0]];
    const tw_body_record *b = &sim->bodies[sim->pairs[pair].bodies[1]];
    const tw_collider *collider_a = tw_collider_of(sim, links->parts[0]);
    const tw_collider *collider_b = tw_collider_of(sim, links->parts[1]);
    tw_constraint *constraint = &sim->constraints[pair];
    const tw_contact_point old[2] = {constraint->points[0], constraint->points[1]};
    const uint16_t old_features[2] = {links->features[0], links->features[1]};

    tw_vec2 normal = constraint->normal = manifold->normal;
    constraint->friction = sqrtf(collider_a->friction * collider_b->friction);
    constraint->restitution = tw_max(collider_a->restitution, collider_b->restitution);
    for (int i = 0; i < manifold->count; i++) {
        const tw_manifold_point *found = &manifold->points[i];
        tw_vec2 arm_a = tw_vec2_add(found->offset, tw_vec2_sub(a->pose.position, a->center));
        tw_vec2 arm_b = tw_vec2_add(found->offset, tw_vec2_sub(a->pose.position, b->center));
        tw_contact_point *point = &constraint->points[i];
        // With t = (-n.y, n.x), r x t is r . n.
        *point = (tw_contact_point){tw_cross(arm_a, normal), tw_cross(arm_b, normal),
                                    tw_dot(arm_a, normal), tw_dot(arm_b, normal),
                                    .separation = found->separation};
        links->features[i] = (uint16_t)found->id;
        for (int j = 0; j < TW_COUNT(old); j++) {
            if (j >= sim->pairs[pair].point_count || old_features[j] != links->features[i])
                continue;
            point->normal_impulse = old[j].normal_impulse;
            point->tangent_impulse = old[j].tangent_impulse;
        }
    }
}

static void note_impact(const tw_sim *sim, uint32_t pair, const tw_manifold *manifold,
                        tw_impacts *impacts) {
    tw_impact impact = {.pair = pair};
    tw_vec2 origin = sim->bodies[sim->pairs[pair].bodies[0]].pose.position;
    for (int i = 0; i < manifold->count; i++)
        impact.speeds[i] = tw_closing_speed(
            sim, pair, tw_vec2_add(origin, manifold->points[i].offset), manifold->normal);
    if (tw_max(impact.speeds[0], impact.speeds[1]) > TW_IMPACT_SPEED * sim->meter)
        impacts->items[impacts->count++] = impact;
}

static void wake_both(tw_sim *sim, const tw_pair *head) {
    for (int side = 0; side < 2; side++)
        if (!tw_is_awake(sim, head->bodies[side]) && !(side == 0 && head->is_a_fixed))
            tw_wake_body(sim, head->bodies[side]);
}

static float depth_of(const tw_manifold *manifold) {
    float depth = 0;
    for (int i = 0; i < manifold->count; i++)
        depth = tw_max(depth, -manifold->points[i].separation);
    return depth;
}

/// Whether the manifold should wake its bodies. Those that were spawned asleep stay so, unless they
/// overlap by more than resting explains.
static bool disturbs(const tw_sim *sim, uint32_t pair, const tw_manifold *manifold) {
    return depth_of(manifold) > TW_CONTACT_MARGIN * sim->meter ||
           (!sim->links[pair].is_new && (manifold->count > 0 || sim->pairs[pair].point_count > 0));
}

/// Whether the second part could creep through the first before they are next looked at. One that
/// is skewered on a corner of a chain has no contact to say so.
static bool is_pressed(const tw_sim *sim, uint32_t pair, const tw_manifold *manifold) {
    const tw_part *a = &sim->parts[sim->links[pair].parts[0]];
    const tw_part *b = &sim->parts[sim->links[pair].parts[1]];
    if (manifold->count > 0 || !a->convex.is_one_sided)
        return depth_of(manifold) > b->thickness / 4;
    tw_vec2 center = tw_pose_within(sim->bodies[a->body].pose,
                                    tw_pose_point(sim->bodies[b->body].pose, b->center));
    float height = tw_dot(a->convex.normals[0], tw_vec2_sub(center, a->convex.points[0]));
    return height >= 0 && height < b->thickness / 2 + TW_REUSE_DISTANCE * sim->meter;
}

/// Makes the pair's manifold anew. Returns false if it has a touch to end, or is to be dropped.
static bool update_manifold(tw_sim *sim, uint32_t pair, tw_impacts *impacts) {
    tw_pair *head = &sim->pairs[pair];
    const uint32_t *parts = sim->links[pair].parts;
    assert(!head->is_sensor);
    tw_manifold manifold =
        tw_collide_parts(sim, parts[0], parts[1], TW_CONTACT_MARGIN * sim->meter);
    if (manifold.count > 0 &&
        (lets_through(sim, pair, 0, &manifold) || lets_through(sim, pair, 1, &manifold) ||
         (head->is_a_fixed && tw_is_ghost_contact(sim, pair, &manifold))))
        manifold.count = 0;
    if (disturbs(sim, pair, &manifold))
        wake_both(sim, head);
    sim->links[pair].is_new = false;

    if (manifold.count > 0)
        make_constraint(sim, pair, &manifold);
    head->point_count = (uint8_t)manifold.count;
    if (head->is_a_fixed && is_pressed(sim, pair, &manifold))
        sim->bodies[head->bodies[1]].is_pressed = true;
    if (manifold.count == 0)
        return !head->is_touching && tw_leaves_overlap(sim, pair);
    note_impact(sim, pair, &manifold, impacts);
    if (!head->is_touching) {
        tw_contact contact = tw_contact_at(sim, pair, -1);
        tw_begin_touch(sim, pair, &contact);
    }
    return true;
}

tw_impacts tw_update_contacts(tw_sim *sim) {
    // Waking may make any pair live.
    uint32_t most = tw_record_count(sim, TW_PAIR_RECORD);
    tw_impacts impacts = {.items = tw_sim_scratch(tw_impact, most)};
    tw_slots separating = {.items = tw_sim_scratch(uint32_t, most)};
    TW_EACH_SLOT(sim->live, pair) {
        tw_pair *head = &sim->pairs[pair];
        tw_body_mark a = sim->marks[head->bodies[0]];
        tw_body_mark b = sim->marks[head->bodies[1]];
        if (a.travel + b.travel - head->travel >= TW_REUSE_TRAVEL) {
            head->travel = a.travel + b.travel;
            if (!update_manifold(sim, pair, &impacts))
                separating.items[separating.count++] = pair;
        }
        if (a.in_solver && b.in_solver)
            continue;
        if (!tw_is_awake(sim, head->bodies[0]) && !tw_is_awake(sim, head->bodies[1]))
            tw_set_remove(sim->live, pair);
        else if (head->point_count > 0)
            wake_both(sim, head);
    }

    // Ends come after begins, so that passing from one segment of a chain to the next is neither.
    tw_separate_pairs(sim, separating);
    return impacts;
}
