// Pairs as games see them: as events, and as lists of contacts.
#include "base/context.h"
#include "sim/physics/contacts/contacts.h"
#include "sim/physics/sync.h"

/// Whether the part is of a tile grid's outline. Nothing else makes that kind of shape.
static bool is_patch(const tw_sim *sim, uint32_t part) {
    return tw_collider_of(sim, part)->shape.kind == TW_SHAPE_EDGES;
}

static tw_entity collider_entity(const tw_sim *sim, uint32_t part) {
    return is_patch(sim, part) ? sim->body_copies[sim->parts[part].body].entity
                               : sim->collider_copies[sim->parts[part].collider].entity;
}

tw_contact tw_contact_between(const tw_sim *sim, uint32_t pair) {
    const uint32_t *bodies = sim->pairs[pair].bodies, *parts = sim->links[pair].parts;
    return (tw_contact){.a = sim->body_copies[bodies[0]].entity,
                        .b = sim->body_copies[bodies[1]].entity,
                        .collider_a = collider_entity(sim, parts[0]),
                        .collider_b = collider_entity(sim, parts[1]),
                        .is_sensor = sim->pairs[pair].is_sensor};
}

float tw_closing_speed(const tw_sim *sim, uint32_t pair, tw_vec2 point, tw_vec2 normal) {
    const uint32_t *bodies = sim->pairs[pair].bodies;
    return tw_dot(normal, tw_vec2_sub(tw_point_velocity(sim, bodies[0], point),
                                      tw_point_velocity(sim, bodies[1], point)));
}

tw_contact tw_contact_at(const tw_sim *sim, uint32_t pair, int point) {
    const tw_pair *head = &sim->pairs[pair];
    const tw_constraint *constraint = &sim->constraints[pair];
    tw_contact contact = tw_contact_between(sim, pair);
    if (head->point_count == 0)
        return contact;
    const tw_contact_point *first = &constraint->points[point < 0 ? 0 : point];
    const tw_contact_point *last = &constraint->points[point < 0 ? head->point_count - 1 : point];
    // The arms are the point's place from b's centre, along the normal and across it.
    tw_vec2 arm = {(first->tangent_arm_b + last->tangent_arm_b) / 2,
                   -(first->normal_arm_b + last->normal_arm_b) / 2};
    contact.normal = constraint->normal;
    contact.point =
        tw_vec2_add(sim->bodies[head->bodies[1]].center, tw_turned(contact.normal, arm));
    contact.speed = tw_closing_speed(sim, pair, contact.point, contact.normal);
    contact.impulse = first->total_impulse + (first == last ? 0 : last->total_impulse);
    return contact;
}

/// The patches of a tile grid's outline are one collider to the game: the grid.
static bool are_one_collider(const tw_sim *sim, uint32_t part, uint32_t other) {
    return sim->parts[part].collider == sim->parts[other].collider ||
           (sim->parts[part].body == sim->parts[other].body && is_patch(sim, part) &&
            is_patch(sim, other));
}

/// Whether the same two colliders touch at another segment of a chain. Two chains never touch.
static bool touches_elsewhere(const tw_sim *sim, uint32_t pair) {
    const tw_pair_links *links = &sim->links[pair];
    uint32_t side = sim->parts[links->parts[0]].convex.is_one_sided; // Of what is not the chain.
    if (!sim->parts[links->parts[1 - side]].convex.is_one_sided)
        return false;
    // Such pairs are mostly made together, so the search goes outward from this one.
    for (uint32_t keys[2] = {links->previous[side], links->next[side]}; keys[0] || keys[1];) {
        for (int way = 0; way < 2; way++) {
            if (keys[way] == 0)
                continue;
            const tw_pair_links *sibling = &sim->links[keys[way] / 2];
            uint32_t own = keys[way] % 2;
            if (sim->pairs[keys[way] / 2].is_touching &&
                are_one_collider(sim, sibling->parts[1 - own], links->parts[1 - side]))
                return true;
            keys[way] = way == 0 ? sibling->previous[own] : sibling->next[own];
        }
    }
    return false;
}

void tw_begin_touch(tw_sim *sim, uint32_t pair, const tw_contact *contact) {
    assert(!sim->pairs[pair].is_touching);
    sim->pairs[pair].is_touching = true;
    if (!touches_elsewhere(sim, pair))
        tw_emit(sim->world, TW_FROM(tw_contact_begin, contact));
}

void tw_end_touch(tw_sim *sim, uint32_t pair) {
    if (!sim->pairs[pair].is_touching)
        return;
    sim->pairs[pair].is_touching = false;
    tw_contact contact = tw_contact_between(sim, pair);
    if (!touches_elsewhere(sim, pair))
        tw_emit(sim->world, TW_FROM(tw_contact_end, &contact));
}

static tw_contact reversed(tw_contact contact) {
    tw_contact other = contact;
    other.a = contact.b;
    other.b = contact.a;
    other.collider_a = contact.collider_b;
    other.collider_b = contact.collider_a;
    other.normal = tw_vec2_scale(contact.normal, -1);
    return other;
}

static bool matches(const tw_world *world, const tw_contact *contact, const tw_type *a,
                    const tw_type *b) {
    return (tw_get_type(world, contact->a, a) || tw_get_type(world, contact->collider_a, a)) &&
           (tw_get_type(world, contact->b, b) || tw_get_type(world, contact->collider_b, b));
}

bool tw_is_between_types(const tw_world *world, tw_contact *contact, const tw_type *a,
                         const tw_type *b) {
    if (matches(world, contact, a, b))
        return true;
    if (!matches(world, contact, b, a))
        return false;
    *contact = reversed(*contact);
    return true;
}

tw_contacts tw_contacts_of(const tw_world *world, tw_entity entity) {
    tw_sim sim;
    tw_contacts list = {0};
    if (!tw_sim_find(world, &sim) || !tw_context_for("tw_scratch", TW_IN_ANY))
        return list;
    // An entity with no body of its own has only its collider's parts.
    uint32_t body = tw_body_slot(&sim, entity);
    uint32_t collider = body ? 0 : tw_collider_slot(&sim, entity);
    for (uint32_t part = collider ? tw_first_part_of(&sim, collider) : sim.bodies[body].first_part;
         part != 0 && (!collider || sim.parts[part].collider == collider);
         part = sim.parts[part].next)
        TW_EACH_PAIR(&sim, part, key) {
            if (!sim.pairs[key / 2].is_touching)
                continue;
            tw_contact contact = tw_contact_at(&sim, key / 2, -1);
            *TW_SCRATCH_PUSH(list) = key % 2 ? reversed(contact) : contact;
        }
    return list;
}
