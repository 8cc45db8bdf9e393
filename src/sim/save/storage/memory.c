// The storage of a game that was given none. It has no clock, so that a walk sees the same always.
#include "sim/save/saves.h"
#include <string.h>

static tw_memory_file *find(const tw_saves *saves, const char *name) {
    for (uint32_t i = 0; i < saves->memory.count; i++)
        if (strcmp(saves->memory.items[i].name, name) == 0)
            return &saves->memory.items[i];
    return NULL;
}

static tw_read_status read_file(void *user, const char *name, tw_blob *file, tw_failure *failure) {
    const tw_memory_file *found = find(user, name);
    if (!found)
        return TW_READ_MISSING;
    if (!tw_blob_make(file, found->bytes.size, failure))
        return TW_READ_FAILED;
    tw_reader_read(&(tw_reader){found->bytes.bytes}, file->data, file->size);
    return TW_READ_DONE;
}

static bool remove_file(void *user, const char *name, tw_failure *failure) {
    tw_saves *saves = user;
    tw_memory_file *found = find(saves, name);
    (void)failure;
    if (found) {
        tw_free(found->name);
        tw_buffer_free(&found->bytes);
        *found = saves->memory.items[--saves->memory.count];
    }
    return true;
}

static bool write_file(void *user, const char *name, const void *bytes, size_t size,
                       tw_failure *failure) {
    tw_saves *saves = user;
    tw_memory_file file = {.name = tw_copy_string(name)};
    tw_buffer_write(&file.bytes, bytes, size);
    remove_file(saves, name, failure);
    *TW_PUSH(saves->memory) = file;
    return true;
}

tw_storage tw_memory_storage(tw_saves *saves) {
    return (tw_storage){
        .user = saves, .read = read_file, .write = write_file, .remove = remove_file};
}

void tw_memory_clear(tw_saves *saves) {
    while (saves->memory.count > 0)
        remove_file(saves, saves->memory.items[0].name, NULL);
}

void tw_saves_save_outside(const tw_game *game, tw_buffer *buffer) {
    const tw_saves *saves = game->saves;
    TW_SAVE(buffer, saves->told);
    TW_SAVE(buffer, game->settings);
    TW_SAVE_ARRAY(buffer, saves->requests);
    tw_wire_put_bytes(buffer, saves->answers.bytes, saves->answers.size);
    tw_wire_put(buffer, saves->memory.count);
    for (uint32_t i = 0; i < saves->memory.count; i++) {
        const tw_memory_file *file = &saves->memory.items[i];
        tw_wire_put_bytes(buffer, file->name, strlen(file->name) + 1);
        tw_wire_put_bytes(buffer, file->bytes.bytes, file->bytes.size);
    }
}

void tw_saves_load_outside(tw_game *game, tw_reader *reader) {
    tw_saves *saves = game->saves;
    TW_LOAD(reader, saves->told);
    TW_LOAD(reader, game->settings);
    TW_LOAD_ARRAY(reader, saves->requests);
    for (uint32_t i = 0; i < saves->requests.count; i++)
        saves->requests.items[i].fork = NULL; // It was freed when the request was first served.
    tw_wire in = {.next = reader->next, .left = SIZE_MAX};
    tw_wire answers = tw_wire_take_bytes(&in);
    saves->answers.size = 0;
    tw_buffer_write(&saves->answers, answers.next, answers.left);
    tw_memory_clear(saves);
    for (uint64_t left = tw_wire_take(&in, UINT32_MAX); left > 0; left--) {
        tw_wire name = tw_wire_take_bytes(&in), bytes = tw_wire_take_bytes(&in);
        write_file(saves, (const char *)name.next, bytes.next, bytes.left, NULL);
    }
    reader->next = in.next;
}
