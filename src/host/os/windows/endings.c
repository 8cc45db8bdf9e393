// Windows ends a program with no signal when its console is closed, or the user logs off or shuts
// down. It tells the program first, and waits for the answer; so the answer waits for the run's
// end.
#include "host/os/this_process.h"

#ifdef _WIN32

#include "host/os/files/wide.h"
#include "host/os/windows/shared.h"
#include <stdatomic.h>

enum {
    /// Windows itself loses patience sooner, and ends the process or asks the user.
    MAX_FINISH_MS = 30000,
    EXIT_MS = 1000, ///< For the rest of `main`, and for `atexit` functions.
    POLL_MS = 10,
};

// A handler can reach only globals, and an ending is of the whole process anyway.
static void (*_Atomic ask)(void); ///< NULL while no run is under way.

/// False if there was no run to end.
static bool ask_to_quit(void) {
    void (*function)(void) = atomic_load(&ask);
    if (function)
        function();
    return function != NULL;
}

/// The process usually exits while this waits.
static bool end_run(void) {
    if (!ask_to_quit())
        return false;
    for (int ms = 0; atomic_load(&ask) && ms < MAX_FINISH_MS; ms += POLL_MS)
        Sleep(POLL_MS);
    Sleep(EXIT_MS);
    return true;
}

/// Ctrl+C and Ctrl+Break are left to the C library, which makes signals of them.
static BOOL WINAPI on_console_event(DWORD event) {
    return event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT && end_run();
}

void tw_endings_catch(void (*quit)(void)) {
    // It is never removed, which would wait for a handler that is itself waiting.
    static atomic_flag is_set = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&is_set))
        SetConsoleCtrlHandler(on_console_event, TRUE);
    atomic_store(&ask, quit);
}

void tw_endings_release(void) {
    atomic_store(&ask, NULL);
}

static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM is_ending, LPARAM detail) {
    if (message == WM_ENDSESSION && is_ending)
        end_run();
    else if (message == WM_CLOSE) // As `taskkill` sends to one of a program's windows.
        ask_to_quit();
    else
        return DefWindowProcW(window, message, is_ending, detail);
    return 0;
}

/// A window that is never shown. The game's own will not do: its thread cannot both wait in the
/// message and finish the run.
static DWORD WINAPI watch_session(void *unused) {
    (void)unused;
    WNDCLASSW kind = {.lpfnWndProc = on_message,
                      .hInstance = GetModuleHandleW(NULL),
                      .lpszClassName = L"tickwork session"};
    RegisterClassW(&kind);
    CreateWindowExW(WS_EX_TOOLWINDOW, kind.lpszClassName, L"", WS_POPUP, 0, 0, 0, 0, NULL, NULL,
                    kind.hInstance, NULL);
    for (MSG message; GetMessageW(&message, NULL, 0, 0) > 0;)
        DispatchMessageW(&message);
    return 0;
}

void tw_signals_catch_logoff(void) {
    static HANDLE thread; // It lasts as long as the process.
    if (!thread)
        thread = CreateThread(NULL, 0, watch_session, NULL, 0, NULL);
}

#endif
