// What physics makes of changes in the middle of a system. Each step runs under the sync test,
// whose rerun compares every table, so a result that depends on which were written fails.
#include "sim/physics/lab.h"

static bool is_there(const tw_world *world, float x, float y) {
    return tw_at_point(world, tw_xy(x, y)).count > 0;
}

static void hang_doors(tw_world *world) {
    no_gravity(world);
    it = add_wall(world, 0, 0, tw_box(1, 1));
    other = add_wall(world, 4, 0, tw_box(1, 1));
    third = add_body(world, 8, 0, tw_box(1, 1));
    add_body(world, 12, 0, tw_box(1, 1));
}

static void open_a_door(tw_world *world) {
    if (!at_step(50))
        return;
    tw_drop(world, it, tw_collider);
    tw_add(world, other, TW(tw_transform, .position = {4, 4}));
    tw_drop(world, third, tw_collider);
    tw_physics_refresh(world);
    assert_false(is_there(world, 0, 0) || is_there(world, 4, 0) || is_there(world, 8, 0));
    assert_true(is_there(world, 4, 4) && is_there(world, 12, 0));
}

static void a_refresh_sees_what_its_system_has_dropped_and_added(void **state) {
    start(hang_doors, open_a_door);
    steps(55);
}

static void change_its_mind(tw_world *world) {
    if (!at_step(50))
        return;
    tw_add(world, it, TW(tw_body, .velocity = {1, 0}));
    tw_physics_refresh(world);
    tw_drop(world, it, tw_body);
}

static void a_change_that_is_undone_after_a_refresh_leaves_no_trace(void **state) {
    start(hang_doors, change_its_mind);
    steps(60);
    assert_vec2_near(place_of(it), 0, 0, 0);
}

static void replace_components(tw_world *world) {
    if (at_step(50)) {
        tw_drop(world, third, tw_body);
        tw_add(world, third, TW(tw_body, .velocity = {0, 60}));
    }
    if (at_step(54)) {
        tw_drop(world, it, tw_transform);
        tw_add(world, it, AT(0, -4));
    }
}

static void a_component_that_is_dropped_and_added_in_one_system_is_noticed(void **state) {
    start(hang_doors, replace_components);
    // With no sync test, whose restores would mark every table as written.
    run_steps(lab.game, 54);
    assert_vec2_near(place_of(third), 8, 5, 1e-3);
    assert_true(is_there(now(), 0, -4));
}

typedef struct Trap {
    int unused;
} Trap;
TW_COMPONENT(Trap, unused);

static void spring_the_trap(tw_world *world, tw_entity entity) {
    if (tw_time()->step == 50)
        tw_physics_refresh(world);
}
TW_HOOKS(Trap, .removing = spring_the_trap);

static void remove_a_door_and_a_trap(tw_world *world) {
    if (at_step(50)) {
        tw_remove(world, it);
        tw_remove(world, tw_spawn(world, TW(Trap)));
    }
    if (at_step(51))
        assert_false(is_there(world, 0, 0));
}

static void a_refresh_in_a_removing_hook_brings_nothing_back(void **state) {
    start(hang_doors, remove_a_door_and_a_trap);
    steps(55);
}

// ---- Hierarchies -------------------------------------------------------------------------------

enum {
    DEPTH = 200
};

static void grow_a_tail(tw_world *world) {
    no_gravity(world);
    it = other =
        tw_spawn(world, TW(tw_transform, .scale = {2, 2}), TW(tw_body, .velocity = {0, 6}));
    for (int i = 1; i <= DEPTH; i++) {
        other =
            tw_spawn(world, TW(tw_parent, other), AT(1, 0), TW(tw_collider, .shape = tw_box(1, 1)));
        assert_true(is_there(world, (float)(2 * i), 0));
    }
}

static void a_deep_chain_of_colliders_is_seen_at_once_and_is_one_body(void **state) {
    start(grow_a_tail, NULL);
    steps(10);
    assert_near(tw_mass_of(now(), other).mass, DEPTH, 1e-2);
    assert_vec2_near(tw_mass_of(now(), other).center, DEPTH + 1, 1, 1e-2);
    assert_true(is_there(now(), 2 * DEPTH, 1));
}

static void nest_bodies(tw_world *world) {
    no_gravity(world);
    // The child comes first in its table.
    third = tw_spawn(world, AT(3, 0), TW(tw_body, .kind = TW_STATIC),
                     TW(tw_collider, .shape = tw_box(1, 1)));
    other = add_body(world, 3, 0, tw_box(1, 1));
    it = tw_spawn(world, AT(0, 0));
    tw_add(world, third, TW(tw_parent, other));
    tw_add(world, other, TW(tw_parent, it));
}

static void move_the_root(tw_world *world) {
    if (at_step(5))
        tw_get(world, it, tw_transform)->position.y = 50;
}

static void what_is_on_a_dynamic_body_stays_with_it_when_its_parent_moves(void **state) {
    start(nest_bodies, move_the_root);
    steps(5);
    assert_true(is_there(now(), 3, 0) && is_there(now(), 6, 0));
}

static tw_entity links[DEPTH];

/// Each link holds its own joint, so removing one removes the next.
static void string_a_rope(tw_world *world) {
    no_gravity(world);
    for (int i = 0; i < DEPTH; i++) {
        links[i] = add_body(world, (float)i, 0, tw_circle(0.2f));
        if (i > 0)
            tw_add(world, links[i],
                   TW(tw_joint, .a = links[i - 1], .b = links[i], .anchor_a = {1, 0}));
    }
}

static void cut_the_rope(tw_world *world) {
    if (at_step(3))
        tw_remove(world, links[50]);
}

static void joints_go_with_their_bodies_in_the_same_step(void **state) {
    start(string_a_rope, cut_the_rope);
    steps(3);
    assert_int_equal(tw_count(now(), tw_body), 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_refresh_sees_what_its_system_has_dropped_and_added),
        lab_test(a_change_that_is_undone_after_a_refresh_leaves_no_trace),
        lab_test(a_component_that_is_dropped_and_added_in_one_system_is_noticed),
        lab_test(a_refresh_in_a_removing_hook_brings_nothing_back),
        lab_test(a_deep_chain_of_colliders_is_seen_at_once_and_is_one_body),
        lab_test(what_is_on_a_dynamic_body_stays_with_it_when_its_parent_moves),
        lab_test(joints_go_with_their_bodies_in_the_same_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
