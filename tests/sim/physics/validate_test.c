// The validation passes a sound state, and names each kind of damage to it.
#include "sim/physics/lab.h"
#include "sim/physics/solver/stages.h"

static tw_entity spare;

/// Two boxes asleep on each other, and two balls that fall for good, joined. One body has come and
/// gone, so every free list holds something.
static void build(tw_world *world) {
    add_ground(world);
    it = add_body(world, 0, -0.5f, tw_box(1, 1));
    other = add_body(world, 0, -1.5f, tw_box(1, 1));
    third = add_body(world, 300, 0, tw_circle(1));
    tw_join_weld(world, third, add_body(world, 303, 0, tw_circle(1)), tw_xy(301, 0));
    spare = add_body(world, 10, -0.5f, tw_box(1, 1));
}

static void remove_the_spare(tw_world *world) {
    if (at_step(80))
        tw_remove(world, spare);
}

/// Does one kind of damage, and returns what the validation must say of it; or NULL after the last.
static const char *damage(const tw_sim *sim, int kind) {
    tw_physics_state *state = sim->state;
    uint32_t box = tw_body_slot(sim, it), ball = tw_body_slot(sim, third);
    tw_part *part = &sim->parts[sim->bodies[box].first_part];
    uint32_t pair = part->first_pair / 2;
    tw_tree_node *leaf = &sim->moving_nodes[part->leaf];
    switch (kind) {
    case 0: state->settings.substeps = 0; return "a setting";
    case 1: tw_set_add(sim->awake, 63); return "differ in length";
    case 2: sim->body_copies[box].entity.index += 1000; return "index by entity";
    case 3: tw_set_add(sim->awake, box); return "awake bodies disagree";
    case 4: sim->bodies[ball].center.x = NAN; return "out of range";
    case 5: sim->bodies[box].next = box; return "broken island";
    case 6: sim->bodies[box].next = ball; return "broken island";
    case 7: tw_set_add(sim->awake, box), sim->marks[box].in_solver = 1; return "does not sleep";
    case 8: part->next = sim->bodies[box].first_part; return "listed twice";
    case 9: part->body = ball; return "not of the body";
    case 10: part->is_static = true; return "not in the tree";
    case 11: part->convex.count = TW_MAX_CORNERS + 1; return "malformed";
    case 12: sim->links[pair].previous[part->first_pair % 2] = 2; return "broken list of pairs";
    case 13: sim->colliders[part->collider].part_count++; return "miscounts its parts";
    case 14: sim->pairs[pair].point_count = 3; return "too many points";
    case 15: sim->pairs[pair].is_a_fixed ^= true; return "wrong kinds of body";
    case 16: tw_set_add(sim->sensing, pair); return "wrong set";
    case 17: tw_set_add(sim->live, state->free_pair); return "not in both";
    case 18: sim->apart[0] = 1000; return "joint key 0 names no body";
    case 19: state->sensor_count++; return "miscounted";
    case 20: state->free_body = box; return "free list";
    case 21: state->free_collider = 0; return "free list";
    case 22: sim->parts[state->free_part].next = state->free_part; return "free list";
    case 23: state->free_pair = 1000; return "free list";
    case 24: state->moving_tree.first_free = 0; return "free list";
    case 25: leaf->parent = part->leaf; return "not linked to its parent";
    case 26: sim->moving_nodes[state->moving_tree.root].height++; return "wrong height";
    case 27: leaf->bounds.low.y -= 1000; return "not within its parent's bounds";
    case 28: leaf->children[1] = 0; return "leaf of no part";
    case 29: state->static_tree = (tw_tree){0}; return "in no tree";
    default: return NULL;
    }
}

static void each_kind_of_damage_is_named(void **state) {
    start(build, remove_the_spare);
    steps(90);
    assert_true(body_of(it)->is_asleep);
    tw_snapshot *sound = tw_snapshot_create();
    tw_game_snapshot(lab.game, sound);
    for (int kind = 0;; kind++) {
        tw_game_restore(lab.game, sound);
        assert_valid(now());
        tw_sim sim;
        assert_true(tw_sim_find(now(), &sim));
        const char *expected = damage(&sim, kind);
        if (!expected)
            break;
        tw_failure failure;
        if (tw_physics_validate(now(), &failure))
            fail_msg("damage %d went unseen", kind);
        assert_contains(failure.text, expected);
    }
    tw_snapshot_destroy(sound);
}

static void a_world_with_no_physics_is_valid(void **state) {
    start(add_ground, NULL);
    now();
    assert_valid(tw_game_world());
}

static void contacts_that_share_a_body_may_not_be_solved_at_once(void **state) {
    start(add_ground, NULL);
    now();
    tw_contact_group group = {.count = 4};
    tw_solver solver = {.body_count = 8,
                        .bodies_a = (uint32_t[]){1, 0, 1, 0},
                        .bodies_b = (uint32_t[]){2, 0, 3, 0},
                        .groups = &group,
                        .group_count = 1};
    assert_false(tw_groups_are_disjoint(&solver, 2));
    group.is_overflow = true;
    assert_true(tw_groups_are_disjoint(&solver, 2));
    assert_false(tw_groups_are_disjoint(&solver, 4));
    group = (tw_contact_group){.count = 4, .is_a_fixed = true};
    assert_true(tw_groups_are_disjoint(&solver, 4));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(each_kind_of_damage_is_named),
        lab_test(a_world_with_no_physics_is_valid),
        lab_test(contacts_that_share_a_body_may_not_be_solved_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
