// Saves that are damaged, newer, or written by another copy of the game.
#define _XOPEN_SOURCE 700
#include "sim/save/player.h"

static void a_damaged_slot_falls_back_on_its_backup_and_never_replaces_it(void **state) {
    tw_game *game = start(tale());
    for (int i = 0; i < 2; i++) {
        tw_game_step(game);
        save(game, "a");
    }
    copy_file("saves/slot-a.save.backup", "first");
    flip_bit("saves/slot-a.save", 9); // In the version.
    copy_file("saves/slot-a.save", "damaged");
    load(game, "a");
    assert_int_equal(step_of(game), 1);
    tw_game_step(game);
    assert_true(tw_slot_result_at(0)->has_worked || tw_slot_result_at(1)->has_worked);
    assert_contains(logged.text, "slot-a.save is damaged: its checksum is wrong; its backup is");
    save(game, "a");
    assert_same_files("saves/slot-a.save.backup", "first");
    assert_same_files("saves/slot-a.save.damaged", "damaged");
    tw_game_destroy(game);

    write_text("saves/slot-a.save", "");
    flip_bit("saves/slot-a.save.backup", 500);
    game = start(tale());
    assert_true(tw_slot_named("a")->is_damaged);
    assert_false(tw_game_load(game, "a", NULL));
    tw_game_destroy(game);
}

static void reseal(const char *path, size_t size, size_t at, uint8_t byte) {
    tw_buffer file = {0};
    tw_buffer_write(&file, file_at(path)->data, size);
    file.bytes[at] = byte;
    tw_save_seal(&file);
    put_file(path, file.bytes, file.size);
    tw_buffer_free(&file);
}

static void a_newer_save_is_refused_and_left_untouched(void **state) {
    static const size_t versions[] = {8, 14, 16}; // Of the format, the engine and the game.
    static const char *const files[] = {"saves/slot-a.save", "saves/profile.save"};
    for (int i = 0; i < TW_COUNT(versions); i++) {
        tw_game *game = start(tale());
        tap(game, TW_KEY_SPACE);
        save(game, "a");
        tw_game_destroy(game);
        for (int f = 0; f < 2; f++) {
            reseal(files[f], file_at(files[f])->size - 8, versions[i], 99);
            copy_file(files[f], files[f] + strlen("saves/"));
        }

        game = start(tale());
        tw_failure failure;
        assert_true(tw_slot_named("a")->is_newer && tw_shared(Profile)->best == 0);
        assert_false(tw_game_load(game, "a", &failure));
        assert_contains(failure.text, "slot-a.save is from a newer version of the game");
        assert_false(tw_game_save(game, "a", NULL));
        tap(game, TW_KEY_SPACE);
        tw_game_destroy(game);
        assert_contains(logged.text, "this version has a profile of its own, profile-1.save");
        game = start(tale());
        assert_int_equal(tw_shared(Profile)->best, 1);
        tw_game_destroy(game);
        assert_int_equal(remove("saves/profile-1.save"), 0);
        for (int f = 0; f < 2; f++) {
            assert_same_files(files[f], files[f] + strlen("saves/"));
            assert_int_equal(remove(files[f]), 0);
        }
    }
}

static void a_slot_that_breaks_off_behind_its_checksum_changes_nothing(void **state) {
    tw_game *game = start(tale()), *twin = make_game(tale(), 7);
    save(game, "a");
    for (size_t size = file_at("saves/slot-a.save")->size - 9; size > 600; size -= 251) {
        reseal("saves/slot-a.save", size, 0, 0x89);
        load(game, "a");
        tw_game_step(game); // It looks for a backup.
        run_steps(twin, 2);
        assert_int_equal(tw_game_hash_of(game, TW_HASH_ALL), tw_game_hash_of(twin, TW_HASH_ALL));
    }
    assert_contains(tw_slot_result_at(0)->message, "slot-a.save is damaged at byte");
    tw_game_destroy(game);
    tw_game_destroy(twin);
}

static void such_a_slot_too_falls_back_on_its_backup_and_never_replaces_it(void **state) {
    tw_game *game = start(tale());
    for (int i = 0; i < 2; i++) {
        run_steps(game, 10);
        save(game, "a");
    }
    copy_file("saves/slot-a.save.backup", "first");
    reseal("saves/slot-a.save", file_at("saves/slot-a.save")->size - 100, 0, 0x89);
    copy_file("saves/slot-a.save", "damaged");
    tw_game_step(game);
    load(game, "a");
    assert_null(tw_slot_result_at(0));
    run_steps(game, 2);
    assert_int_equal(step_of(game), 11);
    assert_true(tw_slot_result_at(0)->has_worked);
    assert_contains(tw_slot_result_at(0)->message, "its backup is used instead");
    save(game, "a");
    assert_same_files("saves/slot-a.save.backup", "first");
    assert_same_files("saves/slot-a.save.damaged", "damaged");

    copy_file("damaged", "saves/slot-a.save");
    reseal("saves/slot-a.save.backup", file_at("first")->size - 100, 0, 0x89);
    load(game, "a");
    assert_contains(tw_slot_result_at(1)->message, "is damaged at byte");
    run_steps(game, 5);
    assert_int_equal(step_of(game), 17);
    tw_game_destroy(game);
}

static void scenes_that_do_not_fit_are_refused_and_physics_is_built_anew(void **state) {
    tw_game *game = start(tale());
    run_steps(game, 60);
    tw_game_edit_scene(game, 1)->above = 1;
    save(game, "loop");
    tw_game_edit_scene(game, 1)->above = 0;
    tw_physics_state *physics = tw_single(tw_scene_world(), tw_physics_state);
    tw_part_list_data(physics->parts)[1].body = 4000;
    save(game, "physics");
    tw_game_destroy(game);

    game = start(tale());
    load(game, "loop");
    tw_game_step(game);
    assert_contains(logged.text, "slot-loop.save is damaged: its scenes do not fit together");
    load(game, "physics");
    assert_contains(logged.text, "the saved contacts make no sense");
    run_steps(game, 60);
    TW_EACH(tw_game_scene(game), (const tw_body, body), (const tw_transform, at))
        assert_true(body->is_asleep && at->position.y > 69 &&
                    at->position.y < 91); // Stacked on the floor.
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_damaged_slot_falls_back_on_its_backup_and_never_replaces_it),
        TEST(a_newer_save_is_refused_and_left_untouched),
        TEST(a_slot_that_breaks_off_behind_its_checksum_changes_nothing),
        TEST(such_a_slot_too_falls_back_on_its_backup_and_never_replaces_it),
        TEST(scenes_that_do_not_fit_are_refused_and_physics_is_built_anew),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
