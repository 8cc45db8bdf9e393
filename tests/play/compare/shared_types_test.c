// What two builds of a game are compared on.
#include "play/compare/compare.h"
#include "support/game.h"

TW_TAG(Mark);

typedef struct {
    Mark marks[3];
    int height, age;
} Ball;
TW_COMPONENT(Ball, (Mark, marks), height, age);

static Ball first_ball;

static void add_ball(tw_world *world) {
    tw_spawn(world, TW(tw_name, "ball"),
             TW(Ball, .height = first_ball.height, .age = first_ball.age));
}

static const tw_scene_desc scene = {.enter = add_ball};

/// As it is compared with a build whose Ball has no age.
static uint64_t shared_hash_of(Ball ball) {
    static const char lines[] = "Ball\nBall.marks (Mark)\nBall.height (int)\n";
    tw_buffer other_build = {0};
    tw_buffer_print(&other_build, "%s", lines);
    tw_shared_types shared = {0};
    tw_share_types(&shared, &other_build);
    first_ball = ball;
    tw_game *game = make_game((tw_game_desc){.scene = &scene}, 1);
    uint64_t hash = tw_hash_shared(&shared, game);
    tw_game_destroy(game);
    tw_shared_types_free(&shared);
    tw_buffer_free(&other_build);
    return hash;
}

static void only_a_field_that_both_builds_have_is_hashed(void **state) {
    assert_int_equal(shared_hash_of((Ball){.age = 1}), shared_hash_of((Ball){.age = 2}));
    assert_int_not_equal(shared_hash_of((Ball){.height = 1}), shared_hash_of((Ball){.height = 2}));
}

static void an_array_of_tags_is_listed_as_one_tag(void **state) {
    tw_game *game = make_game((tw_game_desc){.scene = &scene}, 1);
    tw_buffer types = {0}, listing = {0};
    tw_list_types(&types);
    assert_contains((const char *)types.bytes, "\nBall.marks (Mark)\n");
    tw_list_state(game, NULL, &listing);
    int count = 0;
    for (size_t at = 0; at < listing.size; at += strlen((const char *)listing.bytes + at) + 1)
        count += strstr((const char *)listing.bytes + at, "ball.Ball.marks") != NULL;
    assert_int_equal(count, 1);
    tw_buffer_free(&types);
    tw_buffer_free(&listing);
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_field_that_both_builds_have_is_hashed),
        cmocka_unit_test(an_array_of_tags_is_listed_as_one_tag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
