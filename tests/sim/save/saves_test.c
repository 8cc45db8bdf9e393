// Slots and the profile, when all goes well.
#define _XOPEN_SOURCE 700
#include "sim/save/player.h"

// ---- Slots --------------------------------------------------------------------------------------

/// A subscene comes and goes, and then a fade leaves a dormant scene.
static void act(tw_game *game) {
    uint64_t step = step_of(game);
    tw_control key = step == 20 ? TW_KEY_UP : step == 30 ? TW_KEY_RETURN : TW_KEY_DOWN;
    if (step == 20 || step == 30 || step == 40)
        tap(game, key);
    else
        tw_game_step(game);
}

static void a_game_loaded_at_any_step_goes_on_with_the_same_hashes(void **state) {
    uint64_t hashes[101];
    tw_game *game = start(tale());
    for (int step = 0; step <= 100; step++) {
        hashes[step] = tw_game_hash_of(game, TW_HASH_ALL);
        assert_true(step != 25 || tw_current_scene(game)->above);
        assert_true(step != 50 || tw_game_progress(game)->leaving);
        if (step % 5 == 0 || step == 21 || step == 41)
            save(game, tw_format("%d", step));
        act(game);
    }
    tw_game_destroy(game);

    game = start(tale());
    for (int i = tw_slot_count(); i-- > 0;) {
        load(game, tw_slot_at(i)->name);
        assert_int_equal(step_of(game), tw_slot_at(i)->step);
        for (; step_of(game) <= 100; act(game))
            assert_int_equal(tw_game_hash_of(game, TW_HASH_ALL), hashes[step_of(game)]);
    }
    assert_int_equal(tw_slot_count(), 23);
    assert_string_equal(logged.text, "");
    tw_game_destroy(game);
}

static void save_and_restart(tw_world *world) {
    if (tw_key_pressed(TW_KEY_Q)) {
        tw_save("a");
        tw_restart_scene();
    }
}

static void a_change_after_a_save_leaves_no_trace_in_a_full_game(void **state) {
    const tw_system systems[] = {
        {.name = "save_and_restart", .run = save_and_restart, .while_paused = true}, {0}};
    for (uint64_t at = 5; at <= 75; at += 5) {
        tw_game_desc desc = tale();
        desc.systems = NULL;
        tw_game *twin = make_game(desc, 7);
        desc.systems = systems;
        tw_game *game = make_game(desc, 7);
        for (tw_game *each = game; each; each = each == game ? twin : NULL) {
            while (step_of(each) < at)
                act(each);
            tap(each, TW_KEY_Q);
        }
        assert_int_not_equal(tw_game_hash(game), tw_game_hash(twin));
        load(game, "a");
        for (int i = 0; i < 30; i++, act(game), act(twin))
            assert_int_equal(tw_game_hash_of(game, TW_HASH_ALL),
                             tw_game_hash_of(twin, TW_HASH_ALL));
        tw_game_destroy(game);
        tw_game_destroy(twin);
    }
}

static void loading_leaves_the_profile_the_volumes_and_the_bindings(void **state) {
    tw_game *game = start(tale());
    save(game, "a");
    tw_game_destroy(game);
    write_text("saves/settings.txt", "volume = 0.25\n");
    game = start(tale());
    tw_rebind(0, "jump", TW_BINDING_KEY, TW_KEY_K);
    tap(game, TW_KEY_K);
    load(game, "a");
    assert_int_equal(step_of(game), 0);
    assert_int_equal(tw_shared(Profile)->best, 1);
    assert_near(tw_shared(tw_volumes)->master, 0.25, 0);
    assert_int_equal(tw_binding(0, "jump", TW_BINDING_KEY), TW_KEY_K);
    tw_game_destroy(game);
}

static void the_key_that_loads_does_so_once_however_long_it_is_held(void **state) {
    tw_game *game = start(tale());
    run_steps(game, 9);
    tap(game, TW_KEY_F5);
    run_steps(game, 30);
    set_key(game, TW_KEY_F9, 1);
    run_steps(game, 2 + 15);
    assert_int_equal(step_of(game), 25);
    tw_game_destroy(game);
}

