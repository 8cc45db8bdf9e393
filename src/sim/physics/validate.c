// The invariants of physics' records. The step follows their indices without checking them, and a
// save may hold any, so this trusts none: each is tested before it is followed.
//
// A `*_fault` function returns what is wrong with one record, to follow its name; or NULL.
#include "sim/physics/sync.h"
#include "sim/physics/world.h"
#include <math.h>

typedef struct audit {
    tw_sim sim;
    tw_failure *failure;
    uint32_t bodies, colliders, parts, pairs; ///< How long each list is.

    // What following the links has reached so far.
    bool *has_predecessor; ///< By body: another's `next`, or its own, leads to it.
    int *parts_seen;       ///< By collider.
    bool *is_part_used;
    uint32_t *last_partner; ///< By part: the last whose list of pairs led to it.
    uint8_t *sides_seen;    ///< By pair.
    uint32_t leaves_left;   ///< Parts that claim a leaf, less the leaves found in the trees.
} audit;

static bool passes(const audit *self, const char *noun, uint32_t slot, const char *fault) {
    return !fault || tw_fail(self->failure, "physics: %s %u %s", noun, (unsigned)slot, fault);
}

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

// ---- Lengths -----------------------------------------------------------------------------------

#define COUNT(T, name) ((uint32_t)T##_list_count(self->sim.state->name))

/// Whether the set has just the words for `count` slots, and holds neither slot 0 nor one beyond.
static bool fits(tw_slot_set set, uint32_t count) {
    if (count == 0 || set.word_count != (count + 63) / 64 || tw_set_has(set, 0))
        return false;
    return count % 64 == 0 || set.words[set.word_count - 1] >> count % 64 == 0;
}

/// Notes the lists' lengths, and says whether the lists and sets that go together agree on them.
static bool measure_lists(audit *self) {
    const tw_sim *sim = &self->sim;
    self->bodies = tw_record_count(sim, TW_BODY_RECORD);
    self->colliders = tw_record_count(sim, TW_COLLIDER_RECORD);
    self->parts = tw_record_count(sim, TW_PART_RECORD);
    self->pairs = tw_record_count(sim, TW_PAIR_RECORD);
    return COUNT(tw_body_copy, body_copies) == self->bodies &&
           COUNT(tw_body_mark, marks) == self->bodies && self->colliders > 0 &&
           COUNT(tw_collider_copy, collider_copies) == self->colliders &&
           COUNT(tw_pair_links, links) == self->pairs &&
           COUNT(tw_constraint, constraints) == self->pairs && fits(sim->awake, self->bodies) &&
           fits(sim->dirty, self->bodies) && fits(sim->mass_dirty, self->bodies) &&
           fits(sim->moved, self->parts) && fits(sim->live, self->pairs) &&
           fits(sim->sensing, self->pairs);
}

// ---- Bodies, with their parts and those parts' pairs -------------------------------------------

static const char *pair_list_fault(const audit *self, uint32_t part) {
    const tw_sim *sim = &self->sim;
    // Each link names the one before it, so none can come twice.
    for (uint32_t key = sim->parts[part].first_pair, previous = 0; key != 0;) {
        uint32_t pair = key / 2, side = key % 2;
        if (pair == 0 || pair >= self->pairs || sim->parts[part].leaf == 0 ||
            sim->links[pair].parts[side] != part || sim->links[pair].previous[side] != previous ||
            sim->pairs[pair].bodies[side] != sim->parts[part].body)
            return "has a broken list of pairs";
        uint32_t partner = sim->links[pair].parts[1 - side];
        if (partner >= self->parts || self->last_partner[partner] == part)
            return "is paired twice with one part, or with none";
        self->last_partner[partner] = part;
        self->sides_seen[pair]++;
        previous = key;
        key = sim->links[pair].next[side];
    }
    return NULL;
}

/// `previous` comes before it in the body's list, or is 0.
static const char *part_fault(audit *self, uint32_t body, uint32_t previous, uint32_t slot) {
    const tw_sim *sim = &self->sim;
    if (slot >= self->parts || self->is_part_used[slot])
        return "is listed twice, or is past the end";
    const tw_part *part = &sim->parts[slot];
    bool is_active = sim->bodies[body].is_active;
    if (part->body != body || part->collider == 0 || part->collider >= self->colliders ||
        sim->collider_copies[part->collider].body != body)
        return "is not of the body that lists it";
    if (self->parts_seen[part->collider]++ > 0 && sim->parts[previous].collider != part->collider)
        return "is not listed next to its collider's other parts";
    if ((part->leaf != 0) != is_active ||
        (is_active && part->is_static != (tw_kind_of(sim, body) == TW_STATIC)))
        return "is not in the tree that its body calls for";
    if (part->is_partner || part->convex.count < 1 || part->convex.count > TW_MAX_CORNERS ||
        (part->convex.is_one_sided && part->convex.count != 2) ||
        !is_finite(TW_TYPE(tw_part), part))
        return "is malformed";
    self->is_part_used[slot] = true;
    self->leaves_left += is_active;
    return pair_list_fault(self, slot);
}

