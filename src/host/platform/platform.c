// The desktop's platform, which is SDL. The window and the speaker start the parts that they need.
#include "host/platform/platform.h"

#include <SDL3/SDL_init.h>

tw_platform tw_platform_begin(void) {
    return (tw_platform){.was_running = SDL_WasInit(0) != 0};
}

void tw_platform_end(tw_platform platform) {
    if (!platform.was_running)
        SDL_Quit();
}

bool tw_is_main_thread(void) {
    return SDL_IsMainThread();
}

void tw_platform_note_crash(const char *where, const char *replay_path) {
    // It has been printed, and no dialog is safe in a signal handler.
    (void)where;
    (void)replay_path;
}
