// Between our UTF-8 and the UTF-16 of Windows' wide functions; its narrow ones would read UTF-8 in
// the user's code page. Include it only on Windows. It brings <windows.h>.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <stdbool.h>
#include <wchar.h>
#include <windows.h>

enum {
    TW_MAX_WIDE_PATH = 4096 ///< As much as Linux takes.
};

typedef struct tw_wide_path {
    wchar_t text[TW_MAX_WIDE_PATH];
    bool is_too_long; ///< Then the text is empty, which no function accepts.
} tw_wide_path;

/// Fills `wide`, and returns its text. A path past Windows' limit of 260 is put in the form that
/// has none, `\\?\C:\...`. It allocates nothing, so a crash's handler may call it.
const wchar_t *tw_widen(tw_wide_path *wide, const char *path);

/// For `tw_free`. A lone surrogate becomes U+FFFD.
char *tw_narrow(const wchar_t *text);
