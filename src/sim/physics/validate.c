// Physics trusts its own indices, and a slot's file may hold any. What does not hold together, be
// it damaged or from a release that kept other records, is built anew from the components.
#include "sim/physics/sim.h"
#include <math.h>

enum {
    MAX_HEIGHT = 64
};

typedef struct audit {
    tw_sim sim;
    uint32_t bodies, colliders, parts, pairs; ///< How long each list is.
    bool *is_part_used;
    uint8_t *sides_seen; ///< By pair.
    int *parts_seen;     ///< By collider.
    uint32_t leaves_left;
} audit;

#define COUNT(self, T, name) ((uint32_t)T##_list_count((self)->sim.state->name))

static bool is_finite(const tw_type *type, const void *value) {
    if (type->kind == TW_KIND_FLOAT)
        return isfinite(*(const float *)value);
    for (int i = 0; i < type->field_count; i++) {
        const tw_field *field = &type->fields[i];
        for (uint32_t at = 0; at < field->size; at += field->type->size)
            if (!is_finite(field->type, (const uint8_t *)value + field->offset + at))
                return false;
    }
    return true;
}

/// It has room for `count` slots, and holds only such, but for 0.
static bool fits(tw_slot_set set, uint32_t count) {
    if (set.word_count != (count + 63) / 64 || tw_set_has(set, 0))
        return false;
    return count % 64 == 0 || set.words[set.word_count - 1] >> count % 64 == 0;
}

static bool are_lists_sound(audit *self) {
    const tw_sim *sim = &self->sim;
    self->bodies = COUNT(self, tw_body_record, bodies);
    self->colliders = COUNT(self, tw_collider_record, colliders);
    self->parts = COUNT(self, tw_part, parts);
    self->pairs = COUNT(self, tw_pair, pairs);
    self->is_part_used = tw_scratch(bool, (int)self->parts + 1);
    self->sides_seen = tw_scratch(uint8_t, (int)self->pairs + 1);
    self->parts_seen = tw_scratch(int, (int)self->colliders + 1);
    return self->bodies > 0 && self->colliders > 0 && self->parts > 0 && self->pairs > 0 &&
           COUNT(self, tw_body_copy, body_copies) == self->bodies &&
           COUNT(self, tw_body_mark, marks) == self->bodies &&
           COUNT(self, tw_collider_copy, collider_copies) == self->colliders &&
           COUNT(self, tw_pair_links, links) == self->pairs &&
           COUNT(self, tw_constraint, constraints) == self->pairs &&
           fits(sim->awake, self->bodies) && fits(sim->stirred, self->bodies) &&
           fits(sim->unweighed, self->bodies) && fits(sim->moved, self->parts) &&
           fits(sim->live, self->pairs) && fits(sim->sensing, self->pairs);
}

// ---- Parts and pairs ---------------------------------------------------------------------------

static bool are_pairs_of_part_sound(const audit *self, uint32_t part) {
    const tw_sim *sim = &self->sim;
    // Each names the one before it, so none can come twice.
    for (uint32_t key = sim->parts[part].first_pair, previous = 0; key != 0;) {
        uint32_t pair = key / 2, side = key % 2;
        if (pair == 0 || pair >= self->pairs || sim->parts[part].leaf == 0 ||
            sim->links[pair].parts[side] != part || sim->links[pair].previous[side] != previous ||
            sim->pairs[pair].bodies[side] != sim->parts[part].body)
            return false;
        self->sides_seen[pair]++;
        previous = key;
        key = sim->links[pair].next[side];
    }
    return true;
}

static bool is_part_sound(audit *self, uint32_t body, uint32_t slot) {
    const tw_sim *sim = &self->sim;
    if (slot >= self->parts || self->is_part_used[slot])
        return false;
    const tw_part *part = &sim->parts[slot];
    bool is_active = sim->bodies[body].is_active;
    if (part->body != body || part->collider == 0 || part->collider >= self->colliders ||
        sim->collider_copies[part->collider].body != body || part->is_partner ||
        (part->leaf != 0) != is_active ||
        (is_active && part->is_static != (tw_kind_of(sim, body) == TW_STATIC)))
        return false;
    self->is_part_used[slot] = true;
    self->parts_seen[part->collider]++;
    self->leaves_left += is_active;
    return part->convex.count >= 1 && part->convex.count <= TW_MAX_CORNERS &&
           (!part->convex.is_one_sided || part->convex.count == 2) &&
           is_finite(TW_TYPE(tw_part), part) && are_pairs_of_part_sound(self, slot);
}

