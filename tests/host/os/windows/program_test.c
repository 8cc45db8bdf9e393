// A game as a program for Windows: its file, its arguments, its output and its crashes.
#include "host/os/windows/rig.h"

static void assert_version_text(void *block, const char *key, const char *expected) {
    char path[128];
    (void)snprintf(path, sizeof path, "\\StringFileInfo\\040904b0\\%s", key);
    void *value;
    assert_true(VerQueryValueW(block, wide_of(path), &value, &(UINT){0}));
    char *text = tw_narrow(value);
    assert_string_equal(text, expected);
    tw_free(text);
}

static void the_file_has_the_projects_name_and_version(void **state) {
    static uint32_t block[4096];
    void *numbers;
    assert_true(GetFileVersionInfoW(wide_of(SUBJECT), 0, sizeof block, block));
    assert_true(VerQueryValueW(block, L"\\", &numbers, &(UINT){0}));
    assert_int_equal(((VS_FIXEDFILEINFO *)numbers)->dwFileVersionMS, 1 << 16 | 20);
    assert_int_equal(((VS_FIXEDFILEINFO *)numbers)->dwFileVersionLS, 3 << 16);
    assert_version_text(block, "FileDescription", "subject");
    assert_version_text(block, "ProductVersion", "1.20.3");
    assert_version_text(block, "ProductName", "Игра \"ゲーム\" \\t ?\?/ */");
}

static void the_file_has_the_games_icon(void **state) {
    HMODULE file = LoadLibraryExW(wide_of(SUBJECT), NULL, LOAD_LIBRARY_AS_DATAFILE);
    HICON icon = LoadImageW(file, MAKEINTRESOURCEW(1), IMAGE_ICON, 0, 0, 0);
    ICONINFO parts;
    BITMAP picture;
    assert_true(icon && GetIconInfo(icon, &parts));
    assert_true(GetObjectW(parts.hbmColor, sizeof picture, &picture));
    assert_int_equal(picture.bmWidth, 24); // As hero.png is.
}

static void names_and_arguments_may_be_in_any_script(void **state) {
    const char *const programs[] = {SUBJECT, BARE_SUBJECT};
    for (int i = 0; i < TW_COUNT(programs); i++) {
        assert_true(CopyFileW(wide_of(programs[i]), wide_of(SCRIPTS "/игра.exe"), FALSE));
        assert_int_equal(run(SCRIPTS "\\игра.exe",
                             "--headless --steps 5 --record \"" SCRIPTS "\\一.replay\" "
                             "--dump \"" SCRIPTS "\\二.json\" -- \"" SCRIPTS " \\\"\""),
                         0);
        assert_string_equal(text_of("out.txt"), "run 1, given <" SCRIPTS " \">\n");
        assert_contains(text_of(SCRIPTS "/二.json"), "\"runs\": 1");
        assert_int_equal(run(SCRIPTS "\\игра.exe", "--headless --replay \"" SCRIPTS "/一.replay\""),
                         0);
        assert_true(tw_file_remove(SCRIPTS "/一.replay") && tw_file_remove(SCRIPTS "/二.json"));

        assert_int_equal(run(SCRIPTS "\\игра.exe", "--headless --steps 5 --dump 無\\a.json"), 2);
        assert_string_equal(text_of("err.txt"),
                            "игра: --dump: cannot write 無\\a.json: there is no such folder\n");
    }
}

static void the_games_own_narrow_calls_are_utf8_from_the_start_of_main(void **state) {
    SetEnvironmentVariableW(L"GREETING", wide_of(SCRIPTS));
    DWORD code = run(SUBJECT, "--help");
    SetEnvironmentVariableW(L"GREETING", NULL);
    assert_int_equal(code, 0);
    assert_contains(text_of("out.txt"), SCRIPTS "\nUsage: subject [flags]");
}

