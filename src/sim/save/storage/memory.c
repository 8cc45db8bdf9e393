// Files in memory, and the storage of a game that was given none. That has no clock, so that every
// run sees the same dates.
#include "sim/save/storage/files.h"
#include <string.h>

tw_memory_file *tw_memory_files_add(tw_memory_files *files, const char *name, const void *bytes,
                                    size_t size) {
    tw_memory_file *file = TW_PUSH(*files);
    *file = (tw_memory_file){.name = tw_copy_string(name)};
    tw_buffer_write(&file->bytes, bytes, size);
    return file;
}

void tw_memory_files_drop(tw_memory_files *files, tw_memory_file *file) {
    tw_free(file->name);
    tw_buffer_free(&file->bytes);
    *file = files->items[--files->count];
}

static tw_memory_file *find(const tw_memory_files *files, const char *name) {
    for (uint32_t i = 0; i < files->count; i++)
        if (strcmp(files->items[i].name, name) == 0)
            return &files->items[i];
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
    tw_memory_file *found = find(user, name);
    (void)failure;
    if (found)
        tw_memory_files_drop(user, found);
    return true;
}

static bool write_file(void *user, const char *name, const void *bytes, size_t size,
                       tw_failure *failure) {
    remove_file(user, name, failure);
    tw_memory_files_add(user, name, bytes, size);
    return true;
}

tw_storage tw_memory_storage(tw_memory_files *files) {
    return (tw_storage){
        .user = files, .read = read_file, .write = write_file, .remove = remove_file};
}

void tw_memory_files_free(tw_memory_files *files) {
    while (files->count > 0)
        tw_memory_files_drop(files, files->items);
    tw_free(files->items);
    *files = (tw_memory_files){0};
}

void tw_memory_files_save(const tw_memory_files *files, tw_buffer *buffer) {
    tw_wire_put(buffer, files->count);
    for (uint32_t i = 0; i < files->count; i++) {
        const tw_memory_file *file = &files->items[i];
        tw_wire_put_bytes(buffer, file->name, strlen(file->name) + 1);
        tw_wire_put_bytes(buffer, file->bytes.bytes, file->bytes.size);
    }
}

void tw_memory_files_load(tw_memory_files *files, tw_wire *in) {
    tw_memory_files_free(files);
    for (uint64_t left = tw_wire_take(in, UINT32_MAX); left > 0; left--) {
        tw_wire name = tw_wire_take_bytes(in), bytes = tw_wire_take_bytes(in);
        tw_memory_files_add(files, (const char *)name.next, bytes.next, bytes.left);
    }
}