static void a_slot_resumes_in_the_state_that_it_names(void **state) {
    tw_game *game = start(tale());
    tap(game, TW_KEY_P);
    tap(game, TW_KEY_F5);
    save(game, "as it is");
    load(game, "quick");
    assert_string_equal(tw_game_state(game), "Playing");
    load(game, "as it is");
    assert_string_equal(tw_game_state(game), "Paused");
    tw_game_destroy(game);
}

static void each_result_is_seen_by_one_step(void **state) {
    tw_game *game = start(tale());
    tw_load("a");
    tw_save("a");
    tw_game_step(game);
    assert_false(tw_slot_result_at(0)->has_worked);
    assert_string_equal(tw_slot_result_at(0)->message, "nothing is saved in the slot \"a\"");
    assert_true(tw_slot_result_at(1)->has_worked && tw_slot_result_at(1)->action == TW_SLOT_SAVE);
    assert_null(tw_slot_result_at(2));
    load(game, "a");
    assert_null(tw_slot_result_at(0));
    tw_game_step(game);
    assert_true(tw_slot_result_at(0)->has_worked && tw_slot_result_at(0)->action == TW_SLOT_LOAD);
    tw_game_step(game);
    assert_null(tw_slot_result_at(0));
    tw_game_destroy(game);
}

static int64_t clock_ms;

static int64_t tell_time(void *user, int *offset_minutes) {
    *offset_minutes = 90;
    return clock_ms += 60000;
}

static bool paint_orange(tw_game *game, int width, int height, tw_pixels *pixels, void *user) {
    *pixels = tw_pixels_make(width, height);
    for (int i = 0; i < width * height; i++)
        memcpy(pixels->rgba + i * 4, i % 2 ? "\xff\x00\x00\xff" : "\xff\xc8\x00\xff", 4);
    return true;
}

static void slots_are_listed_newest_first_and_can_be_deleted(void **state) {
    tw_game_destroy(start(tale()));
    tw_storage usual = *storage;
    storage->now_ms = tell_time;
    clock_ms = INT64_C(1709245680000); // 2024-02-29 22:28 UTC.
    tw_game *game = start(tale());
    tw_game_set_photographer(game, paint_orange, NULL);
    tw_save("b", .label = "First");
    run_steps(game, 3);
    tw_save("a", .label = "Zweite Höhle");
    tw_save("c");
    tw_save("c");
    tw_delete_slot("c");
    tw_game_destroy(game);
    *storage = usual;

    game = start(tale());
    assert_int_equal(count_files("saves"), 2);
    assert_int_equal(tw_slot_count(), 2);
    assert_string_equal(tw_slot_at(0)->label, "Zweite Höhle");
    assert_string_equal(tw_slot_at(0)->date, "2024-03-01 00:00");
    assert_string_equal(tw_slot_named("b")->date, "2024-02-29 23:59");
    assert_int_equal(tw_slot_at(0)->step, 3);
    const tw_image_data *image = tw_assets_image(tw_game_assets(game), tw_slot_at(0)->thumbnail);
    assert_true(image->width == 160 && image->height == 90);
    assert_memory_equal(image->rgba, "\xff\x64\x00\xff", 4);
    tw_game_destroy(game);
}

static void no_name_leaves_the_folder_or_meets_another(void **state) {
    static const char *const names[] = {"../up", "/root", "a\\b", "CON",   "nul.txt", ".",
                                        "Ann",   "ann",   "ann.", "%41nn", "日本語",  "profile"};
    tw_game *game = start(tale());
    for (int i = 0; i < TW_COUNT(names); i++, tw_game_step(game))
        save(game, names[i]);
    assert_false(tw_game_save(game, "", NULL));
    assert_false(tw_game_save(game, tw_format("%064d", 0), NULL));
    tw_game_destroy(game);
    assert_int_equal(count_files("."), 1);
    assert_int_equal(count_files("saves"), TW_COUNT(names));
    assert_true(tw_file_exists("saves/slot-%2e%2e%2fup.save"));
    assert_true(tw_file_exists("saves/slot-%43%4f%4e.save"));

    game = start(tale());
    for (int i = 0; i < TW_COUNT(names); i++)
        assert_int_equal(tw_slot_named(names[i])->step, i);
    tw_game_destroy(game);
}

