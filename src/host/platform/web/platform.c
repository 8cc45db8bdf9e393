// The browser's platform, which has one thread and nothing to start. The page shows failures.
#include "host/platform/platform.h"

#include "host/platform/web/browser.h"

tw_platform tw_platform_begin(void) {
    return (tw_platform){0};
}

void tw_platform_end(tw_platform platform) {
    (void)platform;
}

bool tw_is_main_thread(void) {
    return true;
}

void tw_platform_note_crash(const char *where, const char *replay_path) {
    tw_js_note_crash(where, replay_path);
}
