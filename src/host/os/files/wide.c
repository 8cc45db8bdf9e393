// Paths and text for Windows' wide functions, and back.
#include "base/memory.h"

#ifdef _WIN32

#include "host/os/files/wide.h"

enum {
    /// A folder's path must leave room for a name of twelve characters.
    MAX_PLAIN_PATH = MAX_PATH - 13,
    PREFIX_ROOM = 8,
};

const wchar_t *tw_widen(tw_wide_path *wide, const char *path) {
    wchar_t full[TW_MAX_WIDE_PATH - PREFIX_ROOM];
    bool is_wide = MultiByteToWideChar(CP_UTF8, 0, path, -1, wide->text, TW_MAX_WIDE_PATH) > 0;
    // The long form takes no "/", "." or "..", and a short path may be relative to a long one.
    DWORD length = is_wide ? GetFullPathNameW(wide->text, TW_COUNT(full), full, NULL) : 0;
    wide->is_too_long = !is_wide || length >= TW_COUNT(full);
    if (wide->is_too_long) {
        wide->text[0] = 0;
    } else if (length > MAX_PLAIN_PATH || (length > 0 && wcslen(wide->text) > MAX_PLAIN_PATH)) {
        bool has_two_slashes = full[0] == L'\\' && full[1] == L'\\';
        bool has_prefix = has_two_slashes && (full[2] == L'?' || full[2] == L'.');
        bool is_on_server = has_two_slashes && !has_prefix;
        const wchar_t *prefix = has_prefix ? L"" : is_on_server ? L"\\\\?\\UNC" : L"\\\\?\\";
        wmemcpy(wide->text, prefix, wcslen(prefix));
        wmemcpy(wide->text + wcslen(prefix), full + is_on_server, length + 1 - is_on_server);
    }
    return wide->text;
}

char *tw_narrow(const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = TW_NEW_ARRAY(char, (size_t)size + 1);
    narrow[WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL)] = 0;
    return narrow;
}

#endif
