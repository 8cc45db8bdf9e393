// A crash's message box, which a second copy of the program shows in place of running `main`. The
// first can then end at once. If it waited, its other threads would play and save on, its window
// might cover the box, and the box would need the heap that may be what broke.
#include "host/os/crash_dialog.h"

#ifdef _WIN32

#include "base/memory.h"
#include "host/os/files/wide.h"
#include <stdatomic.h>
#include <tickwork/base/macros.h>

/// The second copy's command line is this, the title, a line break and the text.
#define MARK L"tickwork-crash-dialog "

enum {
    MAX_TITLE = 128,
    MAX_STARTING_MS = 20000,
};

// A handler can reach only globals, and a crash is of the whole process anyway.
static struct {
    atomic_bool is_prepared;
    wchar_t program[TW_MAX_WIDE_PATH];
    wchar_t line[2 * TW_MAX_WIDE_PATH];
    tw_wide_path replay;
} dialog;

TW_BEFORE_MAIN_(show_in_place_of_the_game) {
    wchar_t *line = GetCommandLineW();
    wchar_t *gap = wcsncmp(line, MARK, wcslen(MARK)) == 0 ? wcschr(line, L'\n') : NULL;
    if (!gap)
        return;
    *gap = 0;
    MessageBoxW(NULL, gap + 1, line + wcslen(MARK), MB_ICONERROR | MB_SETFOREGROUND | MB_TOPMOST);
    ExitProcess(0);
}

/// Leaves out a text that does not fit.
static void append(const char *text) {
    int used = (int)wcslen(dialog.line);
    if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, dialog.line + used,
                             TW_COUNT(dialog.line) - used))
        dialog.line[used] = 0;
}

/// In full, as a player does not know the working folder.
static void append_path(const char *path) {
    size_t used = wcslen(dialog.line);
    DWORD room = (DWORD)(TW_COUNT(dialog.line) - used);
    DWORD length = GetFullPathNameW(tw_widen(&dialog.replay, path), room, dialog.line + used, NULL);
    if (length == 0 || length >= room) {
        dialog.line[used] = 0;
        append(path);
    }
}

static DWORD WINAPI start_second_copy(void *unused) {
    (void)unused;
    STARTUPINFOW startup = {.cb = sizeof startup};
    return (DWORD)CreateProcessW(dialog.program, dialog.line, NULL, NULL, FALSE, 0, NULL, NULL,
                                 &startup, &(PROCESS_INFORMATION){0});
}

/// On a thread of its own, as this one may have little stack left, or hold a lock that it needs.
static void show(void) {
    SetErrorMode(GetErrorMode() | SEM_NOGPFAULTERRORBOX); // The system's box would cover ours.
    HANDLE thread = CreateThread(NULL, 0, start_second_copy, NULL, 0, NULL);
    if (thread)
        WaitForSingleObject(thread, MAX_STARTING_MS);
    else
        start_second_copy(NULL);
}

void tw_crash_dialog_show(const char *cause, const char *replay_path) {
    if (!atomic_exchange(&dialog.is_prepared, false))
        return;
    append("The game crashed with ");
    append(cause);
    append(".");
    if (replay_path) {
        append("\n\nFor the game's maker, its replay is\n");
        append_path(replay_path);
    }
    show();
}

static void show_lack_of_memory(void) {
    if (!atomic_exchange(&dialog.is_prepared, false))
        return;
    append("The game ran out of memory.");
    show();
}

void tw_crash_dialog_prepare(const char *title) {
    atomic_store(&dialog.is_prepared, false);
    if (!title || !GetModuleFileNameW(NULL, dialog.program, TW_COUNT(dialog.program)))
        return;
    wmemcpy(dialog.line, MARK, TW_COUNT(MARK));
    append(title);
    dialog.line[wcslen(MARK) + MAX_TITLE] = 0;
    dialog.line[wcscspn(dialog.line, L"\n")] = 0;
    append("\n");
    tw_out_of_memory_hook = show_lack_of_memory;
    atomic_store(&dialog.is_prepared, true);
}

#endif
