// The desktop's clipboard. SDL's is for the main thread, so text passes to and from that thread
// through two slots, each of which holds the latest.
#include "host/overlay/clipboard.h"

#include <SDL3/SDL_atomic.h>
#include <SDL3/SDL_clipboard.h>
#include <SDL3/SDL_init.h>
#include <SDL3/SDL_keyboard.h>

static void *outgoing, *incoming; // Strings from SDL's allocator, or NULL.
static SDL_AtomicInt is_refused;

static void SDLCALL write_clipboard(void *user) {
    (void)user;
    char *text = SDL_SetAtomicPointer(&outgoing, NULL);
    if (text)
        SDL_SetAtomicInt(&is_refused, !SDL_SetClipboardText(text));
    SDL_free(text);
}

static void SDLCALL read_clipboard(void *user) {
    (void)user;
    SDL_free(SDL_SetAtomicPointer(&incoming, SDL_GetClipboardText()));
}

void tw_clipboard_set(const char *text) {
    char *copy = SDL_strdup(text);
    SDL_SetAtomicInt(&is_refused, !copy);
    SDL_free(SDL_SetAtomicPointer(&outgoing, copy));
    if (!SDL_RunOnMainThread(write_clipboard, NULL, false))
        SDL_SetAtomicInt(&is_refused, true);
}

bool tw_clipboard_was_refused(void) {
    return SDL_GetAtomicInt(&is_refused);
}

void tw_clipboard_ask(void) {
    SDL_RunOnMainThread(read_clipboard, NULL, false);
}

bool tw_clipboard_take(char *text, size_t size) {
    char *arrived = SDL_SetAtomicPointer(&incoming, NULL);
    if (!arrived)
        return false;
    SDL_utf8strlcpy(text, arrived, size);
    SDL_free(arrived);
    return true;
}

bool tw_clipboard_is_paste_key(tw_control key) {
    // On a layout with no V, such as the Russian, it is the key in V's place.
    return key == TW_KEY_V ||
           SDL_GetKeyFromScancode((SDL_Scancode)key, SDL_KMOD_NONE, false) == SDLK_V;
}
