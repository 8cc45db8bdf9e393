// Distances, manifolds, casts and the tree, against slow but plain answers on random shapes.
#include "parts.h"
#include "sim/physics/geometry/internal.h"
#include "sim/physics/geometry/tree.h"

static const float margin = 0.02f, slop = 0.005f;
static const tw_convex dot = {.count = 1};

static void distances_match_trying_every_axis(void **state) {
    tw_random random = tw_random_make(2);
    for (int n = 0; n < 5000; n++) {
        tw_convex a = random_part(&random), b = random_part(&random);
        tw_pose at_a = random_pose(&random, 3), at_b = random_pose(&random, 3);
        float gap = tw_gap_between(&a, at_a, &b, at_b);
        assert_near(gap, fmax(true_gap(&a, at_a, &b, at_b), -a.radius - b.radius), 1e-5);
        if (gap > 0) {
            tw_nearest_cores cores = tw_cores_between(&a, &b, tw_pose_between(at_a, at_b));
            tw_vec2 on_a = tw_vec2_add_scaled(cores.on_a, cores.normal, a.radius);
            tw_vec2 on_b = tw_vec2_add_scaled(cores.on_b, cores.normal, -b.radius);
            assert_near(tw_distance(on_a, on_b), gap, 1e-5);
            assert_near(true_gap(&a, at_a, &dot, tw_pose_at(tw_pose_point(at_a, on_a))), 0, 1e-5);
        }
    }
}

static void contacts_give_the_least_way_out(void **state) {
    tw_random random = tw_random_make(3);
    int touching = 0;
    for (int n = 0; n < 8000; n++) {
        tw_convex a = random_part(&random), b = random_part(&random);
        tw_pose at_a = random_pose(&random, 2), at_b = random_pose(&random, 2);
        float gap = tw_gap_between(&a, at_a, &b, at_b);
        tw_vec2 normal = tw_cores_between(&a, &b, tw_pose_between(at_a, at_b)).normal;
        float wanted = tw_random_float(&random, -0.03f, 0.03f);
        at_b.position =
            tw_vec2_add_scaled(at_b.position, tw_turned(at_a.turn, normal), wanted - gap);
        double truth = true_gap(&a, at_a, &b, at_b);
        tw_manifold manifold = tw_collide(&a, at_a, &b, at_b, margin, slop);
        if (truth < -1.01 * (double)slop || (a.radius + b.radius > 0 && truth < 0.018))
            assert_true(manifold.count > 0);
        if (manifold.count == 0)
            continue;
        touching++;
        assert_near(tw_length(manifold.normal), 1, 1e-5);
        assert_true(truth < 1.1 * (double)margin);
        if (truth < 0)
            assert_near(apart_along(&a, at_a, &b, at_b, manifold.normal), truth, slop);
        for (int i = 0; truth > -0.04 && i < manifold.count; i++) {
            tw_pose point = tw_pose_at(tw_vec2_add(at_a.position, manifold.points[i].offset));
            assert_near(true_gap(&a, at_a, &dot, point), 0, 0.045);
            assert_near(true_gap(&b, at_b, &dot, point), 0, 0.045);
            assert_true(manifold.points[i].separation > truth - (double)slop);
        }
    }
    assert_true(touching > 4000);
}

static void a_box_on_a_box_has_two_points_that_keep_their_ids(void **state) {
    tw_convex box = part_of(tw_box(1, 1));
    tw_manifold first = tw_collide(&box, at(5, 5), &box, at(5.25f, 4.01f), margin, slop);
    assert_int_equal(first.count, 2);
    assert_vec2_near(first.normal, 0, -1, 0);
    assert_vec2_near(first.points[0].offset, -0.25, -0.495, 1e-6);
    assert_vec2_near(first.points[1].offset, 0.5, -0.495, 1e-6);
    assert_near(first.points[0].separation, -0.01, 1e-6);
    assert_int_not_equal(first.points[0].id, first.points[1].id);
    // Tipped over the edge, it is the upper box's side that counts.
    tw_pose tipped = {{5.25f, 4.005f}, tw_direction(0.01f)};
    tw_manifold later = tw_collide(&box, at(5, 5), &box, tipped, margin, slop);
    assert_int_equal(later.points[0].id, first.points[1].id);
    assert_int_equal(later.points[1].id, first.points[0].id);
}

