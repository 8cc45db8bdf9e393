// Builds of one version that share a profile: none erases what only another understands.
#include "sim/save/updates/profiles.h"

static void launch2(tw_world *world) {
    tw_shared(Profile2)->launches++;
    tw_shared(Profile2)->gems++;
}

static void adopt(tw_world *world) {
    tw_shared(Profile3)->pets = 2;
}

static void a_newer_build_finds_all_that_an_older_one_left_alone(void **state) {
    RUN(Profile2, earn);
    for (int i = 0; i < 3; i++)
        RUN(Profile1, launch1);
    tw_game *game = START(Profile2, NULL);
    const Profile2 *profile = tw_shared(Profile2);
    assert_true(profile->launches == 4 && profile->gems == 500 && profile->arm == LASER);
    assert_true(profile->rank == 300 && profile->times[2] == 3 && profile->best.stars == 3);
    assert_int_equal(Runs2_at(profile->runs, 3)->stars, 4);
    assert_int_equal(Kills2_get(profile->kills, LASER)->stars, 9);
    assert_string_equal(logged.text, "");
    tw_game_destroy(game);
}

static void play_on(tw_world *world) {
    Profile1 *profile = tw_shared(Profile1);
    profile->arm = SWORD;
    profile->rank = 9;
    profile->times[0] = profile->best.score = 99;
    Runs1_remove(&profile->runs, 0);
    Runs1_at(profile->runs, 1)->score = 99;
    Runs1_push(&profile->runs, (Run1){5, 50});
    Kills1_remove(&profile->kills, STICK);
    Kills1_get(profile->kills, SWORD)->score = 99;
    Map1_resize(&profile->map, 3, 2);
}

static void and_the_older_ones_changes_beside_it(void **state) {
    RUN(Profile2, earn);
    RUN(Profile1, play_on);
    tw_game *game = START(Profile2, NULL);
    const Profile2 *profile = tw_shared(Profile2);
    assert_true(profile->arm == SWORD && profile->rank == 9);
    assert_true(profile->times[0] == 99 && profile->times[2] == 3);
    assert_true(profile->best.score == 99 && profile->best.stars == 3);
    const Run2 runs[] = {{2, 20, 2}, {3, 99, 3}, {4, 40, 4}, {5, 50, 0}};
    assert_int_equal(Runs2_count(profile->runs), TW_COUNT(runs));
    assert_memory_equal(Runs2_data(profile->runs), runs, sizeof runs);
    assert_null(Kills2_get(profile->kills, STICK));
    assert_memory_equal(Kills2_get(profile->kills, SWORD), (&(Run2){0, 99, 8}), sizeof(Run2));
    assert_int_equal(Kills2_get(profile->kills, LASER)->stars, 9);
    assert_true(Map2_width(profile->map) == 3 && Map2_at(profile->map, 1, 1)->stars == 5);
    tw_game_destroy(game);
}

static void the_older_build_says_so_once_and_needs_no_copy(void **state) {
    RUN(Profile2, earn);
    RUN(Profile1, launch1);
    assert_true(last_load.has_worked);
    assert_contains(last_load.message, "there is no Profile2.gems");
    assert_contains(logged.text, "there is no Profile2.gems");
    assert_contains(logged.text, "there is no Arm2.LASER");
    assert_contains(logged.text, "there is no Run2.stars");
    RUN(Profile1, launch1);
    assert_string_equal(logged.text, "");
    assert_null(kept_original());
}

static void three_builds_can_take_turns_and_the_file_does_not_grow(void **state) {
    RUN(Profile2, earn);
    RUN(Profile3, adopt);
    size_t size = 0;
    for (int turn = 0; turn < 20; turn++) {
        RUN(Profile1, launch1);
        RUN(Profile2, launch2);
        size = size ? size : file_named("profile.save")->bytes.size;
    }
    assert_int_equal(file_named("profile.save")->bytes.size, size);
    assert_null(kept_original());
    tw_game *game = START(Profile3, NULL);
    const Profile3 *profile = tw_shared(Profile3);
    assert_true(profile->launches == 41 && profile->gems == 520 && profile->pets == 2);
    tw_game_destroy(game);
}

static void loading_a_slot_loses_none_of_it(void **state) {
    save_and_quit(START(Profile1, NULL));
    RUN(Profile2, earn);
    tw_game_destroy(load(START(Profile1, launch1)));
    tw_game *game = START(Profile2, NULL);
    assert_true(tw_shared(Profile2)->launches == 2 && tw_shared(Profile2)->gems == 500);
    tw_game_destroy(game);
}

static void a_higher_version_names_what_was_carried_in_vain_and_keeps_the_file(void **state) {
    RUN(Profile2, earn);
    RUN(Profile1, launch1);
    uint64_t sum = tw_hash_bytes(file_named("profile.save")->bytes.bytes, 200, 0);
    tw_game_destroy(
        start((tw_game_desc){.saves = {.profile = TW_TYPE(Profile1), .version = 1}}, NULL));
    assert_contains(last_load.message, "there is no Profile2.gems");
    assert_int_equal(tw_hash_bytes(kept_original()->bytes.bytes, 200, 0), sum);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_newer_build_finds_all_that_an_older_one_left_alone),
        TEST(and_the_older_ones_changes_beside_it),
        TEST(the_older_build_says_so_once_and_needs_no_copy),
        TEST(three_builds_can_take_turns_and_the_file_does_not_grow),
        TEST(loading_a_slot_loses_none_of_it),
        TEST(a_higher_version_names_what_was_carried_in_vain_and_keeps_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