static bool are_pairs_sound(const audit *self) {
    const tw_sim *sim = &self->sim;
    if (!is_finite(TW_TYPE(tw_constraint), sim->constraints)) // It fills the solver's spare lanes.
        return false;
    for (uint32_t slot = 1; slot < self->pairs; slot++) {
        const tw_pair *pair = &sim->pairs[slot];
        bool is_used = self->sides_seen[slot] == 2;
        if (self->sides_seen[slot] == 1 ||
            pair->point_count > (is_used && !pair->is_sensor ? 2 : 0) ||
            (tw_set_has(sim->live, slot) && (!is_used || pair->is_sensor)) ||
            (tw_set_has(sim->sensing, slot) && (!is_used || !pair->is_sensor)) ||
            !is_finite(TW_TYPE(tw_constraint), &sim->constraints[slot]))
            return false;
        if (is_used ? pair->bodies[0] == pair->bodies[1] ||
                          pair->is_a_fixed != (tw_kind_of(sim, pair->bodies[0]) != TW_DYNAMIC)
                    : pair->is_touching)
            return false;
    }
    for (uint32_t slot = 0; slot < self->parts; slot++)
        if ((!self->is_part_used[slot] && sim->parts[slot].collider != 0) ||
            (tw_set_has(sim->moved, slot) && (!self->is_part_used[slot] || !sim->parts[slot].leaf)))
            return false;
    return true;
}

// ---- Bodies and colliders ----------------------------------------------------------------------

static bool is_body_sound(audit *self, uint32_t body) {
    const tw_sim *sim = &self->sim;
    const tw_body_record *record = &sim->bodies[body];
    const tw_body_copy *copy = &sim->body_copies[body];
    bool may_move = record->is_active && copy->body.kind != TW_STATIC;
    if (tw_is_awake(sim, body) != tw_set_has(sim->awake, body) ||
        (tw_is_awake(sim, body) && !may_move) || record->next >= self->bodies)
        return false;
    if (tw_is_none(copy->entity))
        return !record->is_active && record->first_part == 0;
    if (body == 0 || tw_body_slot(sim, copy->entity) != body)
        return false;
    if (record->is_active && (tw_body_fault(&copy->body, tw_noticed_transform(sim, body)) ||
                              !is_finite(TW_TYPE(tw_body_record), record)))
        return false;
    if (may_move &&
        (!sim->bodies[record->next].is_active || tw_kind_of(sim, record->next) == TW_STATIC))
        return false;
    for (uint32_t part = record->first_part, collider = 0; part != 0;
         part = sim->parts[part].next) {
        if (!is_part_sound(self, body, part) || (sim->parts[part].collider != collider &&
                                                 self->parts_seen[sim->parts[part].collider] > 1))
            return false;
        collider = sim->parts[part].collider;
    }
    return true;
}

static bool is_collider_sound(const audit *self, uint32_t slot) {
    const tw_collider_copy *copy = &self->sim.collider_copies[slot];
    const tw_collider_record *record = &self->sim.colliders[slot];
    if (record->part_count != self->parts_seen[slot] ||
        copy->collider.shape.path_.block_.generation != 0)
        return false;
    if (tw_is_none(copy->entity))
        return record->part_count == 0 && (slot != 0 || copy->body == 0);
    return slot != 0 && copy->body < self->bodies &&
           tw_collider_slot(&self->sim, copy->entity) == slot &&
           (record->part_count == 0 ||
            (is_finite(TW_TYPE(tw_collider_record), record) &&
             is_finite(TW_TYPE(tw_collider_copy), copy) && copy->collider.friction >= 0));
}

/// Each names two bodies.
static bool are_keys_sound(const audit *self) {
    for (int i = 0; i < tw_word_list_count(self->sim.state->apart); i++)
        if ((uint32_t)self->sim.apart[i] >= self->bodies)
            return false;
    return true;
}

static bool are_counts_sound(const audit *self) {
    const tw_sim *sim = &self->sim;
    uint32_t bodies = 0, colliders = 0, sensors = 0;
    for (uint32_t slot = 1; slot < self->bodies; slot++)
        bodies += !tw_is_none(sim->body_copies[slot].entity);
    for (uint32_t slot = 1; slot < self->colliders; slot++) {
        colliders += !tw_is_none(sim->collider_copies[slot].entity);
        sensors += sim->collider_copies[slot].collider.is_sensor && self->parts_seen[slot] > 0;
    }
    return bodies == sim->state->body_count && colliders == sim->state->collider_count &&
           sensors == sim->state->sensor_count;
}

