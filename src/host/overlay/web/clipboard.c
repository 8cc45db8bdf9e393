// The browser's clipboard; see clipboard.js.
#include "host/overlay/clipboard.h"

#include "host/overlay/web/page.h"

void tw_clipboard_set(const char *text) {
    tw_js_clipboard_set(text);
}

bool tw_clipboard_was_refused(void) {
    return tw_js_clipboard_was_refused();
}

void tw_clipboard_ask(void) {
    tw_js_clipboard_ask();
}

bool tw_clipboard_take(char *text, size_t size) {
    return tw_js_clipboard_take(text, size);
}

bool tw_clipboard_is_paste_key(tw_control key) {
    (void)key;
    return false;
}
