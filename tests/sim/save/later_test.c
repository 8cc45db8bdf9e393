// A storage that cannot be waited for, as a browser's: it runs each job when the test says so, and
// keeps all or none of its changes.
#define _XOPEN_SOURCE 700
#include "sim/save/player.h"
#include "sim/save/transfer.h"

typedef struct later_job {
    void (*work)(void *argument);
    void (*done)(void *argument, const tw_failure *failure);
    void *argument;
} later_job;

static tw_memory_files files;
static later_job jobs[2048];
static int job_count, jobs_done, closings;
static tw_buffer files_before;
static char results[256];

static void begin_job(void) {
    assert_true(jobs_done < job_count);
    files_before.size = 0;
    tw_memory_files_save(&files, &files_before);
    jobs[jobs_done].work(jobs[jobs_done].argument);
}

static void end_job(const char *cause) {
    tw_failure failure;
    if (cause) {
        tw_fail(&failure, "%s", cause);
        tw_memory_files_load(&files, &(tw_wire){files_before.bytes, files_before.size, NULL});
    }
    jobs[jobs_done].done(jobs[jobs_done].argument, cause ? &failure : NULL);
    jobs_done++;
}

static void run_jobs(const char *cause) {
    while (jobs_done < job_count) {
        begin_job();
        end_job(cause);
    }
}

static void run_later(void *user, void (*work)(void *argument),
                      void (*done)(void *argument, const tw_failure *failure), void *argument) {
    assert_true(job_count < TW_COUNT(jobs));
    jobs[job_count++] = (later_job){work, done, argument};
}

static bool catch_up(void *user, tw_failure *failure) {
    run_jobs(NULL);
    return true;
}

static void list_files(void *user, void (*found)(const char *name, void *list), void *list) {
    for (uint32_t i = 0; i < files.count; i++)
        found(files.items[i].name, list);
}

static void save_on_closing(const tw_game *game) {
    tw_save("closed", .label = tw_format("%d", ++closings));
}

static tw_game *start_later(void) {
    static tw_storage later;
    later = tw_memory_storage(&files);
    later.list = list_files;
    later.run_later = run_later;
    later.catch_up = catch_up;
    storage = &later;
    tw_game_desc desc = tale();
    desc.saves.closing = save_on_closing;
    tw_game *game = start(desc);
    storage = NULL;
    tw_game_step(game);
    return game;
}

static int forget_files(void **state) {
    tw_memory_files_free(&files);
    tw_buffer_free(&files_before);
    job_count = jobs_done = closings = 0;
    return 0;
}

/// Steps, and gives "SLOT+ " for each result that worked and "SLOT- " for each that did not.
static const char *step_for_results(tw_game *game) {
    tw_game_step(game);
    int length = 0;
    results[0] = 0;
    for (int i = 0; tw_saves_result_at(game, i); i++)
        length += snprintf(results + length, sizeof results - (size_t)length, "%s%c ",
                           tw_saves_result_at(game, i)->slot,
                           tw_saves_result_at(game, i)->has_worked ? '+' : '-');
    return results;
}

static void success_is_told_only_once_it_is_kept(void **state) {
    tw_game *game = start_later();
    run_jobs(NULL);
    tw_save("a");
    assert_string_equal(step_for_results(game), "");
    begin_job();
    tw_saves_flush(game);
    assert_string_equal(step_for_results(game), "");
    end_job(NULL);
    assert_string_equal(step_for_results(game), "a+ ");
    tw_game_destroy(game);
}

static void a_save_that_is_not_kept_leaves_the_old_one_as_this_copys_own(void **state) {
    tw_game *game = start_later();
    tw_save("a", .label = "old");
    tw_game_step(game);
    run_jobs(NULL);
    tw_game_step(game);
    tw_save("a", .label = "lost");
    tw_save("b");
    tw_game_step(game);
    run_jobs("it is full");
    assert_string_equal(step_for_results(game), "a- b- ");
    assert_string_equal(tw_slot_result_at(0)->message, "it is full");
    assert_int_equal(tw_slot_count(), 1);
    assert_string_equal(tw_slot_at(0)->label, "old");

    tw_save("a", .label = "new");
    tw_game_step(game);
    run_jobs(NULL);
    assert_string_equal(step_for_results(game), "a+ ");
    assert_int_equal(tw_slot_count(), 1);
    tw_game_destroy(game);
}

static void a_load_holds_up_the_game_until_the_save_before_it_is_done(void **state) {
    tw_game *game = start_later();
    tw_save("a");
    tw_load("a");
    tw_save("b");
    assert_false(tw_saves_are_ready(game));
    run_jobs(NULL);
    assert_true(tw_saves_are_ready(game));
    assert_string_equal(step_for_results(game), "a+ a+ ");
    run_jobs(NULL);
    assert_string_equal(step_for_results(game), "a+ a+ b+ "); // A load runs no system.
    tw_game_destroy(game);
}

static void a_storage_that_falls_far_behind_holds_up_the_game(void **state) {
    tw_game *game = start_later();
    for (int i = 0; i < 1100; i++)
        tw_save("a");
    assert_false(tw_saves_are_ready(game));
    assert_int_equal(job_count, 1024);
    run_jobs(NULL);
    assert_true(tw_saves_are_ready(game));
    tw_game_destroy(game);
}

static void the_closing_hook_runs_once_for_each_state_that_may_be_the_last(void **state) {
    tw_game *game = start_later();
    tw_saves_suspend(game);
    tw_saves_suspend(game);
    assert_int_equal(closings, 1);
    tw_game_step(game);
    tw_shared(Profile)->best = 12;
    tw_saves_suspend(game);
    tw_game_destroy(game);
    assert_int_equal(closings, 2);

    game = start_later();
    assert_string_equal(tw_slot_at(0)->label, "2");
    assert_int_equal(tw_shared(Profile)->best, 12);
    tw_game_destroy(game);
    assert_int_equal(closings, 3);
}

static void
what_a_match_has_left_waiting_reaches_neither_a_guests_slots_nor_its_game(void **state) {
    tw_game *game = start_later();
    tw_save("own");
    tw_game_step(game);
    tw_saves_become_guest(game);
    run_jobs(NULL);
    tw_game_step(game);

    tw_save("theirs");
    tw_load("theirs");
    tw_delete_slot("own");
    assert_false(tw_saves_are_ready(game));
    const uint32_t file_count = files.count;
    tw_saves_stop_being_guest(game);
    for (int i = 0; i < 3; i++) {
        run_jobs(NULL);
        assert_string_equal(step_for_results(game), "");
    }
    assert_int_equal(files.count, file_count);
    tw_game_destroy(game);
}

#define LATER(name) cmocka_unit_test_teardown(name, forget_files)

int main(void) {
    const struct CMUnitTest tests[] = {
        LATER(success_is_told_only_once_it_is_kept),
        LATER(a_save_that_is_not_kept_leaves_the_old_one_as_this_copys_own),
        LATER(a_load_holds_up_the_game_until_the_save_before_it_is_done),
        LATER(a_storage_that_falls_far_behind_holds_up_the_game),
        LATER(the_closing_hook_runs_once_for_each_state_that_may_be_the_last),
        LATER(what_a_match_has_left_waiting_reaches_neither_a_guests_slots_nor_its_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
