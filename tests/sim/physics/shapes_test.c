// Making and checking shapes, and their parts, bounds and mass.
#include "parts.h"
#include "support/game.h"

static void refuses(tw_shape shape, const char *reason) {
    tw_failure failure;
    assert_false(tw_shape_check(&shape, &failure));
    assert_contains(failure.text, reason);
}

static void a_bad_shape_is_refused_with_the_reason(void **state) {
    refuses((tw_shape){0}, "missing");
    refuses(tw_circle(NAN), "NaN");
    refuses(tw_box(4, NAN), "NaN");
    refuses(tw_box(INFINITY, 1), "too large");
    refuses(tw_circle(0), "zero size");
    refuses(tw_circle(-1), "negative");
    refuses(tw_box(0, 16), "zero size");
    refuses(tw_box(0, 0), "zero size");
    refuses(tw_capsule(0, 16), "zero size");
    refuses(tw_segment(tw_xy(1, 1), tw_xy(1, 1)), "zero size");
    refuses(TW_POLYGON({0, 0}, {1, 1}, {2, 2}), "no area");
    refuses(TW_POLYGON({0, 0}, {1, 1}), "2 corners");
    refuses(tw_polygon((tw_vec2[9]){0}, 9), "9 corners");
    refuses(TW_POLYGON({0, 0}, {4, 0}, {4, 4}, {3, 1}), "concave");
    refuses(TW_POLYGON({0, -9}, {6, 8}, {-9, -3}, {9, -3}, {-6, 8}), "concave");
    refuses(TW_POLYGON({0, 0}, {4, 0}, {4, 0}, {0, 4}), "corners 1 and 2");
}

static void either_winding_gives_outward_normals(void **state) {
    tw_convex parts[] = {part_of(TW_POLYGON({0, 0}, {2, 0}, {4, 0}, {0, 3})),
                         part_of(TW_POLYGON({0, 3}, {4, 0}, {2, 0}, {0, 0}))};
    for (int p = 0; p < 2; p++) {
        assert_int_equal(parts[p].count, 3);
        for (int i = 0; i < 3; i++)
            assert_near(tw_dot(parts[p].normals[i], tw_vec2_sub(parts[p].points[i], tw_xy(1, 1))),
                        1, 1e-6); // {1, 1} is the centre of a 3-4-5 triangle's incircle.
    }
}

static void mass_matches_the_textbook(void **state) {
    tw_convex box = part_of(tw_shape_moved(tw_box(4, 2), tw_xy(100, 50), 1));
    tw_convex_mass mass = tw_convex_mass_of(&box);
    assert_near(mass.area, 8, 1e-3);
    assert_near(mass.inertia, 8 * (16 + 4) / 12.0, 1e-3);
    assert_vec2_near(mass.center, 100, 50, 1e-4);
    tw_convex disc = part_of(tw_circle(2));
    assert_near(tw_convex_mass_of(&disc).inertia, 8 * TW_PI, 1e-4);
}

static void mass_and_bounds_match_counting_points(void **state) {
    tw_random random = tw_random_make(1);
    for (int n = 0; n < 24; n++) {
        tw_convex part = random_part(&random);
        if (part.count == 2 && part.radius == 0)
            continue;
        tw_convex_mass mass = tw_convex_mass_of(&part);
        tw_bounds bounds = tw_convex_bounds(&part, at(0, 0));
        assert_near(bounds.high.x, reach_along(&part, at(0, 0), 1, 0), 1e-5);
        assert_near(-bounds.low.y, reach_along(&part, at(0, 0), 0, -1), 1e-5);
        tw_vec2 cell = tw_vec2_scale(tw_vec2_sub(bounds.high, bounds.low), 1.0f / 150);
        float area = 0, inertia = 0, lean = 0;
        for (int y = 0; y < 150; y++)
            for (int x = 0; x < 150; x++) {
                tw_vec2 point = tw_vec2_mul(cell, tw_xy((float)x + 0.5f, (float)y + 0.5f));
                point = tw_vec2_add(bounds.low, point);
                float bit = tw_convex_contains(&part, at(0, 0), point) ? cell.x * cell.y : 0;
                point = tw_vec2_sub(point, mass.center);
                area += bit;
                lean += bit * (point.x + point.y);
                inertia += bit * tw_dot(point, point);
            }
        assert_near(mass.area, area, area * 0.01f);
        assert_near(mass.inertia, inertia, inertia * 0.02f);
        assert_near(lean / area, 0, 0.01);
    }
}

static void chains_know_their_neighbours(void **state) {
    tw_game *game = make_game((tw_game_desc){.scene = &(tw_scene_desc){0}}, 1);
    tw_game_select(game);
    tw_shape chain = TW_CHAIN({0, 0}, {1, 0}, {2, 1}),
             loop = TW_LOOP({0, 0}, {1, 0}, {2, 1}, {0, 0});
    assert_int_equal(tw_shape_part_count(&chain), 2);
    assert_int_equal(tw_shape_part_count(&loop), 3);
    tw_convex first = tw_shape_part(&chain, 0, at(10, 0));
    assert_vec2_near(first.normals[0], 0, -1, 0);
    assert_vec2_near(first.points[2], 10, 0, 0);
    assert_vec2_near(first.points[3], 12, 1, 0);
    assert_vec2_near(tw_shape_part(&loop, 0, at(0, 0)).points[2], 2, 1, 0);
    refuses(TW_CHAIN({0, 0}), "1 points");
    refuses(TW_CHAIN({0, 0}, {1, 0}, {1, 0}), "points 1 and 2");
    refuses(TW_CHAIN({0, 0}, {1, NAN}), "NaN");
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_shape_is_refused_with_the_reason),
        cmocka_unit_test(either_winding_gives_outward_normals),
        cmocka_unit_test(mass_matches_the_textbook),
        cmocka_unit_test(mass_and_bounds_match_counting_points),
        cmocka_unit_test(chains_know_their_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
