// Describes physics' state for hashes and saves, finds it in a world, and hands out its slots. Each
// kind of record has a free list, threaded through a field that a free slot does not need.
#include "sim/physics/state.h"
#include "base/context.h"
#include "sim/physics/world.h"
#include "sim/reflect/engine_types.h"
#include <string.h>
#include <tickwork/time.h>

TW_ENGINE_STRUCT(tw_body_copy, entity, (tw_transform, transform), (tw_body, body), has_parent);
TW_ENGINE_STRUCT(tw_body_record, (tw_pose, pose), angle, center, local_center, inverse_mass,
                 inverse_inertia, reach, thickness, rest_seconds, bounds_due, center_before,
                 turn_before, moved_at, drive, drive_spin, (tw_transform, parent), first_part, next,
                 is_active, is_jointed, is_pressed);
TW_ENGINE_STRUCT(tw_body_mark, travel, in_solver);
// Field by field, since as a `tw_collider` it would be searched for containers in every step.
TW_ENGINE_STRUCT(tw_collider_copy, entity, (unsigned, collider.shape.kind), collider.shape.count,
                 collider.shape.radius, collider.shape.points, collider.shape.path_.block_.index,
                 collider.shape.path_.block_.generation, collider.density, collider.friction,
                 collider.restitution, collider.layers, collider.mask, collider.group,
                 collider.is_sensor, collider.is_one_way, collider.disabled, body);
TW_ENGINE_STRUCT(tw_collider_record, (tw_pose, pose), path_digest, part_count);
TW_ENGINE_STRUCT(tw_part, body, collider, next, first_pair, leaf, is_static, is_partner, center,
                 thickness, (tw_convex, convex));
TW_ENGINE_STRUCT(tw_pair, bodies, travel, point_count, is_a_fixed, is_sensor, is_touching);
TW_ENGINE_STRUCT(tw_pair_links, parts, next, previous, features, is_new);
TW_STRUCT(tw_contact_point, normal_arm_a, normal_arm_b, tangent_arm_a, tangent_arm_b, separation,
          normal_impulse, tangent_impulse, total_impulse);
TW_ENGINE_STRUCT(tw_constraint, normal, friction, restitution, (tw_contact_point, points));
TW_ENGINE_STRUCT(tw_entity_records, body, collider);

#define LIST_FIELD(T, name) , (T##_list, name)
#define SET_FIELD(stored, name) , (tw_word_list, stored)
TW_ENGINE_COMPONENT(tw_physics_state, (tw_physics, settings), step, free_body, free_collider,
                    free_part, free_pair, body_count, collider_count, sensor_count, is_driving,
                    apart_digest, (tw_tree, static_tree),
                    (tw_tree, moving_tree)TW_PHYSICS_LISTS(LIST_FIELD) TW_PHYSICS_SETS(SET_FIELD));
TW_HOOKS(tw_physics_state, .update = tw_physics_step, .order = TW_ORDER_PHYSICS, .is_private = true,
         .is_derived = true, .check_loaded = tw_physics_check_loaded);

// ---- Finding it --------------------------------------------------------------------------------

static tw_slot_set set_of(tw_word_list words) {
    return (tw_slot_set){tw_word_list_data(words), (uint32_t)tw_word_list_count(words)};
}

tw_sim tw_sim_of(const tw_world *world, tw_entity holder) {
    tw_physics_state *state = tw_get_type(world, holder, TW_TYPE(tw_physics_state));
#define SEE_LIST(T, name) .name = T##_list_data(state->name),
#define SEE_SET(stored, name) .name = set_of(state->stored),
    return (tw_sim){.world = (tw_world *)world,
                    .holder = holder,
                    .state = state,
                    .index_size = (uint32_t)tw_entity_records_list_count(state->by_entity),
                    .meter = state->settings.pixels_per_meter,
                    .delta = tw_time()->delta,
                    TW_PHYSICS_LISTS(SEE_LIST) TW_PHYSICS_SETS(SEE_SET)};
}

bool tw_sim_find(const tw_world *world, tw_sim *sim) {
    tw_entity holder = tw_first(world, tw_physics_state);
    if (!tw_is_none(holder))
        *sim = tw_sim_of(world, holder);
    return !tw_is_none(holder);
}

tw_sim tw_sim_open(tw_world *world) {
    tw_entity holder = tw_first(world, tw_physics_state);
    return tw_is_none(holder) ? tw_sim_start(world, tw_spawn(world, TW(tw_physics_state)))
                              : tw_sim_of(world, holder);
}

tw_sim tw_sim_start(const tw_world *world, tw_entity holder) {
    tw_physics_state *state = tw_get_type(world, holder, TW_TYPE(tw_physics_state));
    *state = (tw_physics_state){.settings = {TW_DEFAULTS_(tw_physics)}};
    tw_sim sim = tw_sim_of(world, holder);
    // These take slot 0.
    tw_sim_add_body(&sim, (tw_entity){0});
    tw_sim_add_collider(&sim, (tw_entity){0});
    tw_sim_add_part(&sim);
    tw_sim_add_pair(&sim);
    state->body_count = state->collider_count = 0;
    return sim;
}

// ---- Slots -------------------------------------------------------------------------------------

