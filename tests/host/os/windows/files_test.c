// What is particular to files on Windows.
#include "base/memory.h"
#include "host/os/windows/rig.h"
#include <errno.h>
#include <tickwork/app.h>

static void assert_widened(const char *path, const char *expected) {
    tw_wide_path wide;
    char *text = tw_narrow(tw_widen(&wide, path));
    assert_string_equal(text, expected);
    tw_free(text);
}

#define TEN(text) text text text text text text text text text text
#define HUNDRED TEN("0123456789")

// Wine would open the plain forms too, so the forms themselves are checked.
static void a_path_past_the_limit_takes_the_long_form(void **state) {
    assert_widened("C:/a/../" SCRIPTS, "C:/a/../" SCRIPTS);
    assert_widened("C:/" HUNDRED "/./" HUNDRED "/x/../" HUNDRED,
                   "\\\\?\\C:\\" HUNDRED "\\" HUNDRED "\\" HUNDRED);
    assert_widened("//server/share/" HUNDRED "/" HUNDRED "/" HUNDRED,
                   "\\\\?\\UNC\\server\\share\\" HUNDRED "\\" HUNDRED "\\" HUNDRED);
    assert_widened("\\\\?\\C:\\" HUNDRED "\\" HUNDRED "\\" HUNDRED,
                   "\\\\?\\C:\\" HUNDRED "\\" HUNDRED "\\" HUNDRED);

    char endless[5000] = {0};
    memset(endless, 'a', sizeof endless - 1);
    assert_null(tw_file_open(endless, NULL));
    assert_int_equal(errno, ENAMETOOLONG);
}

static void count_file(const char *name, void *count) {
    *(int *)count += strcmp(name, "slot-a.save") == 0;
}

static void saves_work_in_a_folder_past_the_limit(void **state) {
    char path[] = SCRIPTS "/" HUNDRED "\\" HUNDRED "/" HUNDRED "/" SCRIPTS;
    tw_storage *storage = tw_folder_storage_create(path);
    tw_failure failure;
    tw_blob file;
    int count = 0;
    if (!storage->write(storage->user, "slot-a.save", "a\r\n\x1a\n", 5, &failure))
        fail_msg("%s", failure.text);
    assert_int_equal(storage->read(storage->user, "slot-a.save", &file, NULL), TW_READ_DONE);
    assert_string_equal((const char *)file.data, "a\r\n\x1a\n");
    storage->list(storage->user, count_file, &count);
    assert_int_equal(count, 1);
    assert_true(storage->remove(storage->user, "slot-a.save", NULL));
    tw_blob_free(&file);
    tw_folder_storage_destroy(storage);
    for (int depth = 4; depth > 0; depth--) {
        assert_true(tw_path_remove(path));
        path[tw_path_name(path) - path - 1] = 0;
    }
}

static void either_slash_and_a_drive_end_a_folder(void **state) {
    const char *const paths[] = {"C:x", "C:\\x", "a/b\\x", "a\\b/x", "\\\\server\\share\\x"};
    for (int i = 0; i < TW_COUNT(paths); i++)
        assert_string_equal(tw_path_name(paths[i]), "x");
    char *joined = tw_path_join("C:\\", "x");
    assert_string_equal(joined, "C:\\x");
    tw_free(joined);
}

static void two_spellings_of_one_file_are_the_same(void **state) {
    write_text("run.replay", "");
    write_text("other", "");
    assert_true(tw_file_is_same("run.replay", ".\\RUN.replay"));
    assert_false(tw_file_is_same("run.replay", "other"));
    char *real = tw_file_real_path(SCRIPTS "/../run.replay");
    assert_memory_equal(real + 1, ":\\", 2);
    assert_true(tw_file_is_same(real, "run.replay") && !strstr(real, ".."));
    tw_free(real);
}

static void a_reserved_name_is_a_device(void **state) {
    tw_blob file;
    tw_failure failure;
    assert_int_equal(tw_file_kind_of("NUL"), TW_FILE_DEVICE);
    assert_true(tw_file_write("nul", "gone", 4, NULL));
    assert_false(tw_file_read("con", &file, &failure)); // It would wait for the keyboard.
    assert_contains(failure.text, "it is a device");
    assert_int_equal(tw_file_kind_of("what?"), TW_FILE_MISSING);
}

/// Lets go once the writer has made its draft, and so is about to be refused.
static DWORD WINAPI scan_for_a_moment(void *file) {
    for (int ms = 0; ms < 60000 && !tw_file_exists("draft"); ms++)
        Sleep(1);
    Sleep(100);
    return (DWORD)CloseHandle(file);
}

static HANDLE hold(const char *path) {
    return CreateFileW(wide_of(path), GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
}

static void a_file_that_another_program_holds_for_a_moment_is_replaced(void **state) {
    write_text("save", "old");
    HANDLE scanner = CreateThread(NULL, 0, scan_for_a_moment, hold("save"), 0, NULL);
    assert_true(tw_file_write_through_draft("save", "draft", "new", 3, NULL));
    assert_string_equal(text_of("save"), "new");
    WaitForSingleObject(scanner, INFINITE);
    CloseHandle(scanner);
}

static void a_file_that_is_held_for_good_stays_whole(void **state) {
    write_text("save", "old");
    HANDLE held = hold("save");
    tw_failure failure;
    assert_false(tw_file_write_through_draft("save", "draft", "new", 3, &failure));
    CloseHandle(held);
    assert_contains(failure.text, "cannot write save: ");
    assert_string_equal(text_of("save"), "old");
    assert_false(tw_file_exists("draft"));
}

static void a_file_that_we_read_can_be_removed(void **state) {
    write_text("music", "notes");
    FILE *file = tw_file_open("music", NULL);
    assert_true(tw_file_remove("music"));
    assert_int_equal(fgetc(file), 'n');
    assert_int_equal(fclose(file), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_past_the_limit_takes_the_long_form),
        HOME_TEST(saves_work_in_a_folder_past_the_limit),
        cmocka_unit_test(either_slash_and_a_drive_end_a_folder),
        HOME_TEST(two_spellings_of_one_file_are_the_same),
        HOME_TEST(a_reserved_name_is_a_device),
        HOME_TEST(a_file_that_another_program_holds_for_a_moment_is_replaced),
        HOME_TEST(a_file_that_is_held_for_good_stays_whole),
        HOME_TEST(a_file_that_we_read_can_be_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
