// Writes that fail, and processes that are killed while they write.
#define _XOPEN_SOURCE 700
#include "sim/save/player.h"

static enum {
    NO_CALL,
    SYNC,
    CLOSE,
    RENAME
} failing_call;
static int calls_to_spare;

static bool fails(unsigned call) {
    errno = ENOSPC;
    return failing_call == call && calls_to_spare-- == 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names.
int __real_close(int descriptor), __real_rename(const char *from, const char *to);
int __wrap_fsync(int descriptor), __wrap_close(int descriptor),
    __wrap_rename(const char *from, const char *to);

static bool is_file(int descriptor) {
    struct stat status;
    return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

static int file_syncs, folder_syncs;

/// It only counts: a sync guards against a loss of power, which no test can cause, and is slow.
int __wrap_fsync(int descriptor) {
    ++*(is_file(descriptor) ? &file_syncs : &folder_syncs);
    return is_file(descriptor) && fails(SYNC) ? -1 : 0;
}

int __wrap_close(int descriptor) {
    bool may_fail = is_file(descriptor);
    return __real_close(descriptor) != 0 || (may_fail && fails(CLOSE)) ? -1 : 0;
}

int __wrap_rename(const char *from, const char *to) {
    return fails(RENAME) ? -1 : __real_rename(from, to);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void assert_failed_and_unchanged(tw_game *game, bool is_saved, const char *cause) {
    assert_false(is_saved);
    assert_same_files("saves/slot-a.save", "old");
    assert_false(tw_file_exists("saves/writing.tmp"));
    tw_game_step(game);
    assert_false(tw_slot_result_at(0)->has_worked);
    assert_contains(tw_slot_result_at(0)->message, cause);
}

static void a_write_that_fails_at_any_point_leaves_the_old_save(void **state) {
    tw_game *game = start(tale());
    save(game, "a");
    copy_file("saves/slot-a.save", "old");
    run_steps(game, 5);
    rlim_t size = file_at("old")->size;
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    // The backup is written first. With the last limit it fits, and the larger new file does not.
    const rlim_t limits[] = {0, 1, size / 2, size - 1, size};
    for (int i = 0; i < TW_COUNT(limits); i++) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){limits[i], usual.rlim_max});
        bool is_saved = tw_game_save(game, "a", NULL);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_failed_and_unchanged(game, is_saved, strerror(EFBIG));
    }
    for (int i = 0; i < 6; i++) {
        failing_call = (unsigned)(SYNC + i / 2);
        calls_to_spare = i % 2;
        bool is_saved = tw_game_save(game, "a", NULL);
        failing_call = NO_CALL;
        assert_failed_and_unchanged(game, is_saved, strerror(ENOSPC));
    }
    assert_int_equal(logged.errors, 11);
    file_syncs = folder_syncs = 0;
    save(game, "a");
    assert_true(file_syncs == 2 && folder_syncs == 2);
    tw_game_destroy(game);
}

static void a_profile_that_could_not_be_written_behind_is_reported_and_tried_again(void **state) {
    tw_game *game = start(tale());
    failing_call = RENAME;
    calls_to_spare = 0;
    tap(game, TW_KEY_SPACE);
    run_steps(game, 70);
    tw_game_destroy(game);
    failing_call = NO_CALL;
    assert_contains(logged.text, "the profile is not saved: cannot write saves/profile.save");
    assert_int_equal(count_files("saves"), 1);
    game = start(tale());
    assert_int_equal(tw_shared(Profile)->best, 1);
    tw_game_destroy(game);
}

/// It writes to the pipe before each save.
static _Noreturn void save_for_ever(const tw_buffer files[2], int first, int pipe_end) {
    tw_file_history history = {0};
    tw_save_location place = {
        .storage = storage, .history = &history, .slot = "a", .game_version = 1};
    char aside[TW_SLOT_NAME_SIZE];
    for (uint8_t which = (uint8_t)first;; which ^= 1)
        if (write(pipe_end, &which, 1) != 1 || !tw_save_write(place, &files[which], aside, NULL))
            _exit(1);
}

static void a_thousand_kills_in_the_middle_of_saving_lose_nothing(void **state) {
    tw_game *game = start(tale());
    tw_buffer files[2] = {0};
    for (int i = 0; i < 2; i++, tw_game_step(game)) {
        save(game, "a");
        const tw_blob *file = file_at("saves/slot-a.save");
        tw_buffer_write(&files[i], file->data, file->size);
    }
    tw_random random = tw_random_make(1);
    int torn_drafts = 0;
    for (int i = 0; i < KILLS; i++) {
        int ends[2], status;
        assert_int_equal(pipe(ends), 0);
        pid_t child = fork();
        assert_true(child >= 0);
        if (child == 0)
            save_for_ever(files, i % 2, ends[1]);
        uint8_t which;
        assert_int_equal(read(ends[0], &which, 1), 1);
        nanosleep(&(struct timespec){.tv_nsec = tw_random_int(&random, 0, 300000)}, NULL);
        kill(child, SIGKILL);
        assert_true(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
        close(ends[0]);
        close(ends[1]);
        torn_drafts += tw_file_exists("saves/writing.tmp");
        for (int f = 0; f < 2; f++) {
            const tw_blob *file = file_at(f ? "saves/slot-a.save.backup" : "saves/slot-a.save");
            const tw_buffer *meant = &files[file->size == files[1].size];
            assert_int_equal(file->size, meant->size);
            assert_int_equal(memcmp(file->data, meant->bytes, meant->size), 0);
        }
    }
    assert_true(torn_drafts > 0 && count_files("saves") <= 3);
    load(game, "a");
    assert_string_equal(logged.text, "");
    tw_buffer_free(&files[0]);
    tw_buffer_free(&files[1]);
    tw_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        // First, while the process is small and quick to fork.
        TEST(a_thousand_kills_in_the_middle_of_saving_lose_nothing),
        TEST(a_profile_that_could_not_be_written_behind_is_reported_and_tried_again),
        TEST(a_write_that_fails_at_any_point_leaves_the_old_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