static void blunt_corners_that_overlap_have_a_contact(void **state) {
    tw_convex roof = part_of(TW_POLYGON({-1, 0.05f}, {0, 0}, {1, 0.05f}, {0, 2}));
    for (int i = -50; i <= 50; i++) {
        tw_pose above = {{(float)i * 0.0004f, 0.03f}, tw_direction(TW_PI + 0.01f)};
        assert_true(tw_collide(&roof, at(0, 0), &roof, above, margin, slop).count > 0);
    }
}

static tw_convex link(tw_vec2 before, tw_vec2 after) {
    return (tw_convex){2, 0, true, {{0, 0}, {1, 0}, before, after}, {{0, -1}, {0, 1}}};
}

static void a_flat_chain_only_ever_pushes_up(void **state) {
    tw_random random = tw_random_make(4);
    tw_convex flat = link(tw_xy(-1, 0), tw_xy(2, 0));
    int touching = 0;
    for (int n = 0; n < 3000; n++) {
        tw_convex part = random_part(&random);
        tw_pose pose = random_pose(&random, 2);
        pose.position.y -= (float)reach_along(&part, pose, 0, 1) - 0.01f;
        tw_manifold manifold = tw_collide(&part, pose, &flat, at(0, 0), margin, slop);
        touching += manifold.count > 0;
        if (manifold.count > 0)
            assert_vec2_near(manifold.normal, 0, 1, 0);
    }
    assert_true(touching > 400);
}

static void a_chain_is_round_at_an_outer_corner_and_open_from_behind(void **state) {
    tw_convex ledge = link(tw_xy(-1, 0), tw_xy(1, 1)), ball = part_of(tw_circle(0.5f));
    tw_manifold manifold = tw_collide(&ledge, at(0, 0), &ball, at(1.3f, -0.4f), margin, slop);
    assert_vec2_near(manifold.normal, 0.6, -0.8, 1e-5);
    assert_int_equal(tw_collide(&ledge, at(0, 0), &ball, at(0.5f, 0.1f), margin, slop).count, 0);
    assert_false(tw_cast_ray_at(&ledge, at(0, 0), tw_xy(0.5f, 1), tw_xy(0, -2)).is_hit);
}

static void a_box_does_not_catch_on_the_next_box_of_a_row(void **state) {
    tw_convex box = part_of(tw_box(1, 1));
    assert_int_equal(tw_collide(&box, at(0, 0), &box, at(-1.01f, -0.999f), margin, slop).count, 0);
    assert_int_equal(tw_collide(&box, at(0, 0), &box, at(-1.01f, -0.9f), margin, slop).count, 2);
}

static void casts_stop_at_the_first_touch(void **state) {
    tw_random random = tw_random_make(5);
    int hits = 0;
    for (int n = 0; n < 1500; n++) {
        bool is_ray = n % 2;
        tw_convex target = random_part(&random), moving = is_ray ? dot : random_part(&random);
        tw_pose pose = random_pose(&random, 2), from = random_pose(&random, 8);
        tw_vec2 motion = tw_vec2_sub(random_pose(&random, 4).position, from.position);
        if (true_gap(&target, pose, &moving, from) < 0.01)
            continue;
        tw_cast cast = is_ray ? tw_cast_ray_at(&target, pose, from.position, motion)
                              : tw_cast_convex_at(&target, pose, &moving, from, motion, 0, 1e-4f);
        tw_pose now = from;
        for (int i = 1; i <= 16; i++) {
            float fraction = (cast.is_hit ? cast.fraction : 1) * (float)i / 16;
            now.position = tw_vec2_add_scaled(from.position, motion, fraction);
            assert_true(true_gap(&target, pose, &moving, now) > -1e-4);
        }
        hits += cast.is_hit;
        if (cast.is_hit) {
            assert_near(apart_along(&target, pose, &moving, now, cast.normal), 0, 3e-4);
            assert_near(true_gap(&target, pose, &dot, tw_pose_at(cast.point)), 0, 3e-4);
        }
    }
    assert_true(hits > 300);
}