/// The `next` of the active bodies is a permutation of them, whose cycles are the sleeping islands.
static const char *island_fault(const audit *self, uint32_t body) {
    const tw_sim *sim = &self->sim;
    uint32_t next = sim->bodies[body].next;
    if (!sim->bodies[next].is_active || self->has_predecessor[next])
        return "is in a broken island";
    self->has_predecessor[next] = true;
    bool is_asleep = tw_kind_of(sim, body) != TW_STATIC && !tw_is_awake(sim, body);
    return is_asleep || next == body ? NULL : "is in a sleeping island, but does not sleep";
}

static const char *body_fault(const audit *self, uint32_t body) {
    const tw_sim *sim = &self->sim;
    const tw_body_record *record = &sim->bodies[body];
    const tw_body_copy *copy = &sim->body_copies[body];
    if (tw_is_awake(sim, body) != tw_set_has(sim->awake, body))
        return "and the set of awake bodies disagree";
    if (tw_is_awake(sim, body) && (!record->is_active || copy->body.kind == TW_STATIC))
        return "is awake, but cannot move";
    if (record->next >= self->bodies)
        return "links past the end";
    if (tw_is_none(copy->entity) ? record->is_active || record->first_part != 0 : body == 0)
        return "is in use, but should be free";
    if (record->is_active && !is_finite(TW_TYPE(tw_body_record), record))
        return "has a number out of range";
    return record->is_active ? island_fault(self, body) : NULL;
}

static bool check_bodies(audit *self) {
    for (uint32_t body = 0; body < self->bodies; body++) {
        if (!passes(self, "body", body, body_fault(self, body)))
            return false;
        uint32_t previous = 0;
        TW_EACH_PART(&self->sim, body, part) {
            if (!passes(self, "part", part, part_fault(self, body, previous, part)))
                return false;
            previous = part;
        }
    }
    return true;
}

// ---- The other records, against what the bodies led to -----------------------------------------

static const char *collider_fault(const audit *self, uint32_t slot) {
    const tw_collider_copy *copy = &self->sim.collider_copies[slot];
    const tw_collider_record *record = &self->sim.colliders[slot];
    if (record->part_count != self->parts_seen[slot])
        return "miscounts its parts";
    if (copy->collider.shape.path_.block_.generation != 0)
        return "holds a container";
    if (tw_is_none(copy->entity))
        return record->part_count > 0 || (slot == 0 && copy->body != 0) ? "should be free" : NULL;
    if (slot == 0 || copy->body >= self->bodies)
        return "has no body";
    bool is_in_range =
        is_finite(TW_TYPE(tw_collider_record), record) && copy->collider.friction >= 0;
    return record->part_count == 0 || is_in_range ? NULL : "has a number out of range";
}

static const char *unlisted_part_fault(const audit *self, uint32_t slot) {
    const tw_part *part = &self->sim.parts[slot];
    if (!self->is_part_used[slot] && part->collider != 0)
        return "is in no body's list";
    bool has_leaf = self->is_part_used[slot] && part->leaf != 0;
    return tw_set_has(self->sim.moved, slot) && !has_leaf ? "has moved, but has no leaf" : NULL;
}

static const char *pair_fault(const audit *self, uint32_t slot) {
    const tw_sim *sim = &self->sim;
    const tw_pair *pair = &sim->pairs[slot];
    bool is_live = tw_set_has(sim->live, slot), is_sensing = tw_set_has(sim->sensing, slot);
    // The constraint in slot 0 counts too, as it fills the solver's spare lanes.
    if (!is_finite(TW_TYPE(tw_constraint), &sim->constraints[slot]))
        return "has a number out of range";
    if (self->sides_seen[slot] != 2)
        return slot != 0 && (self->sides_seen[slot] == 1 || pair->point_count > 0 ||
                             pair->is_touching || is_live || is_sensing)
                   ? "is in use, but not in both of its parts' lists"
                   : NULL;
    if (pair->point_count > (pair->is_sensor ? 0 : 2))
        return "has too many points";
    if (pair->bodies[0] == pair->bodies[1] ||
        pair->is_a_fixed != (tw_kind_of(sim, pair->bodies[0]) != TW_DYNAMIC) ||
        (!pair->is_sensor && tw_kind_of(sim, pair->bodies[1]) != TW_DYNAMIC))
        return "is between the wrong kinds of body";
    if (pair->is_sensor ? is_live : is_sensing)
        return "is in the wrong set";
    bool is_awake = tw_is_awake(sim, pair->bodies[0]) || tw_is_awake(sim, pair->bodies[1]);
    return is_awake && !is_live && !is_sensing ? "is idle, though a body of it is awake" : NULL;
}

