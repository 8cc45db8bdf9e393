// What the overlay's C calls in the page. These are in library.js.
#pragma once

#include <stdbool.h>
#include <stddef.h>

double tw_js_density(void);
void tw_js_set_overlay_open(bool is_open);

// As in clipboard.h.
void tw_js_clipboard_set(const char *text);
bool tw_js_clipboard_was_refused(void);
void tw_js_clipboard_ask(void);
bool tw_js_clipboard_take(char *text, size_t size);
