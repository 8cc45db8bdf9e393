// The broad phase. Each part has a leaf in one of two trees, static or moving, with fattened bounds
// so that it seldom changes. There is a pair for each two leaves that overlap and may collide.
#include "sim/physics/contacts/contacts.h"
#include "sim/physics/sync.h"

// ---- Leaves ------------------------------------------------------------------------------------

static tw_tree *tree_of(const tw_sim *sim, const tw_part *part) {
    return part->is_static ? &sim->state->static_tree : &sim->state->moving_tree;
}

static tw_tree_node *nodes_of(const tw_sim *sim, const tw_part *part) {
    return part->is_static ? sim->static_nodes : sim->moving_nodes;
}

static tw_bounds leaf_bounds(const tw_sim *sim, uint32_t part) {
    assert(sim->parts[part].leaf != 0);
    return nodes_of(sim, &sim->parts[part])[sim->parts[part].leaf].bounds;
}

/// The part's bounds, grown so that two whose bounds are apart are too far apart for a contact.
static tw_bounds bounds_at(const tw_sim *sim, const tw_part *part, tw_pose pose) {
    return tw_bounds_grown(tw_convex_bounds(&part->convex, pose),
                           TW_CONTACT_MARGIN / 2 * sim->meter);
}

void tw_add_leaf(tw_sim *sim, uint32_t slot) {
    tw_part *part = &sim->parts[slot];
    assert(part->leaf == 0 && part->first_pair == 0 && sim->bodies[part->body].is_active);
    part->is_static = tw_kind_of(sim, part->body) == TW_STATIC;
    tw_tree_node_list *list =
        part->is_static ? &sim->state->static_nodes : &sim->state->moving_nodes;
    tw_tree_node_list_resize(list, tw_tree_room(tree_of(sim, part)));
    *(part->is_static ? &sim->static_nodes : &sim->moving_nodes) = tw_tree_node_list_data(*list);

    tw_bounds bounds = tw_bounds_grown(bounds_at(sim, part, sim->bodies[part->body].pose),
                                       part->is_static ? 0 : TW_LEAF_MARGIN * sim->meter);
    part->leaf = tw_tree_insert(tree_of(sim, part), nodes_of(sim, part), bounds, (int)slot);
    tw_set_add(sim->moved, slot);
}

/// How far `inner` is from leaving `outer`; below 0 if it has.
static float room_within(tw_bounds outer, tw_bounds inner) {
    return tw_min(tw_min(inner.low.x - outer.low.x, inner.low.y - outer.low.y),
                  tw_min(outer.high.x - inner.high.x, outer.high.y - inner.high.y));
}

/// Around the part all through this step, given its bounds at the end.
static tw_bounds path_bounds(const tw_sim *sim, const tw_part *part, const tw_sweep *sweep,
                             tw_bounds now) {
    float margin = TW_LEAF_MARGIN * sim->meter;
    float turn_travel = tw_turn_travel(sweep, sim->bodies[part->body].reach);
    // An arc bulges from its chord by less than a quarter of its length.
    if (turn_travel > margin)
        return tw_bounds_grown(tw_bounds_union(now, bounds_at(sim, part, tw_sweep_pose(sweep, 0))),
                               turn_travel / 4);
    tw_vec2 back = tw_vec2_sub(sweep->from, sweep->to);
    bool is_short = tw_abs(back.x) + tw_abs(back.y) < margin; // A leaf's margin covers it.
    return is_short ? now : tw_bounds_union(now, tw_bounds_moved(now, back));
}

/// Moves the part's leaf if it no longer holds the part's path, or has become far too large.
/// Returns how far the part can go before it leaves the leaf.
static float fit_leaf(tw_sim *sim, uint32_t slot, const tw_sweep *sweep) {
    const tw_part *part = &sim->parts[slot];
    tw_bounds now = bounds_at(sim, part, sim->bodies[part->body].pose);
    // Sensors and fast bodies find what they crossed among their pairs.
    tw_bounds needed = path_bounds(sim, part, sweep, now);
    tw_vec2 motion = tw_vec2_sub(sweep->to, sweep->from);
    // Room for the next few steps, or for a metre of them.
    float stride = tw_abs(motion.x) + tw_abs(motion.y);
    tw_vec2 ahead = tw_vec2_scale(motion, stride > 0 ? tw_min(4, sim->meter / stride) : 0);
    float margin = TW_LEAF_MARGIN * sim->meter;
    tw_bounds fat = tw_bounds_grown(tw_bounds_union(needed, tw_bounds_moved(now, ahead)), margin);

    tw_bounds leaf = leaf_bounds(sim, slot);
    bool is_oversized = !tw_bounds_contain(tw_bounds_grown(fat, 4 * (margin + stride)), leaf);
    if (!tw_bounds_contain(leaf, needed) || is_oversized) {
        leaf = fat;
        tw_tree_move(tree_of(sim, part), nodes_of(sim, part), part->leaf, leaf);
        tw_set_add(sim->moved, slot);
    }
    return room_within(leaf, now);
}

void tw_fit_leaves(tw_sim *sim, uint32_t body) {
    tw_body_record *record = &sim->bodies[body];
    if (!record->is_active)
        return;
    tw_sweep sweep = tw_sweep_of(sim, body);
    float room = sim->meter;
    TW_EACH_PART(sim, body, part)
        room = tw_min(room, fit_leaf(sim, part, &sweep));
    float travel = tw_max(room, 0) / (TW_REUSE_DISTANCE * sim->meter) * TW_REUSE_TRAVEL;
    record->bounds_due = sim->marks[body].travel + (uint32_t)travel;
}

// ---- Pairs -------------------------------------------------------------------------------------

