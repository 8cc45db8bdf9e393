// A collider's record and its convex parts: making, reshaping and removing them as the game changes
// the component. A collider's parts lie together in its body's singly linked list.
#include "base/hash.h"
#include "base/memory.h"
#include "sim/physics/contacts/contacts.h"
#include "sim/physics/sync.h"

/// By collider, the part that comes before its own in its body's list. Each is checked before use,
/// so it only saves a walk of the list.
typedef TW_ARRAY(uint32_t) tw_part_hints;

static void release(tw_part_hints *hints) {
    tw_free(hints->items);
}

TW_CACHE(tw_part_hints, tw_start_empty, release);

static uint32_t *hint_for(const tw_sim *sim, uint32_t collider) {
    tw_part_hints *hints = tw_cache(sim->world, tw_part_hints);
    while (hints->count <= collider)
        *TW_PUSH(*hints) = 0;
    return &hints->items[collider];
}

/// Notes that `part`, which is the last of its collider's or 0, comes before the next collider.
static void hint_at_next(const tw_sim *sim, uint32_t part) {
    uint32_t next = sim->parts[part].next;
    if (part != 0 && next != 0)
        *hint_for(sim, sim->parts[next].collider) = part;
}

static bool leads_to(const tw_sim *sim, uint32_t part, uint32_t collider) {
    return part != 0 && part < tw_record_count(sim, TW_PART_RECORD) &&
           sim->parts[part].collider != 0 && sim->parts[part].collider != collider &&
           sim->parts[sim->parts[part].next].collider == collider;
}

/// The part before a collider's own, which it must have; 0 if they are its body's first.
static uint32_t part_before(const tw_sim *sim, uint32_t collider) {
    assert(sim->colliders[collider].part_count > 0);
    uint32_t body = sim->collider_copies[collider].body;
    if (sim->parts[sim->bodies[body].first_part].collider == collider)
        return 0;
    if (!leads_to(sim, *hint_for(sim, collider), collider))
        TW_EACH_PART(sim, body, part) {
            if (sim->parts[sim->parts[part].next].collider != sim->parts[part].collider)
                hint_at_next(sim, part);
        }
    return *hint_for(sim, collider);
}

static uint32_t *link_after(const tw_sim *sim, uint32_t body, uint32_t part) {
    return part != 0 ? &sim->parts[part].next : &sim->bodies[body].first_part;
}

uint32_t tw_first_part_of(const tw_sim *sim, uint32_t collider) {
    return sim->colliders[collider].part_count > 0
               ? *link_after(sim, sim->collider_copies[collider].body, part_before(sim, collider))
               : 0;
}

static void remove_parts(tw_sim *sim, uint32_t collider) {
    const tw_collider_copy *copy = &sim->collider_copies[collider];
    if (sim->colliders[collider].part_count == 0)
        return;
    uint32_t before = part_before(sim, collider);
    uint32_t *link = link_after(sim, copy->body, before);
    for (int i = 0; i < sim->colliders[collider].part_count; i++) {
        uint32_t part = *link;
        assert(sim->parts[part].collider == collider);
        tw_remove_leaf(sim, part);
        *link = sim->parts[part].next;
        tw_sim_free_part(sim, part);
    }
    hint_at_next(sim, before);
    sim->colliders[collider].part_count = 0;
    sim->state->sensor_count -= copy->collider.is_sensor;
    tw_set_add(sim->mass_dirty, copy->body);
    tw_wake_body(sim, copy->body);
}

void tw_remove_collider(tw_sim *sim, uint32_t collider) {
    remove_parts(sim, collider);
    tw_sim_free_collider(sim, collider);
}

static void add_parts(tw_sim *sim, uint32_t collider, int count) {
    const tw_collider_copy *copy = &sim->collider_copies[collider];
    for (int i = 0; i < count; i++) {
        uint32_t part = tw_sim_add_part(sim);
        sim->parts[part] = (tw_part){
            .body = copy->body, .collider = collider, .next = sim->bodies[copy->body].first_part};
        sim->bodies[copy->body].first_part = part;
        if (i == 0)
            hint_at_next(sim, part);
    }
    sim->colliders[collider].part_count = count;
    sim->state->sensor_count += count > 0 && copy->collider.is_sensor;
}

/// Parts that stay keep their pairs, so a collider can be reshaped without its touches ending.
static void shape_parts(tw_sim *sim, uint32_t collider, const tw_shape *shape) {
    uint32_t body = sim->collider_copies[collider].body;
    const tw_collider_record *record = &sim->colliders[collider];
    uint32_t part = tw_first_part_of(sim, collider);
    for (int left = record->part_count; left > 0; part = sim->parts[part].next) {
        tw_part *it = &sim->parts[part];
        it->convex = tw_shape_part(shape, --left, record->pose);
        it->center = tw_centroid(&it->convex);
        it->thickness = tw_convex_inner_reach(&it->convex, it->center);
        if (it->leaf)
            tw_refilter(sim, part);
        else if (sim->bodies[body].is_active)
            tw_add_leaf(sim, part);
    }
}

/// A hash of a chain's points, which the copy does not keep; 0 for any other shape.
static uint64_t path_digest(const tw_shape *shape) {
    if (shape->path_.block_.generation == 0)
        return 0;
    int count;
    const tw_vec2 *points = tw_shape_points(shape, &count);
    return tw_hash_bytes(points, (size_t)count * sizeof *points, 0);
}

void tw_update_collider(tw_sim *sim, uint32_t collider, uint32_t body, const tw_collider *now,
                        tw_pose pose) {
    tw_collider_copy *copy = &sim->collider_copies[collider];
    tw_collider_record *record = &sim->colliders[collider];
    tw_collider plain = *now;
    plain.shape.path_ = (tw_path_){0};
    uint64_t digest = path_digest(&now->shape);
    if (copy->body == body && digest == record->path_digest &&
        tw_same_collider(&plain, &copy->collider) &&
        tw_same_bytes(&pose, &record->pose, sizeof pose))
        return;

    bool is_usable = !now->disabled && !tw_is_faulty(sim->world, copy->entity, "collider",
                                                     tw_collider_fault(now, pose));
    int part_count = is_usable ? tw_shape_part_count(&now->shape) : 0;
    if (part_count != record->part_count || now->is_sensor != copy->collider.is_sensor)
        remove_parts(sim, collider);
    bool is_new = copy->body == 0;
    *copy = (tw_collider_copy){copy->entity, plain, body};
    record->pose = pose;
    record->path_digest = digest;
    if (record->part_count == 0)
        add_parts(sim, collider, part_count);
    shape_parts(sim, collider, &now->shape);
    tw_set_add(sim->mass_dirty, body);
    if (!is_new)
        tw_wake_body(sim, body);
}