#define GROW(T, name, count) \
    (T##_list_resize(&sim->state->name, (int)(count)), sim->name = T##_list_data(sim->state->name))

static void grow_set(tw_word_list *words, tw_slot_set *set, uint32_t slot) {
    if (slot / 64 < set->word_count)
        return;
    tw_word_list_resize(words, (int)(slot / 64 + 1));
    *set = set_of(*words);
}

uint32_t tw_sim_add_body(tw_sim *sim, tw_entity entity) {
    tw_physics_state *state = sim->state;
    uint32_t body = state->free_body;
    if (body == 0) {
        body = (uint32_t)tw_body_record_list_count(state->bodies);
        GROW(tw_body_copy, body_copies, body + 1);
        GROW(tw_body_record, bodies, body + 1);
        GROW(tw_body_mark, marks, body + 1);
        grow_set(&state->awake, &sim->awake, body);
        grow_set(&state->stirred, &sim->dirty, body);
        grow_set(&state->unweighed, &sim->mass_dirty, body);
    }
    assert(tw_is_none(sim->body_copies[body].entity) && !sim->bodies[body].is_active);
    state->free_body = sim->bodies[body].next;
    state->body_count++;
    sim->bodies[body].next = 0;
    sim->body_copies[body].entity = entity;
    tw_index_add(sim, TW_BODY_RECORD, body);
    return body;
}

void tw_sim_free_body(tw_sim *sim, uint32_t body) {
    assert(body != 0 && !sim->bodies[body].is_active && sim->bodies[body].first_part == 0);
    tw_index_remove(sim, TW_BODY_RECORD, body);
    sim->body_copies[body] = (tw_body_copy){0};
    sim->bodies[body] = (tw_body_record){.next = sim->state->free_body};
    sim->marks[body] = (tw_body_mark){0};
    tw_set_remove(sim->awake, body);
    tw_set_remove(sim->dirty, body);
    tw_set_remove(sim->mass_dirty, body);
    sim->state->free_body = body;
    sim->state->body_count--;
}

uint32_t tw_sim_add_collider(tw_sim *sim, tw_entity entity) {
    tw_physics_state *state = sim->state;
    uint32_t collider = state->free_collider;
    if (collider == 0) {
        collider = (uint32_t)tw_collider_record_list_count(state->colliders);
        GROW(tw_collider_copy, collider_copies, collider + 1);
        GROW(tw_collider_record, colliders, collider + 1);
    }
    assert(tw_is_none(sim->collider_copies[collider].entity));
    state->free_collider = sim->collider_copies[collider].body;
    state->collider_count++;
    sim->collider_copies[collider] = (tw_collider_copy){.entity = entity};
    tw_index_add(sim, TW_COLLIDER_RECORD, collider);
    return collider;
}

void tw_sim_free_collider(tw_sim *sim, uint32_t collider) {
    assert(collider != 0 && sim->colliders[collider].part_count == 0);
    tw_index_remove(sim, TW_COLLIDER_RECORD, collider);
    sim->collider_copies[collider] = (tw_collider_copy){.body = sim->state->free_collider};
    sim->colliders[collider] = (tw_collider_record){0};
    sim->state->free_collider = collider;
    sim->state->collider_count--;
}

uint32_t tw_sim_add_part(tw_sim *sim) {
    tw_physics_state *state = sim->state;
    uint32_t part = state->free_part;
    if (part == 0) {
        part = (uint32_t)tw_part_list_count(state->parts);
        GROW(tw_part, parts, part + 1);
        grow_set(&state->moved, &sim->moved, part);
    }
    assert(sim->parts[part].collider == 0);
    state->free_part = sim->parts[part].next;
    sim->parts[part].next = 0;
    return part;
}

void tw_sim_free_part(tw_sim *sim, uint32_t part) {
    assert(part != 0 && sim->parts[part].leaf == 0 && sim->parts[part].first_pair == 0);
    sim->parts[part] = (tw_part){.next = sim->state->free_part};
    tw_set_remove(sim->moved, part);
    sim->state->free_part = part;
}

uint32_t tw_sim_add_pair(tw_sim *sim) {
    tw_physics_state *state = sim->state;
    uint32_t pair = state->free_pair;
    if (pair == 0) {
        pair = (uint32_t)tw_pair_list_count(state->pairs);
        GROW(tw_pair, pairs, pair + 1);
        GROW(tw_pair_links, links, pair + 1);
        GROW(tw_constraint, constraints, pair + 1);
        grow_set(&state->live, &sim->live, pair);
        grow_set(&state->sensing, &sim->sensing, pair);
    }
    assert(sim->pairs[pair].point_count == 0 && !sim->pairs[pair].is_touching);
    state->free_pair = sim->links[pair].next[0];
    sim->links[pair].next[0] = 0;
    return pair;
}

void tw_sim_free_pair(tw_sim *sim, uint32_t pair) {
    assert(pair != 0 && !sim->pairs[pair].is_touching);
    sim->pairs[pair] = (tw_pair){0};
    sim->links[pair] = (tw_pair_links){.next = {sim->state->free_pair}};
    sim->constraints[pair] = (tw_constraint){0};
    tw_set_remove(sim->live, pair);
    tw_set_remove(sim->sensing, pair);
    sim->state->free_pair = pair;
}

void *tw_sim_scratch_bytes(size_t size) {
    const size_t alignment = 64;
    char *bytes = tw_arena_alloc(&tw_context_current()->scratch, size + alignment);
    return bytes + -(uintptr_t)bytes % alignment;
}

// The capacity needs no keeping: it doubles whenever the count reaches a power of two.
void *tw_scratch_room(void *items, int count, size_t item_size) {
    if ((count & (count - 1)) != 0)
        return items;
    size_t used = (size_t)count * item_size;
    void *larger = tw_arena_alloc(&tw_context_current()->scratch, count ? 2 * used : item_size);
    return count ? memcpy(larger, items, used) : larger;
}

void tw_set_clear(tw_slot_set set) {
    memset(set.words, 0, set.word_count * sizeof *set.words);
}

uint32_t tw_set_count(tw_slot_set set) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < set.word_count; i++)
        count += set.words[i] ? (uint32_t)__builtin_popcountll(set.words[i]) : 0;
    return count;
}
