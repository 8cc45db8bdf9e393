// Makes a folder's name of a game's title. The rules are Windows', which are the strictest, so that
// the name is the same on every system.
#include "host/settings/folder.h"

#include "host/os/files/files.h"
#include "host/os/folders.h"
#include <string.h>
#include <tickwork/app.h>

bool tw_player_folder(const char *name, tw_buffer *path) {
    if (!tw_user_data_folder(path))
        return false;
    tw_buffer_print(path, "%s", tw_name_is_reserved(name) ? "_" : "");
    for (const char *at = name; *at; at++) {
        bool is_at_edge = at == name || !at[1];
        bool is_refused = (uint8_t)*at < ' ' || strchr("/\\:*?\"<>|", *at) ||
                          (is_at_edge && (*at == '.' || *at == ' '));
        tw_buffer_print(path, "%c", is_refused ? '_' : *at);
    }
    return true;
}

tw_storage *tw_player_storage_create(const tw_game_desc *desc, const char *program) {
    const char *name = tw_player_storage_name(desc, program);
    tw_buffer path = {0};
    tw_storage *storage =
        tw_player_folder(name, &path) ? tw_folder_storage_create((const char *)path.bytes) : NULL;
    tw_buffer_free(&path);
    return storage;
}

void tw_player_storage_destroy(tw_storage *storage) {
    tw_folder_storage_destroy(storage);
}
