// The narrow phase for pairs with a sensor. It runs after the bodies have moved, and looks at their
// paths too, so nothing is too fast to be sensed.
#include "sim/physics/contacts/contacts.h"
#include "sim/physics/sync.h"

/// Where and when a pair began to touch.
typedef struct arrival {
    uint32_t pair;
    float fraction; ///< Of the step.
    tw_vec2 point, normal;
} arrival;

static bool overlaps(const tw_sim *sim, uint32_t pair, arrival *where) {
    const uint32_t *parts = sim->links[pair].parts;
    tw_pose pose = sim->bodies[sim->pairs[pair].bodies[0]].pose;
    tw_manifold manifold = tw_collide_parts(sim, parts[0], parts[1], 0);
    if (manifold.count == 0)
        return false;
    tw_manifold_point first = manifold.points[0];
    tw_manifold_point last = manifold.points[manifold.count - 1];
    where->point = tw_vec2_add(pose.position, tw_vec2_lerp(first.offset, last.offset, 0.5f));
    where->normal = manifold.normal;
    return tw_min(first.separation, last.separation) < 0;
}

/// Whether the parts met along their sweeps, if they moved far enough for that to be missed.
static bool crosses(const tw_sim *sim, uint32_t pair, arrival *where) {
    const tw_part *a = &sim->parts[sim->links[pair].parts[0]];
    const tw_part *b = &sim->parts[sim->links[pair].parts[1]];
    // Two chains never touch. Events rely on that to count a chain's segments as one collider.
    if ((a->convex.is_one_sided && b->convex.is_one_sided) ||
        tw_relative_travel(sim, a->body, b->body) <= (a->thickness + b->thickness) / 2)
        return false;
    tw_sweep sweep_a = tw_sweep_of(sim, a->body);
    tw_sweep sweep_b = tw_sweep_of(sim, b->body);
    float slop = 0.1f * TW_SLOP * sim->meter;
    tw_cast cast = tw_time_of_impact(&a->convex, &sweep_a, &b->convex, &sweep_b, 1, slop);
    if (!cast.is_hit || cast.fraction == 0)
        return false;
    *where = (arrival){pair, cast.fraction, cast.point, cast.normal};
    return true;
}

static int by_fraction(const void *a, const void *b, const void *user) {
    (void)user;
    return ((const arrival *)a)->fraction < ((const arrival *)b)->fraction ? -1 : 1;
}

/// A static body that the game has moved counts as having that speed.
static tw_vec2 velocity_of(const tw_sim *sim, uint32_t body, tw_vec2 point) {
    if (tw_kind_of(sim, body) != TW_STATIC)
        return tw_point_velocity(sim, body, point);
    tw_sweep sweep = tw_sweep_of(sim, body);
    return tw_vec2_scale(tw_vec2_sub(sweep.to, sweep.from), 1 / sim->delta);
}

static void begin_touch(tw_sim *sim, const arrival *it) {
    const uint32_t *bodies = sim->pairs[it->pair].bodies;
    tw_contact contact = tw_contact_between(sim, it->pair);
    contact.point = it->point;
    contact.normal = it->normal;
    contact.speed = tw_dot(it->normal, tw_vec2_sub(velocity_of(sim, bodies[0], it->point),
                                                   velocity_of(sim, bodies[1], it->point)));
    tw_begin_touch(sim, it->pair, &contact);
}

void tw_update_sensors(tw_sim *sim) {
    uint32_t most = tw_set_count(sim->sensing);
    arrival *arrivals = tw_sim_scratch(arrival, most);
    int arrival_count = 0;
    tw_slots separating = {.items = tw_sim_scratch(uint32_t, most)};
    TW_EACH_SLOT(sim->sensing, pair) {
        const tw_pair *head = &sim->pairs[pair];
        assert(head->is_sensor);
        arrival where = {.pair = pair, .fraction = 1};
        bool is_near = tw_leaves_overlap(sim, pair);
        bool is_inside = is_near && overlaps(sim, pair, &where);
        bool has_crossed = is_near && !head->is_touching && crosses(sim, pair, &where);
        if (!head->is_touching && (is_inside || has_crossed))
            arrivals[arrival_count++] = where;
        else if (!is_inside)
            separating.items[separating.count++] = pair;
        if (!has_crossed && !tw_is_awake(sim, head->bodies[0]) &&
            !tw_is_awake(sim, head->bodies[1]))
            tw_set_remove(sim->sensing, pair);
    }

    // A shot that crosses two things meets the nearer first.
    tw_sort(arrivals, arrival_count, by_fraction, NULL);
    for (int i = 0; i < arrival_count; i++)
        begin_touch(sim, &arrivals[i]);
    tw_separate_pairs(sim, separating);
}
