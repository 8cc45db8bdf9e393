// A game for Windows opens no console, so it joins that of the terminal which started it, if any.
// And `main` gets its arguments in the user's code page, so they are read again as UTF-16.
#include "host/os/terminal.h"

#ifdef _WIN32

#include "base/memory.h"
#include "base/print.h"
#include "host/os/files/wide.h"
#include "sim/assets/assets.h"
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tickwork/base/macros.h>

// A function for `atexit` can reach only globals, and a console is for the whole process anyway.
static UINT previous_code_page;

static void restore_code_page(void) {
    (void)fflush(stdout);
    SetConsoleOutputCP(previous_code_page);
}

static bool leads_somewhere(FILE *stream) {
    HANDLE given = _fileno(stream) >= 0 ? (HANDLE)_get_osfhandle(_fileno(stream)) : NULL;
    return given && GetFileType(given) != FILE_TYPE_UNKNOWN;
}

static void connect_stream(FILE *stream, int descriptor, DWORD standard, bool has_console) {
    if (!leads_somewhere(stream)) {
        if (!freopen(has_console ? "CONOUT$" : "NUL", "w+", stream))
            return;
        // A crash's message goes by the descriptor, and libraries and children go by the handle.
        if (_fileno(stream) != descriptor)
            (void)_dup2(_fileno(stream), descriptor);
        SetStdHandle(standard, (HANDLE)_get_osfhandle(descriptor));
    }
    // As text, a pipe would get carriage returns, and a console the locale's reading of each byte.
    (void)_setmode(_fileno(stream), _O_BINARY);
    (void)_setmode(descriptor, _O_BINARY);
}

// A game may print before it calls `tw_run`.
TW_BEFORE_MAIN_(connect_streams) {
    // This fails if the program has a console already, or if its parent has none. Either way, the
    // code page then tells whether there is one: it is 0 with no console.
    AttachConsole(ATTACH_PARENT_PROCESS);
    previous_code_page = GetConsoleOutputCP();
    bool has_console = previous_code_page != 0;
    connect_stream(stdout, 1, STD_OUTPUT_HANDLE, has_console);
    connect_stream(stderr, 2, STD_ERROR_HANDLE, has_console);
    // Windows would buffer it for a pipe or a file, and a crash would lose the log's last lines.
    (void)setvbuf(stderr, NULL, _IONBF, 0);
    if (_isatty(_fileno(stdout))) // It has no buffering by lines.
        (void)setvbuf(stdout, NULL, _IONBF, 0);
    if (has_console && previous_code_page != CP_UTF8 && SetConsoleOutputCP(CP_UTF8))
        (void)atexit(restore_code_page);
}

#ifdef __MINGW32__
static void fail_assertion(const char *condition, const char *file, unsigned line) {
    tw_print_error("%s:%u: assertion failed: %s\n", file, line, condition);
    abort();
}

// What `assert` calls. The C library's own may write UTF-16 to a stream that is binary.
// NOLINTNEXTLINE(*-reserved-identifier,cert-dcl*)
void (*__imp__assert)(const char *, const char *, unsigned) = fail_assertion;
#endif

/// Where the system gave `word`, or -1. Words that lost their letters may look alike, so it tries
/// the likeliest place first.
static int place_of(const char *word, int likeliest) {
    for (int i = 0; __argv && i < __argc; i++)
        if (strcmp(word, __argv[(likeliest + i) % __argc]) == 0)
            return (likeliest + i) % __argc;
    return -1;
}

char *tw_argument_in_utf8(char *const *argv, int index) {
    int count = 0, place = place_of(argv[index], index);
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &count);
    bool is_given = words && place >= 0 && count == __argc;
    char *word = is_given ? tw_narrow(words[place]) : tw_copy_string(argv[index]);
    LocalFree(words);
    if (index == 0)
        word[strlen(word) - tw_name_extension_in(word, ".exe")] = 0;
    return word;
}

#endif
