// Saves are written behind the game. The test holds the disk up, and the game goes on.
#define _XOPEN_SOURCE 700
#include "sim/save/player.h"
#include <pthread.h>
#include <stdatomic.h>

static tw_storage folder;
static pthread_t game_thread;
static atomic_bool is_disk_held, is_disk_full;
static atomic_int slot_writes, writes_by_game;

static bool write_slowly(void *user, const char *name, const void *bytes, size_t size,
                         tw_failure *failure) {
    bool is_game = pthread_equal(pthread_self(), game_thread);
    writes_by_game += is_game;
    while (is_disk_held && !is_game)
        nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
    slot_writes += strcmp(name, "slot-a.save") == 0;
    return is_disk_full ? tw_fail(failure, "the disk is full")
                        : folder.write(user, name, bytes, size, failure);
}

/// A game that runs in frames, as one in a window does.
static tw_game *start_in_frames(void) {
    if (!storage) {
        storage = tw_folder_storage_create("saves");
        folder = *storage;
        storage->write = write_slowly;
    }
    game_thread = pthread_self();
    is_disk_full = is_disk_held = false;
    slot_writes = writes_by_game = 0;
    tw_game *game = start(tale());
    tw_game_begin_frame(game, 0);
    tw_game_step(game);
    return game;
}

static void let_the_disk_finish(void) {
    is_disk_held = false;
    storage->catch_up(storage->user, NULL);
}

static void steps_go_on_while_slots_the_profile_and_the_settings_are_written(void **state) {
    tw_game *game = start_in_frames();
    is_disk_held = true;
    tw_set_frame_cap(30);
    tap(game, TW_KEY_SPACE);
    uint64_t saved = tw_game_hash_of(game, TW_HASH_ALL);
    tw_save("a", .label = "Mine");
    for (int i = 0; i < 200; i++) {
        tw_game_step(game);
        assert_null(tw_slot_result_at(0));
        assert_string_equal(tw_slot_named("a")->label, "Mine");
    }
    let_the_disk_finish();
    tw_game_step(game);
    assert_true(tw_slot_result_at(0)->has_worked);
    load(game, "a");
    assert_int_equal(tw_game_hash_of(game, TW_HASH_ALL), saved);
    tw_game_destroy(game);
    assert_int_equal(writes_by_game, 0);
    assert_true(tw_file_exists("saves/profile.save") && tw_file_exists("saves/settings.txt"));
}

static void requests_keep_their_order(void **state) {
    tw_game *game = start_in_frames();
    is_disk_held = true;
    tw_save("a");
    tw_save("");
    tw_save("b");
    tw_delete_slot("a");
    run_steps(game, 3);
    assert_int_equal(tw_slot_count(), 1);
    is_disk_held = false;
    tw_load("b");
    run_steps(game, 2);
    assert_int_equal(step_of(game), 2);
    static const char *const slots[] = {"a", "", "b", "a", "b"};
    for (int i = 0; i < TW_COUNT(slots); i++) {
        assert_string_equal(tw_slot_result_at(i)->slot, slots[i]);
        assert_int_equal(tw_slot_result_at(i)->has_worked, i != 1);
    }
    assert_false(tw_file_exists("saves/slot-a.save"));
    tw_game_destroy(game);
}

static void a_save_that_fails_puts_the_list_right(void **state) {
    tw_game *game = start_in_frames();
    tw_save("a", .label = "Old");
    run_steps(game, 2);
    nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL); // Dates are in milliseconds.
    save(game, "b");
    is_disk_full = is_disk_held = true;
    tw_save("a", .label = "New");
    tw_save("c");
    tw_game_step(game);
    assert_int_equal(tw_slot_count(), 3);
    let_the_disk_finish();
    tw_game_step(game);
    assert_string_equal(tw_slot_result_at(1)->message, "the disk is full");
    assert_int_equal(tw_slot_count(), 2);
    assert_string_equal(tw_slot_at(1)->label, "Old");
    tw_game_destroy(game);
}

static void a_slot_that_is_saved_in_every_step_holds_two_snapshots(void **state) {
    tw_game *game = start_in_frames();
    is_disk_held = true;
    for (int i = 0; i < 300; i++) {
        tw_save("a");
        tw_game_step(game);
    }
    int held = 0;
    for (uint32_t i = 0; i < tw_game_saves(game)->jobs.queue.count; i++)
        held += tw_game_saves(game)->jobs.queue.items[i]->size > 0;
    assert_int_equal(held, 2);
    let_the_disk_finish();
    tw_game_step(game);
    assert_true(tw_slot_result_at(299)->has_worked && !tw_slot_result_at(300));
    assert_int_equal(slot_writes, 2);
    load(game, "a");
    assert_int_equal(step_of(game), 300);
    tw_game_destroy(game);
}

