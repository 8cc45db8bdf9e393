// A game in a window, to which the test sends what Windows would.
#include "host/os/windows/rig.h"

typedef struct windows {
    HWND all[16], shown;
    int count;
} windows;

static BOOL CALLBACK note_window(HWND window, LPARAM list) {
    windows *found = (windows *)list;
    DWORD process;
    GetWindowThreadProcessId(window, &process);
    if (process == child.dwProcessId && found->count < TW_COUNT(found->all)) {
        found->all[found->count++] = window;
        found->shown = IsWindowVisible(window) ? window : found->shown;
    }
    return TRUE;
}

static windows windows_of_game(void) {
    windows found = {0};
    EnumWindows(note_window, (LPARAM)&found);
    return found;
}

static int steps_so_far(void) {
    int count = 0;
    for (const char *at = text_of("out.txt"); (at = strstr(at, "step ")); at++)
        count++;
    return count;
}

static HWND open_game(const char *program, const char *flags) {
    start(program, flags);
    await(windows_of_game().shown && steps_so_far() > 0);
    return windows_of_game().shown;
}

static void close_game(HWND window) {
    PostMessageW(window, WM_CLOSE, 0, 0);
    DWORD code = finish();
    if (code != 0)
        fail_msg("it ended with 0x%lx: %s", code, text_of("err.txt"));
}

static void the_default_window_has_an_icon_and_is_all_on_the_screen(void **state) {
    HWND window = open_game(SUBJECT, "--fps 10 -- talk");
    RECT frame, room, both;
    assert_true(GetWindowRect(window, &frame) &&
                SystemParametersInfoW(SPI_GETWORKAREA, 0, &room, 0));
    assert_true(IntersectRect(&both, &frame, &room) && EqualRect(&both, &frame));
    assert_contains(text_of("out.txt"), "it has an icon");
    close_game(window);
}

static void saves_are_kept_for_a_user_of_any_name(void **state) {
    close_game(open_game(BARE_SUBJECT, "--size 160x90 -- talk"));
    assert_true(tw_file_exists(SCRIPTS "/bare_subject/slot-closing.save"));
    close_game(open_game(BARE_SUBJECT, "--size 160x90 --renderer gl -- talk"));
    assert_contains(text_of("out.txt"), "run 2,");
}

static bool is_dragged(HWND window) {
    GUITHREADINFO thread = {.cbSize = sizeof thread};
    return GetGUIThreadInfo(GetWindowThreadProcessId(window, NULL), &thread) &&
           (thread.flags & GUI_INMOVESIZE);
}

static void drag(HWND window) {
    PostMessageW(window, WM_SYSCOMMAND, SC_MOVE | HTCAPTION, 0);
    await(is_dragged(window));
}

static void the_game_goes_on_while_its_window_is_dragged(void **state) {
    HWND window = open_game(SUBJECT, "--size 160x90 -- talk");
    drag(window);
    int before = steps_so_far();
    await(steps_so_far() > before + 40); // More than one late frame would run.
    assert_true(is_dragged(window));
    PostMessageW(window, WM_KEYDOWN, VK_RETURN, 0);
    await(!is_dragged(window));
    close_game(window);
}

static bool has_session_window(void) {
    windows found = windows_of_game();
    for (int i = 0; i < found.count; i++) {
        wchar_t kind[32];
        if (GetClassNameW(found.all[i], kind, TW_COUNT(kind)) && !wcscmp(kind, L"tickwork session"))
            return true;
    }
    return false;
}

static void logging_off_makes_the_closing_save(void **state) {
    open_game(SUBJECT, "--size 160x90 -- talk");
    await(has_session_window());
    windows found = windows_of_game();
    for (int i = 0; i < found.count; i++)
        assert_true(SendMessageW(found.all[i], WM_QUERYENDSESSION, 0, (LPARAM)ENDSESSION_LOGOFF));
    // Another program has called it off.
    for (int i = 0; i < found.count; i++)
        SendMessageW(found.all[i], WM_ENDSESSION, FALSE, (LPARAM)ENDSESSION_LOGOFF);
    int before = steps_so_far();
    await(steps_so_far() > before + 20);

    for (int i = 0; i < found.count; i++)
        SendMessageW(found.all[i], WM_ENDSESSION, TRUE, (LPARAM)ENDSESSION_LOGOFF);
    TerminateProcess(child.hProcess, 99);
    finish();
    assert_true(tw_file_exists(SCRIPTS "/subject/slot-closing.save"));
}

static HWND message_box(void) {
    HWND box = FindWindowW(L"#32770", L"subject");
    return IsWindowVisible(box) ? box : NULL;
}

/// Closes the box that the game left, and gives its text, which lasts until the next call.
static const char *dismiss_message(void) {
    static char text[TW_MAX_WIDE_PATH];
    wchar_t wide[1024] = L"";
    await(message_box());
    HWND box = message_box();
    SendDlgItemMessageW(box, 0xffff, WM_GETTEXT, TW_COUNT(wide), (LPARAM)wide);
    DWORD id;
    GetWindowThreadProcessId(box, &id);
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, id);
    PostMessageW(box, WM_CLOSE, 0, 0);
    await(WaitForSingleObject(process, 0) == WAIT_OBJECT_0);
    CloseHandle(process);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, sizeof text, NULL, NULL);
    return text;
}

static void a_shipped_game_tells_a_player_of_a_crash_but_not_a_script(void **state) {
    // A box from either of these would be taken for one of those below.
    assert_int_equal(run(SHIPPED_SUBJECT, "--headless -- divide"), EXCEPTION_INT_DIVIDE_BY_ZERO);
    assert_int_equal(run(SHIPPED_SUBJECT, "--size 160x90 --steps 50 -- memory"), 2);

    assert_int_equal(run(SHIPPED_SUBJECT, "--size 160x90 -- overflow"), EXCEPTION_STACK_OVERFLOW);
    const char *text = dismiss_message();
    assert_contains(text, "The game crashed with SIGSEGV in step 30");
    const char *replay = strrchr(text, '\n') + 1;
    assert_contains(replay, ":\\");
    assert_true(tw_file_exists(replay));

    run(SHIPPED_SUBJECT, "--size 160x90 -- thread abort");
    assert_contains(dismiss_message(), "The game crashed with SIGABRT");
    assert_int_equal(run(SHIPPED_SUBJECT, "--size 160x90 -- memory"), 2);
    assert_string_equal(dismiss_message(), "The game ran out of memory.");
    assert_null(message_box());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOME_TEST(the_default_window_has_an_icon_and_is_all_on_the_screen),
        HOME_TEST(saves_are_kept_for_a_user_of_any_name),
        HOME_TEST(the_game_goes_on_while_its_window_is_dragged),
        HOME_TEST(logging_off_makes_the_closing_save),
        HOME_TEST(a_shipped_game_tells_a_player_of_a_crash_but_not_a_script),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
