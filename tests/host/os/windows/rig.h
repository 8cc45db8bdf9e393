// Starts the subject with Windows' own calls, in a scratch folder whose name is not ASCII.
#pragma once

#include "host/formats/scratch.h"
#include "host/os/files/files.h"
#include "host/os/files/wide.h"
#include "host/os/folders.h"

/// No one code page has all of these, and the last takes two units of UTF-16.
#define SCRIPTS "Zoë Жук 太郎 مها 🙂"

/// Fails the test if `condition` is not soon true.
#define await(condition)                                                          \
    for (ULONGLONG deadline = GetTickCount64() + 120000; !(condition); Sleep(10)) \
    assert_true(GetTickCount64() < deadline && #condition)

static PROCESS_INFORMATION child;

static inline const wchar_t *wide_of(const char *text) {
    static wchar_t wide[2][TW_MAX_WIDE_PATH];
    static int turn;
    assert_true(MultiByteToWideChar(CP_UTF8, 0, text, -1, wide[turn ^= 1], TW_MAX_WIDE_PATH));
    return wide[turn];
}

/// A file's text, or "" if it is missing. It lasts until the next call.
static inline const char *text_of(const char *path) {
    static tw_buffer text;
    text.size = 0;
    return tw_file_read_stream(path, SIZE_MAX, &text, NULL) ? (const char *)text.bytes : "";
}

/// A handle that a child can inherit.
static inline HANDLE output_to(const char *path) {
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    return CreateFileW(wide_of(path), GENERIC_WRITE, FILE_SHARE_READ, &inherited, CREATE_ALWAYS, 0,
                       NULL);
}

static inline void start_with(const char *program, const char *flags, STARTUPINFOW *streams) {
    char line[TW_MAX_WIDE_PATH];
    (void)snprintf(line, sizeof line, "\"%s\" %s", program, flags);
    streams->cb = sizeof *streams;
    assert_true(CreateProcessW(wide_of(program), (wchar_t *)wide_of(line), NULL, NULL,
                               streams->dwFlags != 0, 0, NULL, NULL, streams, &child));
    CloseHandle(child.hThread);
}

/// Its output goes to out.txt and err.txt.
static inline void start(const char *program, const char *flags) {
    STARTUPINFOW streams = {.dwFlags = STARTF_USESTDHANDLES,
                            .hStdOutput = output_to("out.txt"),
                            .hStdError = output_to("err.txt")};
    start_with(program, flags, &streams);
    CloseHandle(streams.hStdOutput);
    CloseHandle(streams.hStdError);
}

/// Waits for its exit code.
static inline DWORD finish(void) {
    DWORD code = 0;
    await(WaitForSingleObject(child.hProcess, 0) == WAIT_OBJECT_0);
    GetExitCodeProcess(child.hProcess, &code);
    CloseHandle(child.hProcess);
    child.hProcess = NULL;
    return code;
}

static inline DWORD run(const char *program, const char *flags) {
    start(program, flags);
    return finish();
}

/// The user's folder is SCRIPTS, in the scratch folder.
static inline int enter_home(void **state) {
    wchar_t home[TW_MAX_WIDE_PATH];
    return enter_scratch(state) || !tw_folder_make(SCRIPTS) ||
           !GetFullPathNameW(wide_of(SCRIPTS), TW_COUNT(home), home, NULL) ||
           !SetEnvironmentVariableW(L"APPDATA", home) || !SetEnvironmentVariableW(L"TMP", home);
}

static inline int leave_home(void **state) {
    if (child.hProcess) {
        TerminateProcess(child.hProcess, 1);
        finish();
    }
    (void)leave_scratch(state); // Wine may still hold the files of a process that has just crashed.
    return 0;
}

#define HOME_TEST(name) cmocka_unit_test_setup_teardown(name, enter_home, leave_home)