static void the_end_of_a_game_waits_for_its_saves(void **state) {
    tw_game *game = start_in_frames();
    for (int i = 0; i < 20; i++) {
        tw_save(tw_format("%d", i % 5));
        tap(game, TW_KEY_SPACE);
    }
    tw_game_destroy(game);
    assert_true(tw_file_exists("saves/slot-4.save"));
    game = start(tale());
    assert_int_equal(tw_slot_named("4")->step, 20);
    assert_int_equal(tw_shared(Profile)->best, 20);
    tw_game_destroy(game);
}

static void a_late_result_is_input_like_any_other(void **state) {
    tw_game *game = start_in_frames();
    tw_snapshot *before = tw_snapshot_create();
    tw_game_snapshot(game, before);
    static tw_step_input inputs[20];
    is_disk_held = true;
    tw_save("a");
    for (int i = 0; i < TW_COUNT(inputs); i++) {
        if (i == 12)
            let_the_disk_finish();
        tw_game_step_live(game, &inputs[i]);
    }
    tw_game_restore(game, before);
    for (int i = 0; i < TW_COUNT(inputs); i++) {
        tw_game_step_again(game, &inputs[i]);
        assert_int_equal(tw_slot_result_at(0) != NULL, i == 12);
        tw_step_input_free(&inputs[i]);
    }
    tw_snapshot_destroy(before);
    tw_game_destroy(game);
}

static void a_file_that_lost_something_is_copied_before_it_is_replaced(void **state) {
    tw_game *game = start_in_frames();
    save(game, "a");
    copy_file("saves/slot-a.save", "original");
    const tw_blob *file = file_at("original");
    const unsigned checksum = (uint32_t)tw_save_checksum((tw_wire){file->data, file->size, NULL});
    tw_saves_keep_original(game, "a", (tw_wire){file->data, file->size, NULL});
    is_disk_full = true;
    tw_game_step(game);
    let_the_disk_finish();
    is_disk_full = false;
    tw_game_step(game);
    assert_contains(logged.text, "the disk is full; its original is left in place");
    save(game, "a");
    tw_delete_slot("a");
    tw_game_step(game);
    let_the_disk_finish();
    assert_same_files(tw_format("saves/slot-a.save.kept-%08x", checksum), "original");
    assert_int_equal(count_files("saves"), 1);
    tw_game_destroy(game);
}

static void a_program_that_exits_waits_for_its_saves(void **state) {
#ifdef _WIN32
    skip(); // It has no fork.
#else
    (void)fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        tw_game *game = start_in_frames();
        tw_save("a");
        tw_game_step(game);
        exit(0);
    }
    assert_int_equal(waitpid(child, NULL, 0), child);
    assert_true(tw_file_exists("saves/slot-a.save"));
#endif
}

static void a_storage_with_no_thread_still_writes_the_profile_behind(void **state) {
    tw_game_destroy(start_in_frames());
    tw_storage plain = *storage;
    plain.run_behind = NULL;
    plain.lock = NULL;
    plain.unlock = NULL;
    tw_game_desc desc = tale();
    tw_game *game = tw_game_create(&desc, &(tw_run_desc){.storage = &plain}, NULL);
    tw_game_select(game);
    tw_game_begin_frame(game, 0);
    tap(game, TW_KEY_SPACE);
    run_steps(game, 70);
    assert_true(tw_file_exists("saves/profile.save") && writes_by_game == 0);
    tap(game, TW_KEY_F5);
    tw_game_step(game);
    assert_true(tw_slot_result_at(0)->has_worked);
    tw_game_destroy(game);
}

static void the_limit_on_slots_counts_those_of_the_same_step(void **state) {
    tw_game *game = make_game((tw_game_desc){.scene = &(tw_scene_desc){0},
                                             .screen = {.width = 8, .height = 8},
                                             .log = keep_in(&logged)},
                              1);
    tw_game_select(game);
    for (int i = 0; i <= TW_MAX_SLOTS; i++)
        tw_save(tw_format("%d", i));
    tw_save("7");
    tw_delete_slot("0");
    tw_save("last");
    tw_game_step(game);
    assert_string_equal(tw_slot_result_at(TW_MAX_SLOTS)->message, "there are 1000 slots already");
    assert_int_equal(logged.errors, 1);
    assert_int_equal(tw_slot_count(), TW_MAX_SLOTS);
    assert_string_equal(tw_slot_at(0)->name, "last");
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_program_that_exits_waits_for_its_saves), // First, while there is no thread.
        TEST(steps_go_on_while_slots_the_profile_and_the_settings_are_written),
        TEST(requests_keep_their_order),
        TEST(a_save_that_fails_puts_the_list_right),
        TEST(a_slot_that_is_saved_in_every_step_holds_two_snapshots),
        TEST(the_end_of_a_game_waits_for_its_saves),
        TEST(a_late_result_is_input_like_any_other),
        TEST(a_storage_with_no_thread_still_writes_the_profile_behind),
        TEST(a_file_that_lost_something_is_copied_before_it_is_replaced),
        TEST(the_limit_on_slots_counts_those_of_the_same_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
