// Making and freeing a game's saves, copying them for snapshots, and reading the storage when the
// game starts.
#include "sim/save/internal.h"
#include <string.h>

tw_saves *tw_saves_create(const tw_storage *storage) {
    tw_saves *saves = TW_NEW(tw_saves);
    saves->is_in_memory = !storage;
    saves->storage = storage ? *storage : tw_memory_storage(&saves->memory);
    saves->history.is_shared = !saves->is_in_memory;
    saves->jobs.storage = &saves->storage;
    saves->jobs.history = &saves->history;
    return saves;
}

void tw_saves_destroy(tw_saves *saves) {
    tw_free(saves->slots.items);
    tw_free(saves->results.items);
    tw_memory_files_free(&saves->memory);
    tw_file_history_free(&saves->history);
    tw_memory_files_free(&saves->guest.files);
    tw_file_history_free(&saves->guest.history);
    tw_free(saves->jobs.queue.items);
    tw_free(saves->requests.items);
    tw_saves_free_forks(saves);
    tw_free(saves->forks.items);
    for (int i = 0; i < saves->spare_count; i++)
        tw_snapshot_destroy(saves->spares[i]);
    tw_buffer_free(&saves->answers.bytes);
    tw_map_free(&saves->answers.slots);
    tw_buffer_free(&saves->profile.carried);
    tw_free(saves);
}

tw_save_location tw_saves_locate(const tw_game *game, const char *slot) {
    tw_saves *saves = tw_game_saves(game);
    bool is_guests = slot && saves->guest.is_on;
    return (tw_save_location){.storage = is_guests ? &saves->guest.storage : &saves->storage,
                              .history = is_guests ? &saves->guest.history : &saves->history,
                              .slot = slot,
                              .game_version = tw_game_description(game)->saves.version};
}

tw_snapshot *tw_saves_borrow_snapshot(tw_saves *saves) {
    return saves->spare_count > 0 ? saves->spares[--saves->spare_count] : tw_snapshot_create();
}

void tw_saves_return_snapshot(tw_saves *saves, tw_snapshot *snapshot) {
    if (saves->spare_count < TW_COUNT(saves->spares))
        saves->spares[saves->spare_count++] = snapshot;
    else
        tw_snapshot_destroy(snapshot);
}

void tw_saves_save(const tw_saves *saves, tw_buffer *buffer) {
    TW_SAVE_ARRAY(buffer, saves->slots);
    TW_SAVE_ARRAY(buffer, saves->results);
    TW_SAVE(buffer, saves->are_results_unseen);
}

void tw_saves_load(tw_saves *saves, tw_reader *reader) {
    TW_LOAD_ARRAY(reader, saves->slots);
    TW_LOAD_ARRAY(reader, saves->results);
    TW_LOAD(reader, saves->are_results_unseen);
}

void tw_saves_save_pending(const tw_game *game, tw_buffer *buffer) {
    const tw_saves *saves = tw_game_saves(game);
    TW_SAVE_ARRAY(buffer, saves->requests);
    TW_SAVE(buffer, saves->answers.settings);
    tw_wire_put_bytes(buffer, saves->answers.bytes.bytes, saves->answers.bytes.size);
    tw_memory_files_save(&saves->memory, buffer);
}

void tw_saves_load_pending(tw_game *game, tw_reader *reader) {
    tw_saves *saves = tw_game_saves(game);
    TW_LOAD_ARRAY(reader, saves->requests);
    for (uint32_t i = 0; i < saves->requests.count; i++)
        saves->requests.items[i].fork = NULL; // It was freed when the request was first served.
    TW_LOAD(reader, saves->answers.settings);
    tw_wire in = {.next = reader->next, .left = SIZE_MAX}, answers = tw_wire_take_bytes(&in);
    saves->answers.bytes.size = 0;
    tw_buffer_write(&saves->answers.bytes, answers.next, answers.left);
    tw_memory_files_load(&saves->memory, &in);
    reader->next = in.next;
}

/// A slot and its backup give one name.
static void note_file(const char *file, void *names) {
    char slot[TW_SLOT_NAME_SIZE];
    if (tw_slot_of_file(file, slot))
        tw_names_add(names, slot);
}

static int oldest_first(const void *one, const void *other, const void *user) {
    const tw_slot_summary *a = one, *b = other;
    (void)user;
    if (a->head.saved_at_ms != b->head.saved_at_ms)
        return a->head.saved_at_ms < b->head.saved_at_ms ? -1 : 1;
    return strcmp(b->name, a->name);
}

/// Copies of the game that run at once can leave more slots than a list holds. The oldest then go
/// unseen, so a save under one's name sets it aside.
static void list_slots(tw_game *game) {
    tw_saves *saves = tw_game_saves(game);
    tw_names names = {0};
    saves->storage.list(saves->storage.user, note_file, &names);
    const uint32_t count = names.texts.count;
    tw_slot_summary *slots = tw_scratch(tw_slot_summary, (int)count);
    for (uint32_t i = 0; i < count; i++) {
        tw_pixels thumbnail;
        slots[i] = tw_save_summarise(tw_saves_locate(game, names.texts.items[i]), &thumbnail);
        tw_thumbnail_show(game, slots[i].name, &thumbnail);
        tw_pixels_free(&thumbnail);
    }
    tw_sort(slots, (int)count, oldest_first, NULL);
    for (uint32_t i = count > TW_MAX_SLOTS ? count - TW_MAX_SLOTS : 0; i < count; i++) {
        tw_save_note_seen(tw_saves_locate(game, slots[i].name), slots[i].checksum);
        tw_answer_slot(saves, TW_ANSWER_SLOT, &slots[i]);
    }
    tw_names_free(&names);
}

static void read_profile(tw_game *game) {
    tw_saves *saves = tw_game_saves(game);
    tw_failure newer;
    tw_save_location at = tw_profile_location(tw_saves_locate(game, NULL), &newer);
    saves->profile.is_versioned = at.is_versioned;
    if (at.is_versioned)
        tw_answer_result(saves, TW_SLOT_LOAD, false, NULL,
                         tw_format("%s; this version has a profile of its own, %s", newer.text,
                                   tw_location_name(at)));
    tw_save_file file = tw_save_read(at);
    // Should it become readable later, it must not be replaced by one that began empty.
    saves->profile.is_locked = file.status == TW_SAVE_NEWER || file.status == TW_SAVE_UNREADABLE;
    if (file.status == TW_SAVE_GOOD) {
        tw_save_note_seen(at, file.contents.checksum);
        tw_answer_file(saves, NULL, &file);
    }
    if (file.status != TW_SAVE_MISSING && file.message.text[0])
        tw_answer_result(
            saves, TW_SLOT_LOAD, file.status == TW_SAVE_GOOD, NULL,
            tw_format("%s%s", file.message.text,
                      saves->profile.is_locked ? "; this run's profile is not kept" : ""));
    tw_blob_free(&file.blob);
}

void tw_saves_open(tw_game *game, const tw_run_desc *run) {
    tw_saves *saves = tw_game_saves(game);
    tw_game_device_settings(game, saves->answers.settings);
    if (run->saved_size_ > 0) {
        tw_buffer_write(&saves->answers.bytes, run->saved_, run->saved_size_);
        saves->profile.is_locked = true; // It is some other player's.
    } else if (!saves->is_in_memory) {
        tw_settings_open(game);
        saves->profile.is_locked = run->is_only_guest_;
        if (tw_game_description(game)->saves.profile && !run->is_only_guest_)
            read_profile(game);
        if (!run->is_only_guest_)
            list_slots(game);
    }
    tw_send_answers(game);
}