/// Of the keys of the jointed bodies that do not collide, which are searched by halving.
static const char *joint_key_fault(const audit *self, uint32_t at) {
    const uint64_t *keys = self->sim.apart;
    if ((uint32_t)keys[at] >= self->bodies)
        return "names no body";
    return at > 0 && keys[at - 1] > keys[at] ? "is out of order" : NULL;
}

static bool check_each(const audit *self, const char *noun, uint32_t count,
                       const char *(*fault_of)(const audit *self, uint32_t slot)) {
    for (uint32_t slot = 0; slot < count; slot++)
        if (!passes(self, noun, slot, fault_of(self, slot)))
            return false;
    return true;
}

// ---- Counts and free lists ---------------------------------------------------------------------

static bool is_free(const audit *self, tw_physics_record kind, uint32_t slot) {
    switch (kind) {
    case TW_PART_RECORD: return !self->is_part_used[slot];
    case TW_PAIR_RECORD: return self->sides_seen[slot] == 0;
    default: return tw_is_none(tw_record_entity(&self->sim, kind, slot));
    }
}

static uint32_t next_free(const tw_sim *sim, tw_physics_record kind, uint32_t slot) {
    switch (kind) {
    case TW_BODY_RECORD: return sim->bodies[slot].next;
    case TW_COLLIDER_RECORD: return sim->collider_copies[slot].body;
    case TW_PART_RECORD: return sim->parts[slot].next;
    default: return sim->links[slot].next[0];
    }
}

static uint32_t count_used(const audit *self, tw_physics_record kind) {
    uint32_t used = 0;
    for (uint32_t slot = 1; slot < tw_record_count(&self->sim, kind); slot++)
        used += !is_free(self, kind, slot);
    return used;
}

/// The list from `slot` on must hold each free slot once, and nothing else.
static bool check_free_list(const audit *self, const char *noun, tw_physics_record kind,
                            uint32_t slot) {
    uint32_t count = tw_record_count(&self->sim, kind), left = count - 1 - count_used(self, kind);
    for (; left > 0 && slot != 0 && slot < count && is_free(self, kind, slot); left--)
        slot = next_free(&self->sim, kind, slot);
    return passes(self, noun, slot, left == 0 && slot == 0 ? NULL : "breaks its free list");
}

static bool check_counts(const audit *self) {
    const tw_physics_state *state = self->sim.state;
    uint32_t sensors = 0;
    for (uint32_t slot = 1; slot < self->colliders; slot++)
        sensors += self->sim.collider_copies[slot].collider.is_sensor && self->parts_seen[slot] > 0;
    return (count_used(self, TW_BODY_RECORD) == state->body_count &&
            count_used(self, TW_COLLIDER_RECORD) == state->collider_count &&
            sensors == state->sensor_count) ||
           tw_fail(self->failure, "physics: the bodies, colliders or sensors are miscounted");
}

// ---- Trees -------------------------------------------------------------------------------------

typedef struct tree_audit {
    const char *noun;
    const tw_tree *tree;
    const tw_tree_node *nodes;
    bool *is_seen;
    int seen_count;
} tree_audit;

static bool see_node(tree_audit *in, int index) {
    if (index < 1 || index > in->tree->used || in->is_seen[index])
        return false;
    in->seen_count++;
    return in->is_seen[index] = true;
}

static const char *node_fault(audit *self, tree_audit *in, int index, int parent) {
    if (!see_node(in, index) || in->nodes[index].parent != parent)
        return "is not linked to its parent";
    const tw_tree_node *node = &in->nodes[index];
    if (node->height < 0 || node->height >= (parent ? in->nodes[parent].height : TW_TREE_HEIGHT))
        return "has the wrong height";
    if (!is_finite(TW_TYPE(tw_bounds), &node->bounds) ||
        (parent && !tw_bounds_contain(in->nodes[parent].bounds, node->bounds)))
        return "is not within its parent's bounds";
    if (node->height > 0)
        return NULL;
    uint32_t part = (uint32_t)node->children[1];
    self->leaves_left--;
    bool is_its_leaf =
        node->children[0] == 0 && part < self->parts && self->is_part_used[part] &&
        self->sim.parts[part].leaf == index &&
        self->sim.parts[part].is_static == (in->tree == &self->sim.state->static_tree);
    return is_its_leaf ? NULL : "is the leaf of no part";
}

