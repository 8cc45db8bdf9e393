// The desktop's dialog, which is SDL's message box.
#include "host/platform/dialog.h"

#include "base/memory.h"
#include <SDL3/SDL_messagebox.h>

/// X11 has no dialog of its own, and SDL's is as wide as its longest line.
static void wrap(char *text) {
    const int most_bytes = 72;
    char *line = text, *space = NULL;
    for (char *at = text; *at; at++) {
        if (*at == '\n')
            line = at + 1;
        else if (*at == ' ')
            space = at;
        if (at - line >= most_bytes && space && space >= line) {
            *space = '\n';
            line = space + 1;
        }
    }
}

void tw_dialog_show(const char *title, const char *text) {
    char *lines = tw_copy_string(text);
    wrap(lines);
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, title, lines, NULL);
    tw_free(lines);
}
