// Loads a slot, and validates, steps, draws and saves what that gives. An input that starts with
// "=" is a list of changes to the values in a good slot. Any other is every file of the game, with
// its checksum mended.
#include "base/map.h"
#include "fuzz.h"
#include "sim/game/game.h"
#include "sim/save/format/contents.h"
#include "sim/save/format/envelope.h"
#include "sim/save/zoo.h"
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void ignore(const tw_log_entry *entry, void *user) {
    (void)entry, (void)user;
}

static tw_read_status read_any(void *user, const char *name, tw_blob *file, tw_failure *failure) {
    const tw_buffer *input = user;
    bool is_settings = strcmp(name, "settings.txt") == 0;
    if (is_settings == (input->bytes[0] == 0x89))
        return TW_READ_MISSING;
    if (!tw_blob_make(file, input->size - (is_settings ? 8 : 0), failure))
        return TW_READ_FAILED;
    memcpy(file->data, input->bytes, file->size);
    return TW_READ_DONE;
}

static bool write_none(void *user, const char *name, const void *bytes, size_t size,
                       tw_failure *failure) {
    (void)user, (void)name, (void)bytes, (void)size, (void)failure;
    return true;
}

static void list_one(void *user, void (*found)(const char *name, void *list), void *list) {
    (void)user;
    found("slot-a.save", list);
}

static tw_game *make(tw_game_desc desc, const tw_storage *storage) {
    desc.log.sink = ignore;
    tw_game *game = tw_game_create(&desc, &(tw_run_desc){.storage = storage}, NULL);
    if (!game)
        abort();
    return game;
}

static void load_and_play(tw_game *game) {
    tw_game_load(game, "a", NULL);
    for (int i = 0; i < 8; i++) {
        tw_game_post(game, &(tw_input_event){.kind = TW_INPUT_ACTION,
                                             .action = i < 5 ? "right" : "confirm",
                                             .value = (float)(i % 2)});
        tw_game_step(game);
        // Only after the load: in later steps, absurd numbers may take physics past what is finite.
        if (i == 0)
            validate_or_abort(game);
        if (i == 0 || i == 3)
            tw_game_draw(game, 64, 36, 0.5f);
    }
    tw_game_select(game);
    tw_set_vsync(false);
    tw_game_hash(game);
    tw_game_save(game, "a", NULL);
    tw_game_destroy(game);
}

// ---- Changing values ---------------------------------------------------------------------------

enum {
    MAX_LEAVES = 4096,
    MAX_CHANGES = 16,
    EACH_FIELD = 6, ///< Or physics' long lists would get all the attention.
};

typedef struct leaves {
    tw_leaf all[MAX_LEAVES];
    int count;
    tw_map seen; ///< By field.
} leaves;

static void note_leaf(tw_leaf leaf, void *user) {
    leaves *found = user;
    uint64_t key = (uintptr_t)leaf.field + 1;
    uint32_t seen = tw_map_get(&found->seen, key) + 1; // TW_MISSING wraps to 0.
    if (seen < EACH_FIELD && found->count < MAX_LEAVES) {
        tw_map_put(&found->seen, key, seen);
        found->all[found->count++] = leaf;
    }
}

static void change(tw_leaf leaf, uint8_t choice) {
    static const float floats[] = {(float)NAN, FLT_MAX, -FLT_MAX,  0,     -1,    1e-30f,
                                   INFINITY,   1e9f,    -INFINITY, 3e4f,  -1e9f, 0.01f,
                                   1,          0.5f,    100,       1e-44f};
    uint64_t top = (uint64_t)1 << (leaf.type->size * 8 - 1);
    const uint64_t wholes[] = {0, 1, top - 1, top, UINT64_MAX, 2, 100, 1000000};
    uint64_t bits = choice < TW_COUNT(wholes) ? wholes[choice] : choice - 8U;
    float number = floats[choice % TW_COUNT(floats)];
    if (leaf.type->kind == TW_KIND_ENTITY)
        *(tw_entity *)leaf.data = (tw_entity){choice % 64, choice / 64 + 1U};
    else if (leaf.type->kind == TW_KIND_BOOL)
        *(bool *)leaf.data = choice % 2;
    else if (leaf.type->kind == TW_KIND_FLOAT && leaf.type->size == 4)
        *(float *)leaf.data = number;
    else if (leaf.type->kind == TW_KIND_FLOAT)
        *(double *)leaf.data = (double)number;
    else
        memcpy(leaf.data, &bits, leaf.type->size);
}

/// Each three bytes choose a leaf and its value. Only the slot keeps the changes.
static void try_changes(const uint8_t *data, size_t size) {
    tw_game *game = make(zoo(), NULL);
    for (int i = 0; i < 4; i++)
        tw_game_step(game);
    static leaves found;
    found.count = 0;
    tw_visit_leaves(game, note_leaf, &found);
    tw_map_free(&found.seen);

    tw_leaf changed[MAX_CHANGES];
    uint64_t before[MAX_CHANGES];
    int count = 0;
    for (; size >= 3 && count < MAX_CHANGES; count++, data += 3, size -= 3) {
        changed[count] = found.all[(data[0] << 8 | data[1]) % found.count];
        memcpy(&before[count], changed[count].data, changed[count].type->size);
        change(changed[count], data[2]);
    }
    tw_game_save(game, "a", NULL);
    while (count-- > 0)
        memcpy(changed[count].data, &before[count], changed[count].type->size);
    load_and_play(game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size > 0 && data[0] == '=') {
        try_changes(data + 1, size - 1);
        return 0;
    }
    tw_buffer input = {0};
    tw_buffer_write(&input, data, size > 8 && data[0] == 0x89 ? size - 8 : size);
    tw_save_seal(&input);
    tw_storage storage = {.user = &input, .read = read_any, .write = write_none, .list = list_one};
    load_and_play(make(tale(), &storage));
    tw_buffer_free(&input);
    return 0;
}
