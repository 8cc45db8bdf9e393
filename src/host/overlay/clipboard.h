// The system's clipboard, as far as a browser allows one: it is written soon after a click or a
// key, and its text arrives some time after it is asked for. Any thread may call these, in a run
// that has a window. clipboard.c is the desktop's, and web/clipboard.c the browser's.
#pragma once

#include <tickwork/input.h>

/// `text` is copied. A browser that refuses is asked once more, at the next click or key.
void tw_clipboard_set(const char *text);

/// Whether the latest text is known not to have reached the clipboard.
bool tw_clipboard_was_refused(void);

/// Asks for the clipboard's text. A browser may first ask the player.
void tw_clipboard_ask(void);

/// Whether text has arrived since the last call. It is cut to fit, and is "" if the clipboard had
/// none to give.
bool tw_clipboard_take(char *text, size_t size);

/// Whether this key pastes when Ctrl or Command is down. Never in a browser, where the text arrives
/// unasked. On the main thread only.
bool tw_clipboard_is_paste_key(tw_control key);