static bool check_subtree(audit *self, tree_audit *in, int index, int parent) {
    if (!passes(self, in->noun, (uint32_t)index, node_fault(self, in, index, parent)))
        return false;
    const int *children = in->nodes[index].children, below = in->nodes[index].height - 1;
    if (below < 0)
        return true;
    if (!check_subtree(self, in, children[0], index) ||
        !check_subtree(self, in, children[1], index))
        return false;
    bool is_tight =
        in->nodes[children[0]].height == below || in->nodes[children[1]].height == below;
    return passes(self, in->noun, (uint32_t)index, is_tight ? NULL : "has the wrong height");
}

static bool check_tree(audit *self, const char *noun, const tw_tree *tree, tw_tree_node_list list) {
    if (tree->used < 0 || (tree->used > 0 && tree->used >= tw_tree_node_list_count(list)))
        return passes(self, noun, (uint32_t)tree->used, "is past the end");
    tree_audit in = {noun, tree, tw_tree_node_list_data(list), tw_scratch(bool, tree->used + 1), 0};
    if (tree->root != 0 && !check_subtree(self, &in, tree->root, 0))
        return false;
    int node = tree->first_free;
    while (see_node(&in, node))
        node = in.nodes[node].parent;
    bool is_whole = node == 0 && in.seen_count == tree->used;
    return passes(self, noun, (uint32_t)node, is_whole ? NULL : "breaks its free list");
}

// ---- The whole ---------------------------------------------------------------------------------

static bool validate(audit *self) {
    const tw_physics_state *state = self->sim.state;
    if (tw_settings_fault(&state->settings))
        return tw_fail(self->failure, "physics: a setting is out of range");
    if (!measure_lists(self))
        return tw_fail(self->failure, "physics: the lists and sets differ in length");
    if (!tw_index_is_valid(&self->sim))
        return tw_fail(self->failure, "physics: the index by entity does not match the records");
    self->has_predecessor = tw_scratch(bool, (int)self->bodies);
    self->parts_seen = tw_scratch(int, (int)self->colliders);
    self->is_part_used = tw_scratch(bool, (int)self->parts);
    self->last_partner = tw_scratch(uint32_t, (int)self->parts);
    self->sides_seen = tw_scratch(uint8_t, (int)self->pairs);
    return check_bodies(self) && check_each(self, "collider", self->colliders, collider_fault) &&
           check_each(self, "part", self->parts, unlisted_part_fault) &&
           check_each(self, "pair", self->pairs, pair_fault) &&
           check_each(self, "joint key", COUNT(tw_word, apart), joint_key_fault) &&
           check_counts(self) && check_free_list(self, "body", TW_BODY_RECORD, state->free_body) &&
           check_free_list(self, "collider", TW_COLLIDER_RECORD, state->free_collider) &&
           check_free_list(self, "part", TW_PART_RECORD, state->free_part) &&
           check_free_list(self, "pair", TW_PAIR_RECORD, state->free_pair) &&
           check_tree(self, "static node", &state->static_tree, state->static_nodes) &&
           check_tree(self, "moving node", &state->moving_tree, state->moving_nodes) &&
           (self->leaves_left == 0 ||
            tw_fail(self->failure, "physics: a part's leaf is in no tree"));
}

bool tw_physics_validate(const tw_world *world, tw_failure *failure) {
    audit self = {.failure = failure};
    return !tw_sim_find(world, &self.sim) || validate(&self);
}

/// A file must also keep to the ranges that a game's own numbers are held to. A running world need
/// not, as a body may fly out of them, and a shape's unused points may hold anything.
static bool has_tame_numbers(const audit *self) {
    const tw_sim *sim = &self->sim;
    for (uint32_t body = 1; body < self->bodies; body++)
        if (sim->bodies[body].is_active &&
            tw_body_fault(&sim->body_copies[body].body, tw_synced_transform(sim, body)))
            return false;
    for (uint32_t collider = 1; collider < self->colliders; collider++)
        if (sim->colliders[collider].part_count > 0 &&
            !is_finite(TW_TYPE(tw_collider_copy), &sim->collider_copies[collider]))
            return false;
    return true;
}

bool tw_physics_check_loaded(tw_world *world, tw_entity holder) {
    audit self = {.sim = tw_sim_of(world, holder)};
    // The index follows from the records, so it is mended and not held against them.
    if (measure_lists(&self) && !tw_index_is_valid(&self.sim))
        tw_index_rebuild(&self.sim);
    if (validate(&self) && has_tame_numbers(&self))
        return true;
    // With no records at all, the save is of a release that kept them in another form.
    if (self.bodies > 0)
        tw_log(TW_LOG_WARNING, "physics", "the saved contacts make no sense, and are found anew");
    tw_sim_start(world, holder);
    return true;
}