static void output_reaches_the_console_of_a_terminal(void **state) {
    FreeConsole();
    // The console's process outlives this test by a moment, and so must not be in its folder.
    wchar_t scratch_folder[TW_MAX_WIDE_PATH];
    assert_true(GetCurrentDirectoryW(TW_COUNT(scratch_folder), scratch_folder) &&
                SetCurrentDirectoryW(L".."));
    assert_true(AllocConsole());
    assert_true(SetCurrentDirectoryW(scratch_folder));
    UINT code_page = GetConsoleOutputCP();
    start_with(SUBJECT, "--headless --steps 1 -- Жук", &(STARTUPINFOW){0});
    assert_int_equal(finish(), 0);
    assert_int_equal(GetConsoleOutputCP(), code_page);
    start_with(SUBJECT, "--headless --steps 50 -- null", &(STARTUPINFOW){0});
    finish();
    start_with(SUBJECT, "--headless --dump Жук/a.json", &(STARTUPINFOW){0});
    finish();

    static wchar_t screen[1000];
    HANDLE console = CreateFileW(L"CONOUT$", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL,
                                 OPEN_EXISTING, 0, NULL);
    assert_true(ReadConsoleOutputCharacterW(console, screen, TW_COUNT(screen) - 1, (COORD){0, 0},
                                            &(DWORD){0}));
    CloseHandle(console);
    FreeConsole();
    char *text = tw_narrow(screen);
    assert_contains(text, "run 1, given <Жук>");
    assert_contains(text, "cannot write Жук/a.json");
    assert_contains(text, "subject: crashed with SIGSEGV in step 30");
    tw_free(text);
}

static void closing_the_console_makes_the_closing_save(void **state) {
    run(SUBJECT, "--headless --steps 9999999999 --saves saves -- console");
    assert_true(tw_file_exists("saves/slot-closing.save"));
}

static const struct {
    const char *fault, *signal;
    DWORD exception;
} crashes[] = {
    {"null", "SIGSEGV", EXCEPTION_ACCESS_VIOLATION},
    {"overflow", "SIGSEGV", EXCEPTION_STACK_OVERFLOW},
    {"divide", "SIGFPE", EXCEPTION_INT_DIVIDE_BY_ZERO},
    {"trap", "SIGILL", EXCEPTION_ILLEGAL_INSTRUCTION},
    {"abort", "SIGABRT", 0xC0000409},
    {"assert", "SIGABRT", 0xC0000409},
};

/// The replay that the last run named, as flags that play it.
static const char *flags_to_see_it_again(void) {
    static char flags[1024];
    const char *message = text_of("err.txt");
    assert_contains(message, "--replay ");
    const char *path = strstr(message, "--replay ") + strlen("--replay ");
    (void)snprintf(flags, sizeof flags, "--headless --replay \"%.*s\"", (int)strcspn(path, "\n"),
                   path);
    return flags;
}

static void crash_in_each_way(const char *place) {
    for (int i = 0; i < TW_COUNT(crashes); i++) {
        char flags[256], message[128];
        (void)snprintf(flags, sizeof flags, "--headless --steps 50 --artifacts \"%s\" -- %s %s",
                       SCRIPTS, place, crashes[i].fault);
        (void)snprintf(message, sizeof message, "subject: crashed with %s %s", crashes[i].signal,
                       *place ? "" : "in step 30, in \"obey\"");
        DWORD code = run(SUBJECT, flags);
        assert_contains(text_of("err.txt"), message);
        assert_int_equal(code, crashes[i].exception);
        assert_int_equal(strstr(text_of("err.txt"), "It used a NULL pointer") != NULL, i == 0);
        assert_int_equal(run(SUBJECT, flags_to_see_it_again()), crashes[i].exception);
    }
}

static void a_crash_leaves_a_replay_that_repeats_it(void **state) {
    crash_in_each_way("");
}

static void so_does_a_crash_on_a_thread_of_the_games_own(void **state) {
    crash_in_each_way("thread");
}

static void a_thread_may_have_a_stack_of_any_size(void **state) {
    assert_int_equal(run(SUBJECT, "--headless --steps 50 -- stacks"), 0);
}

static void a_walks_crash_goes_to_the_users_temporary_folder(void **state) {
    write_text("wait.walk", "wait 50\r\n");
    run(BARE_SUBJECT, "--headless --walk wait.walk -- null");
    assert_contains(text_of("err.txt"), "\\" SCRIPTS "/bare_subject-crash-");
    assert_int_equal(run(BARE_SUBJECT, flags_to_see_it_again()), EXCEPTION_ACCESS_VIOLATION);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_file_has_the_projects_name_and_version),
        cmocka_unit_test(the_file_has_the_games_icon),
        HOME_TEST(names_and_arguments_may_be_in_any_script),
        HOME_TEST(the_games_own_narrow_calls_are_utf8_from_the_start_of_main),
        HOME_TEST(closing_the_console_makes_the_closing_save),
        HOME_TEST(a_crash_leaves_a_replay_that_repeats_it),
        HOME_TEST(so_does_a_crash_on_a_thread_of_the_games_own),
        HOME_TEST(a_thread_may_have_a_stack_of_any_size),
        HOME_TEST(a_walks_crash_goes_to_the_users_temporary_folder),
        HOME_TEST(output_reaches_the_console_of_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
