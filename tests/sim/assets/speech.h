// A type of asset as a game would declare it.
#pragma once

#include <string.h>
#include <tickwork/assets.h>

typedef struct {
    const char *text;
} Speech;
#define Speech_DEFAULTS (.text = "...")
TW_ASSET(Speech);

static int speeches_alive;

/// "@NAME" takes the text from another file, "#NAME" uses an image, and a text must end with ".".
static bool load_speech(tw_loader *loader, const char *name, Speech *speech, tw_failure *failure) {
    tw_bytes file;
    if (!tw_loader_file(loader, name, &file, failure))
        return false;
    const char *text = (const char *)file.data;
    if (text[0] == '@' &&
        !tw_loader_file(loader, tw_loader_path(loader, name, text + 1), &file, failure))
        return false;
    if (text[0] == '#')
        tw_loader_image(loader, tw_loader_path(loader, name, text + 1));
    else if (file.size == 0 || file.data[file.size - 1] != '.')
        return tw_fail(failure, "it has no full stop");
    speech->text = tw_loader_string(loader, (const char *)file.data);
    speeches_alive++;
    return true;
}

static void unload_speech(Speech *speech) {
    speeches_alive--;
}

TW_LOADER(Speech, .load = load_speech, .unload = unload_speech, .extensions = ".txt .speech");
