// What a player, or a disk, does to a game and its saves.
#pragma once

#include "sim/assets/assets.h"
#include "sim/physics/state.h"
#include "sim/save/disk.h"
#include "sim/save/format/envelope.h"
#include "sim/save/internal.h"
#include "sim/save/tale.h"
#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <tickwork/record.h>
#include <time.h>

static inline void set_key(tw_game *game, tw_control key, float value) {
    tw_game_post(game, &(tw_input_event){.kind = TW_INPUT_CONTROL, .control = key, .value = value});
}

static inline void tap(tw_game *game, tw_control key) {
    set_key(game, key, 1);
    set_key(game, key, 0);
    tw_game_step(game);
}

static inline uint64_t step_of(const tw_game *game) {
    return tw_game_time(game)->step;
}

static inline void save(tw_game *game, const char *slot) {
    tw_failure failure;
    if (!tw_game_save(game, slot, &failure))
        fail_msg("%s", failure.text);
}

static inline void flip_bit(const char *path, size_t at) {
    const tw_blob *file = file_at(path);
    file->data[at] ^= 0x10;
    put_file(path, file->data, file->size);
}

static inline int count_files(const char *path) {
    DIR *folder = opendir(path);
    int count = -2;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}
