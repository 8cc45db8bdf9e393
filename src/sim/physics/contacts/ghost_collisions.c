// Filters out ghost collisions on ground that is made of separate shapes. A body sinks a little
// into the one that it is on, and so would catch on the side or the corner of the next. But a shape
// that lies wholly behind the plane on which a body rests cannot be in its way, except along that
// plane's normal.
#include "sim/physics/contacts/contacts.h"
#include "sim/physics/geometry/internal.h"

/// How far the part reaches along `direction`, from `origin`.
static float extent_of(const tw_sim *sim, uint32_t slot, tw_vec2 origin, tw_vec2 direction) {
    const tw_convex *convex = &sim->parts[slot].convex;
    tw_pose pose = sim->bodies[sim->parts[slot].body].pose;
    tw_vec2 own = tw_unturned(pose.turn, direction);
    return tw_dot(tw_vec2_sub(pose.position, origin), direction) + convex->radius +
           tw_dot(convex->points[tw_farthest(convex->points, convex->count, own)], own);
}

/// Whether `part` stands out no farther along `normal` than `ground` does.
static bool is_behind(const tw_sim *sim, uint32_t part, uint32_t ground, tw_vec2 normal) {
    tw_vec2 origin = sim->bodies[sim->parts[ground].body].pose.position;
    return extent_of(sim, part, origin, normal) <
           extent_of(sim, ground, origin, normal) + TW_SLOP * sim->meter;
}

/// A shape that pushes a body toward the ground is over it, and so no part of that ground, even if
/// the ground is a platform that has moved past it.
static bool opposes(tw_vec2 normal, tw_vec2 ground_normal) {
    return tw_dot(normal, ground_normal) < -0.5f;
}

/// The other part of one of a dynamic part's pairs, if that is solid and not dynamic; or 0.
static uint32_t ground_of(const tw_sim *sim, uint32_t key) {
    const tw_pair *head = &sim->pairs[key / 2];
    return head->is_a_fixed && !head->is_sensor ? sim->links[key / 2].parts[0] : 0;
}

/// Whether `normal` is as good as the ground's: the same, or that of a side that continues it.
static bool continues(const tw_sim *sim, uint32_t slot, tw_vec2 normal, tw_vec2 ground_normal) {
    const float same = 0.999999f, gentle = 0.9f; // Cosines.
    const tw_convex *convex = &sim->parts[slot].convex;
    tw_vec2 own = tw_unturned(sim->bodies[sim->parts[slot].body].pose.turn, normal);
    bool is_of_a_side = false;
    for (int i = 0; convex->count > 1 && i < convex->count; i++)
        is_of_a_side = is_of_a_side || tw_dot(convex->normals[i], own) > same;
    return tw_dot(normal, ground_normal) > (is_of_a_side ? gentle : same);
}

bool tw_is_ghost_contact(const tw_sim *sim, uint32_t pair, const tw_manifold *manifold) {
    const uint32_t *parts = sim->links[pair].parts;
    const tw_part *moving = &sim->parts[parts[1]];
    // A chain filters its own ghosts (see manifold.c), and a broad contact is a real one.
    if (sim->parts[parts[0]].convex.is_one_sided ||
        tw_distance(manifold->points[0].offset, manifold->points[manifold->count - 1].offset) >
            moving->thickness / 2)
        return false;
    TW_EACH_PAIR(sim, parts[1], key) {
        uint32_t ground = ground_of(sim, key);
        if (ground == 0 || key / 2 == pair ||
            (tw_collider_of(sim, ground)->is_one_way && sim->pairs[key / 2].point_count == 0))
            continue;
        // That pair's own manifold may not have been renewed yet.
        tw_manifold support =
            tw_collide_parts(sim, ground, parts[1], TW_CONTACT_MARGIN * sim->meter);
        if (support.count > 0 && !opposes(manifold->normal, support.normal) &&
            is_behind(sim, parts[0], ground, support.normal) &&
            !continues(sim, parts[0], manifold->normal, support.normal) &&
            !is_behind(sim, ground, parts[0], manifold->normal))
            return true;
    }
    return false;
}

bool tw_find_flush_ground(const tw_sim *sim, uint32_t part, uint32_t target, tw_vec2 hit_normal,
                          tw_vec2 *normal) {
    if (tw_is_dynamic(sim, sim->parts[target].body))
        return false;
    TW_EACH_PAIR(sim, part, key) {
        uint32_t ground = ground_of(sim, key);
        *normal = sim->constraints[key / 2].normal;
        if (ground != 0 && ground != target && sim->pairs[key / 2].point_count > 0 &&
            !opposes(hit_normal, *normal) && is_behind(sim, target, ground, *normal))
            return true;
    }
    return false;
}
