// The files API. tests/sim/save/failures_test.c makes each call of the atomic write fail.
#include "base/memory.h"
#include "host/formats/scratch.h"
#include "host/os/files/files.h"
#include "host/os/folders.h"
#include <errno.h>

static void assert_holds(const char *path, const char *text) {
    tw_blob file;
    assert_true(tw_file_read(path, &file, NULL));
    assert_string_equal((const char *)file.data, text);
    tw_blob_free(&file);
}

static unsigned permissions_of(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_mode & 0777;
}

static void put(const char *path, tw_write_mode mode, const char *text) {
    FILE *file = tw_file_open_to_write(path, mode, NULL);
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void paths_are_joined_and_split(void **state) {
    const char *const cases[][2] = {{"", "x"}, {"a", "a/x"}, {"a/", "a/x"}, {"/", "/x"}};
    for (int i = 0; i < TW_COUNT(cases); i++) {
        char *path = tw_path_join(cases[i][0], "x");
        assert_string_equal(path, cases[i][1]);
        assert_string_equal(tw_path_name(path), "x");
        tw_free(path);
    }
}

static void kinds_and_identity_go_through_links(void **state) {
    write_text("a", "");
    write_text("b", "");
    assert_true(symlink("a", "link") == 0 && symlink("loop", "loop") == 0);
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_int_equal(tw_file_kind_of("link"), TW_FILE_REGULAR);
    assert_int_equal(tw_file_kind_of("."), TW_FILE_FOLDER);
    assert_int_equal(tw_file_kind_of("pipe"), TW_FILE_DEVICE);
    assert_int_equal(tw_file_kind_of("a/below"), TW_FILE_MISSING);
    assert_int_equal(tw_file_kind_of("loop"), TW_FILE_UNKNOWN);

    assert_true(tw_file_is_same("link", "./a") && tw_file_is_same("missing", "missing"));
    assert_false(tw_file_is_same("a", "b") || tw_file_is_same("a", NULL));
    assert_false(tw_file_is_same("pipe", "pipe"));
}

static void each_mode_treats_an_existing_file_in_its_own_way(void **state) {
    put("a", TW_WRITE_NEW, "one");
    put("a", TW_WRITE_APPEND, " two");
    tw_failure failure;
    assert_null(tw_file_open_to_write("a", TW_WRITE_NEW, &failure));
    assert_int_equal(errno, EEXIST);
    assert_contains(failure.text, "cannot write a: ");
    assert_int_equal(tw_descriptor_create("a"), -1);
    assert_holds("a", "one two");

    put("a", TW_WRITE_TRUNCATE, "3");
    assert_holds("a", "3");
    put("a", TW_WRITE_PRIVATE, "");
    assert_holds("a", "");
}

static void only_the_private_mode_changes_who_can_read_a_file(void **state) {
    ONLY_ON_POSIX();
    write_text("a", "");
    assert_int_equal(chmod("a", 0644), 0);
    put("a", TW_WRITE_TRUNCATE, "");
    assert_int_equal(permissions_of("a"), 0644);
    put("a", TW_WRITE_PRIVATE, "");
    assert_int_equal(permissions_of("a"), 0600);
}

static void a_truncated_stream_goes_on_from_its_new_end(void **state) {
    FILE *file = tw_file_open_to_write("a", TW_WRITE_TRUNCATE, NULL);
    assert_true(fputs("kept, cut", file) >= 0 && tw_file_truncate(file, 4));
    assert_true(fputs("!", file) >= 0 && fclose(file) == 0);
    assert_holds("a", "kept!");
}

static void replacing_a_file_lets_no_one_new_read_it(void **state) {
    ONLY_ON_POSIX();
    write_text("a", "old");
    assert_int_equal(chmod("a", 0640), 0);
    assert_true(tw_file_write("a", "new", 3, NULL));
    assert_int_equal(permissions_of("a") & ~0640U, 0);
    assert_true(tw_file_write_private("a", "newer", 5, NULL));
    assert_int_equal(permissions_of("a"), 0600);
    assert_holds("a", "newer");
}

static void a_draft_that_was_left_behind_is_replaced(void **state) {
    write_text("draft", "torn");
    assert_true(tw_file_write_through_draft("a", "draft", "whole", 5, NULL));
    assert_holds("a", "whole");
    assert_false(tw_file_exists("draft"));
}

static void a_write_past_the_size_limit_fails_and_raises_no_signal(void **state) {
#ifdef _WIN32
    skip(); // It has no such limit.
#else
    write_text("a", "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){2, usual.rlim_max});
    tw_failure failure;
    bool is_written = tw_file_write("a", "new", 3, &failure);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(is_written);
    assert_contains(failure.text, strerror(EFBIG));
    assert_holds("a", "old");
#endif
}

static void a_stream_is_read_to_its_end_or_just_past_the_limit(void **state) {
    static const char zeros[100000];
    assert_true(tw_file_write("a", zeros, sizeof zeros, NULL));
    tw_buffer bytes = {0};
    assert_true(tw_file_read_stream("a", 10, &bytes, NULL));
    assert_in_range(bytes.size, 11, sizeof zeros / 2);
    bytes.size = 0;
    assert_true(tw_file_read_stream("a", sizeof zeros, &bytes, NULL));
    assert_int_equal(bytes.size, sizeof zeros);
    tw_buffer_free(&bytes);
}

static void a_folder_is_made_with_its_parents(void **state) {
    assert_true(tw_folder_make_all("a/b/../c//d/") && tw_folder_make_all("a/c"));
    assert_int_equal(tw_file_kind_of("a/c/d"), TW_FILE_FOLDER);
    write_text("file", "");
    assert_false(tw_folder_make_all("file") || tw_folder_make_all("file/a/b"));
}

static void a_folder_has_one_lock(void **state) {
    tw_folder_lock first, second;
    assert_true(tw_lock_folder(".", 0, &first, NULL));
    assert_false(tw_lock_folder(".", 1, &second, NULL));
    tw_unlock_folder(first);
    assert_true(tw_lock_folder(".", 0, &second, NULL));
    tw_unlock_folder(second);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_joined_and_split),
        TEST(kinds_and_identity_go_through_links),
        TEST(each_mode_treats_an_existing_file_in_its_own_way),
        TEST(only_the_private_mode_changes_who_can_read_a_file),
        TEST(a_truncated_stream_goes_on_from_its_new_end),
        TEST(replacing_a_file_lets_no_one_new_read_it),
        TEST(a_draft_that_was_left_behind_is_replaced),
        TEST(a_write_past_the_size_limit_fails_and_raises_no_signal),
        TEST(a_stream_is_read_to_its_end_or_just_past_the_limit),
        TEST(a_folder_is_made_with_its_parents),
        TEST(a_folder_has_one_lock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
