// Opening a game's saves, and putting together what the next step is told of them.
#include "sim/game/scenes.h"
#include "sim/save/format/slot.h"
#include <string.h>

tw_saves *tw_saves_create(const tw_storage *storage) {
    tw_saves *saves = TW_NEW(tw_saves);
    saves->is_in_memory = !storage;
    saves->storage = storage ? *storage : tw_memory_storage(saves);
    return saves;
}

void tw_saves_destroy(tw_saves *saves) {
    tw_memory_clear(saves);
    tw_free(saves->memory.items);
    tw_free(saves->slots.items);
    tw_free(saves->results.items);
    tw_free(saves->requests.items);
    tw_saves_free_forks(saves);
    tw_free(saves->forks.items);
    tw_free(saves->jobs.items);
    for (int i = 0; i < TW_COUNT(saves->spare_snapshots); i++)
        tw_snapshot_destroy(saves->spare_snapshots[i]);
    tw_map_free(&saves->slots_told);
    tw_free(saves->refusals.items);
    tw_seen_files_free(&saves->seen);
    tw_originals_free(&saves->originals);
    tw_buffer_free(&saves->carried_profile);
    tw_buffer_free(&saves->answers);
    tw_free(saves);
}

tw_snapshot *tw_saves_borrow_snapshot(tw_saves *saves) {
    for (int i = 0; i < TW_COUNT(saves->spare_snapshots); i++) {
        tw_snapshot *spare = saves->spare_snapshots[i];
        saves->spare_snapshots[i] = NULL;
        if (spare)
            return spare;
    }
    return tw_snapshot_create();
}

void tw_saves_return_snapshot(tw_saves *saves, tw_snapshot *snapshot) {
    for (int i = 0; i < TW_COUNT(saves->spare_snapshots); i++) {
        if (!saves->spare_snapshots[i]) {
            saves->spare_snapshots[i] = snapshot;
            return;
        }
    }
    tw_snapshot_destroy(snapshot);
}

tw_save_place tw_save_place_of(const tw_game *game, const char *slot) {
    tw_saves *saves = game->saves;
    return (tw_save_place){.storage = &saves->storage,
                           .slot = slot,
                           .game_version = game->desc.saves.version,
                           .refusals = saves->refusals.items,
                           .refusal_count = saves->refusals.count,
                           .seen = saves->is_in_memory ? NULL : &saves->seen,
                           .originals = &saves->originals};
}

// ---- Answering ---------------------------------------------------------------------------------

static bool will_be_listed(const tw_saves *saves, const char *slot) {
    uint32_t told = tw_map_get(&saves->slots_told, tw_hash_name(slot));
    return told == TW_MISSING ? tw_saves_find_slot(saves, slot) != NULL : told != 0;
}

bool tw_saves_have_room_for(const tw_saves *saves, const char *slot) {
    return (int)saves->slots.count + saves->slots_gained < TW_MAX_SLOTS ||
           will_be_listed(saves, slot);
}

void tw_saves_tell_slot(tw_saves *saves, tw_answer_kind kind, const tw_found_slot *slot) {
    bool is_there = slot->status != TW_SAVE_MISSING;
    saves->slots_gained += is_there - will_be_listed(saves, slot->name);
    tw_map_put(&saves->slots_told, tw_hash_name(slot->name), is_there);
    tw_wire_put(&saves->answers, kind);
    tw_wire_put_text(&saves->answers, slot->name);
    tw_wire_put(&saves->answers, slot->status);
    tw_put_slot_head(&saves->answers,
                     slot->status == TW_SAVE_GOOD ? &slot->head : &(tw_slot_head){0});
}

void tw_saves_tell_result(tw_saves *saves, tw_slot_action action, bool has_worked, const char *slot,
                          const char *message) {
    tw_wire_put(&saves->answers, TW_ANSWER_RESULT);
    tw_wire_put(&saves->answers, action);
    tw_wire_put(&saves->answers, has_worked);
    tw_wire_put_text(&saves->answers, slot);
    tw_wire_put_text(&saves->answers, message);
    if (slot)
        tw_fail(&saves->slot_failure, "%s", has_worked ? "" : message);
    if (!has_worked && action != TW_SLOT_LOAD)
        tw_log(TW_LOG_ERROR, "saves", "%s is not %s: %s",
               slot ? tw_format("the slot \"%s\"", slot) : "the profile",
               action == TW_SLOT_SAVE ? "saved" : "deleted", message);
}

static void tell_of_settings(const tw_game *game) {
    tw_saves *saves = game->saves;
    int now[TW_KEPT_VOLUMES];
    tw_settings_note_devices(game, now);
    // Steps learn of fullscreen from the viewport.
    for (int i = TW_KEPT_VSYNC; i < TW_KEPT_VOLUMES; i++) {
        if (now[i] != saves->told[i]) {
            tw_wire_put(&saves->answers, TW_ANSWER_SETTING);
            tw_wire_put(&saves->answers, (uint64_t)i);
            tw_wire_put(&saves->answers, (uint64_t)(saves->told[i] = now[i]));
        }
    }
}

