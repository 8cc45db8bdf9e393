// Games that save into the folder "saves" of a test's own, and looking at their files.
#pragma once

#include "host/formats/scratch.h"
#include "host/os/files/files.h"
#include "sim/game/game.h"
#include "support/game.h"
#include <tickwork/app.h>

static kept_log logged;
static tw_storage *storage;

static inline tw_game *start(tw_game_desc desc) {
    storage = storage ? storage : tw_folder_storage_create("saves");
    desc.log = keep_in(&logged);
    tw_failure failure;
    tw_game *game = tw_game_create(&desc, &(tw_run_desc){.seed = 7, .storage = storage}, &failure);
    if (!game)
        fail_msg("%s", failure.text);
    tw_game_select(game);
    return game;
}

/// It lasts until the next call but one.
static inline const tw_blob *file_at(const char *path) {
    static tw_blob files[2];
    static int turn;
    tw_blob_free(&files[turn ^= 1]);
    assert_true(tw_file_read(path, &files[turn], NULL));
    return &files[turn];
}

static inline void put_file(const char *path, const void *bytes, size_t size) {
    (void)mkdir("saves", 0777);
    FILE *file = fopen(path, "wb");
    assert_true(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static inline void copy_file(const char *from, const char *to) {
    const tw_blob *file = file_at(from);
    put_file(to, file->data, file->size);
}

static inline void assert_same_files(const char *one, const char *other) {
    const tw_blob *a = file_at(one), *b = file_at(other);
    assert_int_equal(a->size, b->size);
    assert_memory_equal(a->data, b->data, a->size);
}

static inline void load(tw_game *game, const char *slot) {
    assert_true(tw_game_load(game, slot, NULL));
    tw_game_step(game);
    tw_failure failure;
    if (!tw_game_validate(game, &failure))
        fail_msg("after a load, %s", failure.text);
}
