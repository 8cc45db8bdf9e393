// Parents and children: their order, their transforms, and cloning and moving whole families.
#include "fixture.h"
#include "sim/draw/placement.h"

static tw_entity child_of(tw_entity parent, int mark) {
    return tw_spawn(world, TW(tw_parent, parent), TW(Health, .points = mark));
}

/// The children's marks as the digits of a number.
static int children_of(tw_entity parent) {
    int digits = 0;
    TW_EACH_CHILD(world, parent, child)
        digits = digits * 10 + tw_get(world, child, Health)->points;
    return digits;
}

static void children_keep_the_order_in_which_they_joined(void **state) {
    tw_entity parent = tw_spawn(world);
    tw_entity other = tw_spawn(world);
    tw_entity children[4];
    for (int i = 0; i < 4; i++)
        children[i] = child_of(parent, i + 1);
    assert_int_equal(children_of(parent), 1234);

    tw_add(world, children[3], TW(tw_parent, other));
    tw_drop(world, children[0], tw_parent);
    child_of(parent, 5);
    assert_int_equal(children_of(parent), 235);
    assert_int_equal(children_of(other), 4);
    assert_true(tw_is_none(tw_parent_of(world, children[0])));

    tw_remove(world, children[2]);
    end_step();
    assert_int_equal(children_of(parent), 25);
    TW_EACH_CHILD(world, parent, child)
        tw_add(world, child, TW(tw_parent, other));
    assert_int_equal(children_of(other), 425);
}

static void a_write_to_the_parent_field_acts_when_the_step_ends(void **state) {
    tw_entity old = tw_spawn(world);
    tw_entity adopter = tw_spawn(world);
    tw_entity child = child_of(old, 1);
    tw_get(world, child, tw_parent)->entity = adopter;
    end_step();
    assert_int_equal(children_of(old), 0);
    assert_int_equal(children_of(adopter), 1);
}

static void a_loop_or_a_dead_parent_is_refused(void **state) {
    tw_entity top = tw_spawn(world, TW(tw_name, "top"));
    tw_entity middle = child_of(top, 1);
    tw_entity bottom = child_of(middle, 2);
    tw_add(world, top, TW(tw_parent, bottom));
    assert_contains(logged.text, "\"top\" cannot be the child of an entity that is itself or one");
    assert_true(tw_is_none(tw_get(world, top, tw_parent)->entity));

    tw_add(world, bottom, TW(tw_parent, bottom));
    assert_same(tw_get(world, bottom, tw_parent)->entity, middle);

    tw_remove(world, top);
    end_step();
    assert_true(tw_is_none(tw_parent_of(world, child_of(top, 3))));
    assert_contains(logged.text, "an entity with Health, tw_parent cannot be the child of an "
                                 "entity that has been removed");
}

static void a_child_given_to_a_flagged_parent_goes_with_it(void **state) {
    tw_entity parent = tw_spawn(world);
    tw_remove(world, parent);
    assert_true(tw_is_flagged(world, child_of(parent, 1)));
    end_step();
    assert_int_equal(tw_count(world, Health), 0);
}

static void a_chain_of_200000_is_placed_and_removed(void **state) {
    tw_entity root = tw_spawn(world);
    tw_entity tip = root;
    for (int i = 0; i < 200000; i++)
        tip = tw_spawn(world, TW(tw_parent, tip), TW(tw_transform, .position = {1, 0}));
    assert_near(tw_world_transform(world, tip).position.x, 200000, 0);
    tw_remove(world, root);
    assert_true(tw_is_flagged(world, tip));
    end_step();
    assert_int_equal(tw_count(world, tw_parent), 0);
}

static void a_child_is_scaled_turned_and_moved_by_its_parent(void **state) {
    tw_entity parent = tw_spawn(
        world, TW(tw_transform, .position = {100, 50}, .angle = TW_PI / 2, .scale = {2, 2}));
    tw_entity child = tw_spawn(world, TW(tw_parent, parent),
                               TW(tw_transform, .position = {10, 0}, .angle = 0.25f));
    tw_transform at = tw_world_transform(world, child);
    assert_vec2_near(at.position, 100, 70, 1e-4);
    assert_near(at.angle, 1.8207963, 1e-6);
    assert_vec2_near(at.scale, 2, 2, 0);

    tw_add(world, parent, TW(tw_transform, .scale = {-1, 1}));
    at = tw_world_transform(world, child);
    assert_vec2_near(at.position, -10, 0, 0);
    assert_near(at.angle, -0.25, 0);
}

static tw_transform drawn_at(tw_entity entity, float interpolation) {
    tw_placements placements = {0};
    tw_placements_begin(&placements, interpolation);
    tw_transform at = tw_place(&placements, world, entity).at;
    tw_placements_free(&placements);
    return at;
}

static void next_step(void) {
    end_step();
    tw_remember_transforms(world);
}

static void motion_is_blended_and_angles_take_the_short_way(void **state) {
    tw_entity entity = tw_spawn(world, TW(tw_transform, .angle = 3));
    next_step();
    *tw_get(world, entity, tw_transform) = TW_MAKE(tw_transform, .position = {8, 4}, .angle = -3);
    assert_vec2_near(drawn_at(entity, 0.25f).position, 2, 1, 0);
    assert_near(tw_cos(drawn_at(entity, 0.5f).angle), -1, 1e-6);
    assert_vec2_near(tw_drawn_transform(world, entity).position, 8, 4, 0);
    assert_false(tw_has_jumped(world, entity));
}

static void a_teleport_carries_children_with_no_streak(void **state) {
    tw_entity parent = tw_spawn(world, TW(tw_transform));
    tw_entity child = tw_spawn(world, TW(tw_parent, parent), TW(tw_transform, .position = {10, 0}));
    next_step();
    tw_teleport(world, parent, tw_xy(1000, 0));
    assert_true(tw_has_jumped(world, child));
    for (int quarter = 0; quarter <= 4; quarter++) {
        assert_near(drawn_at(parent, (float)quarter / 4).position.x, 1000, 0);
        assert_near(drawn_at(child, (float)quarter / 4).position.x, 1010, 0);
    }
}

static void a_spawn_into_a_reused_slot_is_first_drawn_where_it_was_placed(void **state) {
    tw_entity old = tw_spawn(world, TW(tw_transform, .position = {-40, -40}));
    tw_entity bare = tw_spawn(world);
    next_step();
    tw_remove(world, old);
    next_step();
    tw_entity fresh = tw_spawn(world, TW(tw_transform));
    assert_int_equal(fresh.index, old.index);
    tw_get(world, fresh, tw_transform)->position = tw_xy(500, 300);
    tw_add(world, bare, TW(tw_transform, .position = {7, 7}));
    end_step();
    assert_vec2_near(drawn_at(fresh, 0).position, 500, 300, 0);
    assert_vec2_near(drawn_at(bare, 0).position, 7, 7, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(children_keep_the_order_in_which_they_joined),
        WORLD_TEST(a_write_to_the_parent_field_acts_when_the_step_ends),
        WORLD_TEST(a_loop_or_a_dead_parent_is_refused),
        WORLD_TEST(a_child_given_to_a_flagged_parent_goes_with_it),
        WORLD_TEST(a_chain_of_200000_is_placed_and_removed),
        WORLD_TEST(a_child_is_scaled_turned_and_moved_by_its_parent),
        WORLD_TEST(motion_is_blended_and_angles_take_the_short_way),
        WORLD_TEST(a_teleport_carries_children_with_no_streak),
        WORLD_TEST(a_spawn_into_a_reused_slot_is_first_drawn_where_it_was_placed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
