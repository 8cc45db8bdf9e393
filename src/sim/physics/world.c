// Shows the parts in the broad phase's trees, and the contacts, to code that knows no records.
#include "sim/physics/world.h"
#include "sim/physics/contacts/contacts.h"

static tw_placed_shape placed(const tw_sim *sim, int slot) {
    const tw_part *part = &sim->parts[slot];
    const tw_collider_copy *collider = &sim->collider_copies[part->collider];
    const tw_body_copy *body = &sim->body_copies[part->body];
    return (tw_placed_shape){
        .convex = &part->convex,
        .pose = sim->bodies[part->body].pose,
        .up = tw_up_of(sim, (uint32_t)slot),
        .collider = &collider->collider,
        .entity = collider->entity,
        .body = body->entity,
        .kind = body->body.kind,
        .is_asleep = body->body.kind == TW_DYNAMIC && !tw_is_awake(sim, part->body),
    };
}

void tw_physics_visit_path(const tw_world *world, tw_bounds bounds, tw_vec2 motion,
                           tw_shape_visitor *visit, void *user) {
    tw_sim sim;
    if (!tw_sim_find(world, &sim))
        return;
    float limit = 1;
    for (int tree = 0; tree < 2 && limit >= 0; tree++) {
        tw_tree_search search =
            tw_tree_find_along(tree == 0 ? &sim.state->static_tree : &sim.state->moving_tree,
                               tree == 0 ? sim.static_nodes : sim.moving_nodes, bounds, motion);
        search.limit = limit;
        while (limit >= 0 && tw_tree_next(&search)) {
            tw_placed_shape shape = placed(&sim, search.item);
            search.limit = limit = tw_min(limit, visit(&shape, user));
        }
    }
}

void tw_physics_visit_contacts(const tw_world *world,
                               void (*visit)(const tw_contact *contact, void *user), void *user) {
    tw_sim sim;
    if (!tw_sim_find(world, &sim))
        return;
    for (int pair = 1; pair < tw_pair_list_count(sim.state->pairs); pair++) {
        for (int point = 0; point < sim.pairs[pair].point_count; point++) {
            tw_contact contact = tw_contact_at(&sim, (uint32_t)pair, point);
            visit(&contact, user);
        }
    }
}

tw_physics tw_physics_settings(const tw_world *world) {
    tw_sim sim;
    return tw_sim_find(world, &sim) ? sim.state->settings : (tw_physics){TW_DEFAULTS_(tw_physics)};
}