static void send_answers(tw_game *game) {
    tw_saves *saves = game->saves;
    tw_buffer *answers = &saves->answers;
    tell_of_settings(game);
    if (answers->size == 0)
        return;
    if (tw_answers_in(tw_input_latest(game->input)).left == 0 && !game->is_supplied &&
        !game->ignores_devices)
        tw_input_add_payload(game->input, TW_PAYLOAD_SAVES, 0, answers->bytes, answers->size);
    answers->size = 0;
    tw_map_clear(&saves->slots_told);
    saves->slots_gained = 0;
}

void tw_saves_send(tw_game *game) {
    tw_save_jobs_collect(game);
    if (!game->has_stepped && !game->saves->is_in_memory)
        tw_settings_apply_dead_zones(game, &game->saves->settings);
    send_answers(game);
}

// ---- When the game starts ----------------------------------------------------------------------

typedef struct found_slots {
    TW_ARRAY(tw_found_slot) all;
    tw_map names; ///< A slot and its backup are one.
} found_slots;

static void note_file(const char *name, void *list) {
    found_slots *found = list;
    tw_found_slot slot = {0};
    if (!tw_slot_of_file(name, slot.name) ||
        tw_map_get(&found->names, tw_hash_name(slot.name)) != TW_MISSING)
        return;
    tw_map_put(&found->names, tw_hash_name(slot.name), 0);
    *TW_PUSH(found->all) = slot;
}

static int oldest_first(const void *one, const void *other, const void *user) {
    const tw_found_slot *a = one, *b = other;
    (void)user;
    if (a->head.saved_at_ms != b->head.saved_at_ms)
        return a->head.saved_at_ms < b->head.saved_at_ms ? -1 : 1;
    return strcmp(b->name, a->name);
}

/// Copies of the game that run at once can leave more slots than a list holds. The oldest then go
/// unseen, so a save under one's name sets it aside.
static void list_slots(tw_game *game) {
    found_slots found = {0};
    game->saves->storage.list(game->saves->storage.user, note_file, &found);
    tw_found_slot *slots = found.all.items;
    uint32_t count = found.all.count;
    for (uint32_t i = 0; i < count; i++) {
        tw_pixels thumbnail;
        slots[i] = tw_save_look(tw_save_place_of(game, slots[i].name), &thumbnail);
        tw_thumbnail_show(game, slots[i].name, &thumbnail);
        tw_pixels_free(&thumbnail);
    }
    if (count > 0)
        tw_sort(slots, (int)count, oldest_first, NULL);
    for (uint32_t i = count > TW_MAX_SLOTS ? count - TW_MAX_SLOTS : 0; i < count; i++) {
        tw_save_note_seen(tw_save_place_of(game, slots[i].name), slots[i].checksum);
        tw_saves_tell_slot(game->saves, TW_ANSWER_SLOT, &slots[i]);
    }
    tw_free(slots);
    tw_map_free(&found.names);
}

static void read_profile(tw_game *game) {
    tw_saves *saves = game->saves;
    tw_failure newer, message;
    tw_save_place place = tw_profile_place(tw_save_place_of(game, NULL), &newer);
    saves->is_profile_spare = place.is_spare;
    if (place.is_spare)
        tw_saves_tell_result(saves, TW_SLOT_LOAD, false, NULL,
                             tw_format("%s; this version has a profile of its own, %s", newer.text,
                                       tw_save_place_name(place)));
    tw_blob file;
    tw_save_contents contents;
    tw_save_status status = tw_save_read(place, &file, &contents, &message);
    // Should it become readable later, it must not be replaced by one that began empty.
    saves->is_profile_locked = status == TW_SAVE_NEWER || status == TW_SAVE_UNREADABLE;
    if (status == TW_SAVE_GOOD) {
        tw_save_note_seen(place, tw_blob_checksum(&file));
        tw_wire_put(&saves->answers, TW_ANSWER_PROFILE);
        tw_wire_put_bytes(&saves->answers, file.data, file.size);
    }
    if (status != TW_SAVE_MISSING && message.text[0])
        tw_saves_tell_result(
            saves, TW_SLOT_LOAD, status == TW_SAVE_GOOD, NULL,
            tw_format("%s%s", message.text,
                      saves->is_profile_locked ? "; this run's profile is not kept" : ""));
    tw_blob_free(&file);
}

void tw_saves_open(tw_game *game, const tw_run_desc *run) {
    tw_saves *saves = game->saves;
    tw_settings_note_devices(game, saves->told);
    if (run->saved_size_ > 0) {
        tw_buffer_write(&saves->answers, run->saved_, run->saved_size_);
        saves->is_profile_locked = true; // It is some other player's.
    } else if (!saves->is_in_memory) {
        tw_settings_read(game, &saves->settings, &saves->answers);
        if (game->desc.saves.profile)
            read_profile(game);
        list_slots(game);
    }
    send_answers(game);
}
