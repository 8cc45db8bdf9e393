// A running tween of a whole struct follows that struct's fields through an update. The types are
// today's; each test respells the slot to give it the fields of an older build.
#include "sim/save/updates/builds.h"

typedef struct {
    float red, ink;
} Paint;
TW_STRUCT(Paint, red, ink);

typedef struct {
    float bulk;
    Paint paint;
    float wear;
} Look;
#define Look_DEFAULTS (.wear = 5)
TW_STRUCT(Look, bulk, (Paint, paint), wear);

typedef struct {
    Look looks[2];
} Sign;
TW_COMPONENT(Sign, (Look, looks));

static bool is_relative;

/// From 1, 2, 3 and 4 to 10, 20, 30 and 40, or by as much. The second tween begins after the save.
static void build(tw_world *world) {
    const Look from = {1, {2, 3}, 4}, to = {10, {20, 30}, 40};
    tw_entity sign = tw_spawn(world, TW(Sign, {from, from}));
    const Sign target = {{to, to}};
    tw_do(world, sign,
          tw_sequence(
              tw_tween_field(TW_FROM(Sign, &target), "looks[0]", is_relative, 0.5, TW_LINEAR),
              tw_tween_field(TW_FROM(Sign, &target), "looks[1]", is_relative, 0.5, TW_LINEAR)));
}

static const tw_scene_desc scene = {.enter = build};

static void save_halfway(bool by) {
    is_relative = by;
    tw_game *game = start((tw_game_desc){.scene = &scene}, NULL);
    run_steps(game, 14);
    save_and_quit(game);
}

static void swap_names(const char *one, const char *other) {
    const char *spare = &"????"[4 - strlen(one)];
    respell(one, spare);
    respell(other, one);
    respell(spare, other);
}

static void expect_end(const tw_rename *renames, Look expected) {
    tw_game_desc desc = {.scene = &scene, .saves = {.version = 1, .renames = renames}};
    tw_game *game = load(start(desc, NULL));
    run_steps(game, 60);
    for (int i = 0; i < 2; i++) {
        const Look *look = &tw_single(tw_game_scene(game), Sign)->looks[i];
        assert_near(look->bulk, expected.bulk, 0.001);
        assert_near(look->paint.red, expected.paint.red, 0.001);
        assert_near(look->paint.ink, expected.paint.ink, 0.001);
        assert_near(look->wear, expected.wear, 0.001);
    }
    assert_int_equal(logged.errors, 0);
    tw_game_destroy(game);
}

static void fields_that_are_reordered_keep_their_targets(void **state) {
    for (int by = 0; by <= 1; by++) {
        save_halfway(by);
        swap_names("bulk", "wear");
        swap_names("red", "ink");
        expect_end(NULL, by ? (Look){44, {33, 22}, 11} : (Look){40, {30, 20}, 10});
    }
}

static void so_do_those_that_are_renamed(void **state) {
    save_halfway(false);
    expect_end(TW_RENAMES({1, "Paint.red", "ink"}, {1, "Paint.ink", "red"}),
               (Look){10, {30, 20}, 40});
}

static void a_new_field_keeps_its_default_and_a_removed_one_leaves_no_trace(void **state) {
    for (int by = 0; by <= 1; by++) {
        save_halfway(by);
        swap_names("bulk", "wear");
        respell("wear", "gone");
        expect_end(NULL, by ? (Look){44, {22, 33}, 5} : (Look){40, {20, 30}, 5});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(fields_that_are_reordered_keep_their_targets),
        TEST(so_do_those_that_are_renamed),
        TEST(a_new_field_keeps_its_default_and_a_removed_one_leaves_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