static void only_its_owner_can_read_a_save(void **state) {
    ONLY_ON_POSIX();
    tw_game *game = start(tale());
    save(game, "a");
    tw_game_destroy(game);
    struct stat status;
    assert_int_equal(stat("saves/slot-a.save", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

static void a_rewind_writes_nothing_twice(void **state) {
    tw_game *game = start(tale());
    tw_sync_test *test = tw_sync_test_create(game, 8);
    for (int i = 1; i <= 40; i++) {
        set_key(game, TW_KEY_F5, i == 5);
        set_key(game, TW_KEY_F9, i == 20);
        tw_failure failure;
        if (!tw_sync_test_step(test, &failure))
            fail_msg("%s", failure.text);
    }
    assert_int_equal(step_of(game), 5 + 19);
    assert_int_equal(count_files("saves"), 1); // A second save would leave a backup.
    tw_sync_test_destroy(test);
    tw_game_destroy(game);
}

static void save_last(const tw_game *game) {
    tw_save("last");
}

static void a_game_that_has_stepped_can_save_as_it_closes(void **state) {
    tw_game_desc desc = tale();
    desc.saves.closing = save_last;
    tw_game *game = start(desc);
    run_steps(game, 12);
    tw_game_destroy(game);
    tw_game_destroy(start(desc));
    game = start(tale());
    assert_int_equal(tw_slot_named("last")->step, 12);
    tw_game_destroy(game);
}

static void save_on_the_way_out(tw_world *world) {
    tw_shared(Profile)->runs++;
    tw_save("out", .label = "Bye");
}

static void a_save_from_the_last_exit_hook_holds_the_game_as_it_was_played(void **state) {
    tw_game_desc desc = tale();
    desc.exit = save_on_the_way_out;
    tw_game *game = start(desc);
    run_steps(game, 12);
    const uint64_t played = tw_game_hash_of(game, TW_HASH_ALL);
    tw_game_destroy(game);
    assert_string_equal(logged.text, "");
    tw_game_destroy(start(desc)); // It has not stepped, so it does not save.

    game = start(tale());
    assert_int_equal(tw_shared(Profile)->runs, 2);
    assert_string_equal(tw_slot_named("out")->label, "Bye");
    load(game, "out");
    tw_shared(Profile)->runs = 0;
    assert_int_equal(tw_game_hash_of(game, TW_HASH_ALL), played);
    tw_game_destroy(game);
}

// ---- The profile --------------------------------------------------------------------------------

static void count_run(tw_world *world) {
    tw_shared(Profile)->runs = tw_shared(Profile)->best * 10;
}

static void the_profile_is_written_when_it_changes_and_when_the_game_ends(void **state) {
    tw_game *game = start(tale());
    run_steps(game, 100);
    tw_game_destroy(game);
    assert_false(tw_file_exists("saves"));

    tw_game_desc desc = tale();
    desc.exit = count_run;
    game = start(desc);
    tap(game, TW_KEY_SPACE);
    run_steps(game, 6);
    assert_true(storage->catch_up(storage->user, NULL) && tw_file_exists("saves/profile.save"));
    tap(game, TW_KEY_SPACE);
    tw_game_destroy(game);

    game = start(tale());
    assert_int_equal(tw_shared(Profile)->runs, 20);
    tw_game_destroy(game);
    flip_bit("saves/profile.save", 30);
    game = start(tale());
    assert_int_equal(tw_shared(Profile)->best, 1);
    assert_contains(logged.text, "profile.save is damaged: its checksum is wrong; its backup is");
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_game_loaded_at_any_step_goes_on_with_the_same_hashes),
        TEST(a_change_after_a_save_leaves_no_trace_in_a_full_game),
        TEST(loading_leaves_the_profile_the_volumes_and_the_bindings),
        TEST(the_key_that_loads_does_so_once_however_long_it_is_held),
        TEST(a_slot_resumes_in_the_state_that_it_names),
        TEST(each_result_is_seen_by_one_step),
        TEST(slots_are_listed_newest_first_and_can_be_deleted),
        TEST(no_name_leaves_the_folder_or_meets_another),
        TEST(only_its_owner_can_read_a_save),
        TEST(a_rewind_writes_nothing_twice),
        TEST(a_game_that_has_stepped_can_save_as_it_closes),
        TEST(a_save_from_the_last_exit_hook_holds_the_game_as_it_was_played),
        TEST(the_profile_is_written_when_it_changes_and_when_the_game_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
