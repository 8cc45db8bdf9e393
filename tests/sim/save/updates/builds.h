// Several builds of a game in one process. They share saves that are kept in memory, and a file can
// be respelled to stand for one that a build with other names wrote.
#pragma once

#include "base/hash.h"
#include "sim/game/game.h"
#include "sim/save/format/envelope.h"
#include "support/game.h"

typedef struct stored_file {
    char name[96]; ///< "" if unused.
    tw_buffer bytes;
} stored_file;

static stored_file files[64];
static kept_log logged;
static tw_slot_result last_load; ///< Of a slot or the profile.

/// "" gives an unused one. NULL if there is none.
static inline stored_file *file_named(const char *name) {
    for (int i = 0; i < TW_COUNT(files); i++)
        if (strcmp(files[i].name, name) == 0)
            return &files[i];
    return NULL;
}

static inline tw_read_status read_file(void *user, const char *name, tw_blob *blob,
                                       tw_failure *failure) {
    const stored_file *file = file_named(name);
    if (!file)
        return TW_READ_MISSING;
    if (!tw_blob_make(blob, file->bytes.size, failure))
        return TW_READ_FAILED;
    memcpy(blob->data, file->bytes.bytes, file->bytes.size);
    return TW_READ_DONE;
}

static inline bool write_file(void *user, const char *name, const void *bytes, size_t size,
                              tw_failure *failure) {
    stored_file *file = file_named(name) ? file_named(name) : file_named("");
    if (!file)
        return tw_fail(failure, "the disk is full");
    (void)snprintf(file->name, sizeof file->name, "%s", name);
    file->bytes.size = 0;
    tw_buffer_write(&file->bytes, bytes, size);
    return true;
}

static inline bool remove_file(void *user, const char *name, tw_failure *failure) {
    if (file_named(name))
        file_named(name)->name[0] = 0;
    return true;
}

static inline void list_files(void *user, void (*found)(const char *name, void *list), void *list) {
    for (int i = 0; i < TW_COUNT(files); i++)
        if (files[i].name[0])
            found(files[i].name, list);
}

static inline int wipe_files(void **state) {
    for (int i = 0; i < TW_COUNT(files); i++) {
        tw_buffer_free(&files[i].bytes);
        files[i] = (stored_file){0};
    }
    return 0;
}

#define TEST(name) cmocka_unit_test_teardown(name, wipe_files)

/// The one copy that has been kept of a file which did not fit; or NULL.
static inline const stored_file *kept_original(void) {
    const stored_file *kept = NULL;
    for (int i = 0; i < TW_COUNT(files); i++) {
        if (strstr(files[i].name, ".kept-")) {
            assert_null(kept);
            kept = &files[i];
        }
    }
    return kept;
}

// ---- Playing -----------------------------------------------------------------------------------

static inline void note_loads(tw_world *world) {
    for (int i = 0; tw_slot_result_at(i); i++)
        if (tw_slot_result_at(i)->action == TW_SLOT_LOAD)
            last_load = *tw_slot_result_at(i);
}

/// Runs `enter`, which may be NULL, and one step. The game is selected.
static inline tw_game *start(tw_game_desc desc, void (*enter)(tw_world *)) {
    static const tw_storage storage = {
        .read = read_file, .write = write_file, .remove = remove_file, .list = list_files};
    static const tw_system systems[] = {{.name = "note_loads", .run = note_loads}, {0}};
    static const tw_scene_desc empty;
    desc.scene = desc.scene || desc.state ? desc.scene : &empty;
    desc.enter = enter;
    desc.systems = systems;
    desc.log = keep_in(&logged);
    last_load = (tw_slot_result){0};
    tw_failure failure;
    tw_game *game = tw_game_create(&desc, &(tw_run_desc){.seed = 7, .storage = &storage}, &failure);
    if (!game)
        fail_msg("%s", failure.text);
    tw_game_step(game);
    tw_game_select(game);
    return game;
}

static inline void save_and_quit(tw_game *game) {
    tw_failure failure;
    if (!tw_game_save(game, "a", &failure))
        fail_msg("%s", failure.text);
    tw_game_destroy(game);
}

/// Loads that slot, and runs the step that is told how it went.
static inline tw_game *load(tw_game *game) {
    assert_true(tw_game_load(game, "a", NULL));
    run_steps(game, 2);
    if (!last_load.has_worked)
        fail_msg("the slot is not loaded: %s", last_load.message);
    tw_failure failure;
    if (!tw_game_validate(game, &failure))
        fail_msg("after a load, %s", failure.text);
    return game;
}

// ---- Other names -------------------------------------------------------------------------------

static inline int replace_bytes(tw_buffer *in, const void *from, const void *to, size_t size) {
    int count = 0;
    for (size_t at = 0; at + size <= in->size; at++) {
        if (memcmp(in->bytes + at, from, size) == 0) {
            memcpy(in->bytes + at, to, size);
            count++;
        }
    }
    return count;
}

static inline void replace_id(tw_buffer *in, const char *from, const char *to) {
    tw_buffer ids = {0};
    tw_wire_put_fixed(&ids, tw_hash_name(from), 8);
    tw_wire_put_fixed(&ids, tw_hash_name(to), 8);
    replace_bytes(in, ids.bytes, ids.bytes + 8, 8);
    tw_buffer_free(&ids);
}

/// Has the slot call something by an `old` name of the same length, and its ids likewise.
static inline void respell(const char *today, const char *old) {
    assert_int_equal(strlen(today), strlen(old));
    tw_buffer *file = &file_named("slot-a.save")->bytes, texts = {0};
    tw_wire_put_text(&texts, today);
    tw_wire_put_text(&texts, old);
    assert_true(replace_bytes(file, texts.bytes, texts.bytes + texts.size / 2, texts.size / 2) > 0);
    tw_buffer_free(&texts);
    replace_id(file, today, old);
    file->size -= 8;
    tw_save_seal(file);
}