// ---- Trees and free lists ----------------------------------------------------------------------

typedef struct tree_audit {
    const tw_tree *tree;
    const tw_tree_node *nodes;
    bool is_static;
    bool *is_used;
} tree_audit;

static bool is_node_sound(audit *self, const tree_audit *in, int index, int parent) {
    if (index < 1 || index > in->tree->used || in->is_used[index])
        return false;
    in->is_used[index] = true;
    const tw_tree_node *node = &in->nodes[index];
    int ceiling = parent ? in->nodes[parent].height : MAX_HEIGHT;
    if (node->parent != parent || node->height < 0 || node->height >= ceiling ||
        !is_finite(TW_TYPE(tw_bounds), &node->bounds))
        return false;
    if (node->height > 0) {
        if (!is_node_sound(self, in, node->children[0], index) ||
            !is_node_sound(self, in, node->children[1], index))
            return false;
        return in->nodes[node->children[0]].height == node->height - 1 ||
               in->nodes[node->children[1]].height == node->height - 1;
    }
    uint32_t part = (uint32_t)node->children[1];
    self->leaves_left--;
    return node->children[0] == 0 && part < self->parts && self->is_part_used[part] &&
           self->sim.parts[part].leaf == index && self->sim.parts[part].is_static == in->is_static;
}

static bool is_tree_sound(audit *self, const tw_tree *tree, tw_tree_node_list list,
                          bool is_static) {
    if (tree->used < 0 || (tree->used > 0 && tree->used >= tw_tree_node_list_count(list)))
        return false;
    tree_audit in = {tree, tw_tree_node_list_data(list), is_static,
                     tw_scratch(bool, tree->used + 1)};
    if (tree->root != 0 && !is_node_sound(self, &in, tree->root, 0))
        return false;
    for (int node = tree->first_free; node != 0; node = in.nodes[node].parent) {
        if (node < 0 || node > tree->used || in.is_used[node])
            return false;
        in.is_used[node] = true;
    }
    return true;
}

/// A list that is as long as all the slots has a loop in it.
static bool are_free_lists_sound(const audit *self) {
    const tw_sim *sim = &self->sim;
    uint32_t at = sim->state->free_body;
    for (uint32_t n = 0; at != 0; at = sim->bodies[at].next)
        if (++n == self->bodies || at >= self->bodies || !tw_is_none(sim->body_copies[at].entity))
            return false;
    at = sim->state->free_collider;
    for (uint32_t n = 0; at != 0; at = sim->collider_copies[at].body)
        if (++n == self->colliders || at >= self->colliders ||
            !tw_is_none(sim->collider_copies[at].entity))
            return false;
    at = sim->state->free_part;
    for (uint32_t n = 0; at != 0; at = sim->parts[at].next)
        if (++n == self->parts || at >= self->parts || self->is_part_used[at])
            return false;
    at = sim->state->free_pair;
    for (uint32_t n = 0; at != 0; at = sim->links[at].next[0])
        if (++n == self->pairs || at >= self->pairs || self->sides_seen[at] != 0)
            return false;
    return true;
}

static bool is_sound(audit *self) {
    const tw_physics_state *state = self->sim.state;
    if (tw_settings_fault(&state->settings) || !are_lists_sound(self) || !are_keys_sound(self))
        return false;
    tw_index_mend(&self->sim);
    for (uint32_t body = 0; body < self->bodies; body++)
        if (!is_body_sound(self, body))
            return false;
    for (uint32_t collider = 0; collider < self->colliders; collider++)
        if (!is_collider_sound(self, collider))
            return false;
    return are_pairs_sound(self) && are_counts_sound(self) && are_free_lists_sound(self) &&
           is_tree_sound(self, &state->static_tree, state->static_nodes, true) &&
           is_tree_sound(self, &state->moving_tree, state->moving_nodes, false) &&
           self->leaves_left == 0;
}

bool tw_physics_check_loaded(tw_world *world, tw_entity holder) {
    tw_physics_state *state = tw_get(world, holder, tw_physics_state);
    audit self = {0};
    tw_sim_look_at(&self.sim, world, holder);
    if (!is_sound(&self)) {
        // With no records at all, they were another release's.
        if (tw_body_record_list_count(state->bodies) > 0)
            tw_log(TW_LOG_WARNING, "physics",
                   "the saved contacts make no sense, and are found anew");
        tw_sim_start(&self.sim, world, holder);
    }
    return true;
}