static void nothing_is_passed_before_the_time_of_impact(void **state) {
    tw_random random = tw_random_make(6);
    int hits = 0;
    for (int n = 0; n < 800; n++) {
        tw_convex a = random_part(&random), b = random_part(&random);
        tw_pose still = random_pose(&random, 1), from = random_pose(&random, 30);
        tw_vec2 turn = tw_direction(tw_random_float(&random, -0.78f, 0.78f));
        tw_sweep of_a = {{0, 0}, still.position, still.position, still.turn, still.turn};
        tw_sweep of_b = {{0, 0}, from.position, {0, 0}, from.turn, tw_turned(turn, from.turn)};
        of_b.to = tw_vec2_sub(random_pose(&random, 8).position, from.position);
        if (true_gap(&a, still, &b, from) < 0.1)
            continue;
        tw_cast cast = tw_time_of_impact(&a, &of_a, &b, &of_b, 1, slop);
        float end = cast.is_hit ? cast.fraction : 1;
        for (int i = 1; i <= 200; i++) {
            tw_pose now = tw_sweep_pose(&of_b, end * (float)i / 200);
            float distance = tw_gap_between(&a, still, &b, now);
            assert_true(distance > -0.05f && distance > -a.radius - b.radius);
        }
        hits += cast.is_hit;
        if (cast.is_hit)
            assert_near(true_gap(&a, still, &b, tw_sweep_pose(&of_b, end)), 0, 1.6f * slop);
    }
    assert_true(hits > 300);
}

static void a_tree_finds_what_looking_at_everything_finds(void **state) {
    static tw_tree_node nodes[1024];
    tw_bounds all[500];
    int leaves[500] = {0};
    tw_tree tree = {0};
    tw_random random = tw_random_make(7);
    for (int n = 0; n < 4000; n++) {
        int item = tw_random_int(&random, 0, 499);
        tw_vec2 low = tw_random_in_circle(&random, tw_xy(0, 0), 40);
        all[item] = tw_bounds_grown((tw_bounds){low, low}, random_size(&random));
        if (!leaves[item]) {
            leaves[item] = tw_tree_insert(&tree, nodes, all[item], item);
        } else if (n % 2) {
            tw_tree_move(&tree, nodes, leaves[item], all[item]);
        } else {
            tw_tree_remove(&tree, nodes, leaves[item]);
            leaves[item] = 0;
        }
        tw_vec2 motion = tw_random_in_circle(&random, tw_xy(0, 0), n % 3 ? 0 : 30);
        int found[500] = {0};
        tw_tree_search search = tw_tree_find_along(&tree, nodes, all[item], motion);
        while (tw_tree_next(&search))
            found[search.item]++;
        tw_bounds halfway = tw_bounds_moved(all[item], tw_vec2_scale(motion, 0.5f));
        for (int i = 0; i < 500; i++) {
            assert_int_equal(found[i], leaves[i] && tw_bounds_meet(all[item], motion, all[i]));
            assert_true(found[i] || !leaves[i] || !tw_bounds_overlap(halfway, all[i]));
        }
    }
}

static void a_tree_stays_shallow_for_rows_and_for_heaps(void **state) {
    static tw_tree_node nodes[20004];
    for (int spacing = 0; spacing < 2; spacing++) {
        tw_tree tree = {0};
        for (int i = 0; i < 10000; i++) {
            float x = (float)(i * spacing);
            tw_tree_insert(&tree, nodes, (tw_bounds){{x, 0}, {x + 1, 1}}, i);
        }
        assert_in_range(nodes[tree.root].height, 14, 32);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distances_match_trying_every_axis),
        cmocka_unit_test(contacts_give_the_least_way_out),
        cmocka_unit_test(a_box_on_a_box_has_two_points_that_keep_their_ids),
        cmocka_unit_test(blunt_corners_that_overlap_have_a_contact),
        cmocka_unit_test(a_flat_chain_only_ever_pushes_up),
        cmocka_unit_test(a_chain_is_round_at_an_outer_corner_and_open_from_behind),
        cmocka_unit_test(a_box_does_not_catch_on_the_next_box_of_a_row),
        cmocka_unit_test(casts_stop_at_the_first_touch),
        cmocka_unit_test(nothing_is_passed_before_the_time_of_impact),
        cmocka_unit_test(a_tree_finds_what_looking_at_everything_finds),
        cmocka_unit_test(a_tree_stays_shallow_for_rows_and_for_heaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