bool tw_may_pair(const tw_sim *sim, uint32_t part, uint32_t other) {
    uint32_t body = sim->parts[part].body;
    uint32_t other_body = sim->parts[other].body;
    const tw_collider *a = tw_collider_of(sim, part);
    const tw_collider *b = tw_collider_of(sim, other);
    if (body == other_body || !(a->layers & b->mask) || !(b->layers & a->mask) ||
        (a->group != 0 && a->group == b->group))
        return false;
    if (a->is_sensor || b->is_sensor)
        return true;
    return (tw_kind_of(sim, body) == TW_DYNAMIC || tw_kind_of(sim, other_body) == TW_DYNAMIC) &&
           !tw_are_kept_apart(sim, body, other_body);
}

bool tw_leaves_overlap(const tw_sim *sim, uint32_t pair) {
    const uint32_t *parts = sim->links[pair].parts;
    return tw_bounds_overlap(leaf_bounds(sim, parts[0]), leaf_bounds(sim, parts[1]));
}

static void add_pair(tw_sim *sim, uint32_t a, uint32_t b) {
    // Kinds are ordered dynamic, kinematic, static, and the later goes first.
    bool swaps = tw_kind_of(sim, sim->parts[b].body) > tw_kind_of(sim, sim->parts[a].body);
    uint32_t pair = tw_sim_add_pair(sim);
    tw_pair *head = &sim->pairs[pair];
    tw_pair_links *links = &sim->links[pair];
    *links = (tw_pair_links){.parts = {swaps ? b : a, swaps ? a : b}, .is_new = true};
    for (uint32_t side = 0; side < 2; side++) {
        tw_part *part = &sim->parts[links->parts[side]];
        head->bodies[side] = part->body;
        links->next[side] = part->first_pair;
        if (part->first_pair)
            sim->links[part->first_pair / 2].previous[part->first_pair % 2] = pair * 2 + side;
        part->first_pair = pair * 2 + side;
    }
    // As if its manifold had just expired.
    head->travel =
        sim->marks[head->bodies[0]].travel + sim->marks[head->bodies[1]].travel - TW_REUSE_TRAVEL;
    head->is_a_fixed = tw_kind_of(sim, head->bodies[0]) != TW_DYNAMIC;
    head->is_sensor = tw_collider_of(sim, a)->is_sensor || tw_collider_of(sim, b)->is_sensor;
    assert(head->is_sensor || tw_is_dynamic(sim, head->bodies[1]));
    tw_set_add(head->is_sensor ? sim->sensing : sim->live, pair);
}

/// Ends the pair's touch, frees it, and wakes what rested on it.
static void drop_pair(tw_sim *sim, uint32_t pair) {
    tw_end_touch(sim, pair);
    const tw_pair_links *links = &sim->links[pair];
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t next = links->next[side];
        uint32_t previous = links->previous[side];
        if (next)
            sim->links[next / 2].previous[next % 2] = previous;
        uint32_t *link = previous ? &sim->links[previous / 2].next[previous % 2]
                                  : &sim->parts[links->parts[side]].first_pair;
        assert(*link == pair * 2 + side);
        *link = next;
    }
    const tw_pair was = sim->pairs[pair];
    tw_sim_free_pair(sim, pair);
    for (int side = 0; was.point_count > 0 && side < 2; side++)
        tw_wake_body(sim, was.bodies[side]);
}

void tw_separate_pairs(tw_sim *sim, tw_slots pairs) {
    for (uint32_t i = 0; i < pairs.count; i++) {
        tw_end_touch(sim, pairs.items[i]);
        if (!tw_leaves_overlap(sim, pairs.items[i]))
            drop_pair(sim, pairs.items[i]);
    }
}

void tw_remove_leaf(tw_sim *sim, uint32_t slot) {
    tw_part *part = &sim->parts[slot];
    TW_EACH_PAIR(sim, slot, key)
        drop_pair(sim, key / 2);
    if (part->leaf)
        tw_tree_remove(tree_of(sim, part), nodes_of(sim, part), part->leaf);
    part->leaf = 0;
    tw_set_remove(sim->moved, slot);
}

void tw_refilter(tw_sim *sim, uint32_t part) {
    TW_EACH_PAIR(sim, part, key)
        if (!tw_may_pair(sim, part, sim->links[key / 2].parts[1 - key % 2]))
            drop_pair(sim, key / 2);
    if (sim->parts[part].leaf)
        tw_set_add(sim->moved, part);
}

static void mark_partners(tw_sim *sim, uint32_t part, bool is_marked) {
    TW_EACH_PAIR(sim, part, key)
        sim->parts[sim->links[key / 2].parts[1 - key % 2]].is_partner = is_marked;
}

static void pair_within(tw_sim *sim, uint32_t part, const tw_tree *tree,
                        const tw_tree_node *nodes) {
    for (tw_tree_search search = tw_tree_find(tree, nodes, leaf_bounds(sim, part));
         tw_tree_next(&search);) {
        uint32_t other = (uint32_t)search.item;
        if (!sim->parts[other].is_partner && tw_may_pair(sim, part, other))
            add_pair(sim, part, other);
    }
}

void tw_find_pairs(tw_sim *sim) {
    const tw_physics_state *state = sim->state;
    TW_EACH_SLOT(sim->moved, part) {
        mark_partners(sim, part, true);
        if (state->sensor_count > 0 || tw_kind_of(sim, sim->parts[part].body) == TW_DYNAMIC)
            pair_within(sim, part, &state->static_tree, sim->static_nodes);
        pair_within(sim, part, &state->moving_tree, sim->moving_nodes);
        mark_partners(sim, part, false);
    }
    tw_set_clear(sim->moved);
}
