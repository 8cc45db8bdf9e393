#include "sim/save/storage/files.h"

#include "base/hash.h"
#include "base/scan.h"
#include <string.h>

enum {
    MAX_ASIDE = 999 ///< Saves of other copies, for one place.
};

// ---- Names -------------------------------------------------------------------------------------

const char *tw_save_file_name(const char *slot) {
    if (!slot)
        return "profile.save";
    char *name = tw_scratch(char, (int)strlen(slot) * 3 + 1), *end = name;
    for (const uint8_t *at = (const uint8_t *)slot; *at; at++) {
        if ((*at >= 'a' && *at <= 'z') || (*at >= '0' && *at <= '9') || *at == '-' || *at == '_') {
            *end++ = (char)*at;
        } else {
            *end++ = '%';
            *end++ = "0123456789abcdef"[*at >> 4];
            *end++ = "0123456789abcdef"[*at & 15];
        }
    }
    return tw_format("slot-%s.save", name);
}

const char *tw_save_place_name(tw_save_place place) {
    return place.is_spare ? tw_format("profile-%d.save", place.game_version)
                          : tw_save_file_name(place.slot);
}

static const char *backup_of(const char *name) {
    return tw_format("%s.backup", name);
}

bool tw_slot_of_file(const char *file, char slot[TW_SLOT_NAME_SIZE]) {
    if (strncmp(file, "slot-", 5) != 0)
        return false;
    size_t length = 0;
    for (const char *at = file + 5; *at && *at != '.' && length < TW_SLOT_NAME_SIZE - 1; at++) {
        bool is_escape = *at == '%' && tw_hex_digit(at[1]) >= 0 && tw_hex_digit(at[2]) >= 0;
        slot[length++] = (char)(is_escape ? tw_hex_digit(at[1]) * 16 + tw_hex_digit(at[2]) : *at);
        at += is_escape ? 2 : 0;
    }
    slot[length] = 0;
    const char *name = tw_save_file_name(slot);
    return slot[0] && (strcmp(file, name) == 0 || strcmp(file, backup_of(name)) == 0);
}

// ---- Reading -----------------------------------------------------------------------------------

static tw_save_status read_one(tw_save_place place, const char *name, tw_blob *file,
                               tw_save_contents *contents, tw_failure *failure) {
    *file = (tw_blob){0};
    *contents = (tw_save_contents){0};
    tw_read_status read = place.storage->read(place.storage->user, name, file, failure);
    if (read == TW_READ_MISSING)
        tw_fail(failure, "%s is missing", name);
    if (read != TW_READ_DONE)
        return read == TW_READ_MISSING ? TW_SAVE_MISSING : TW_SAVE_UNREADABLE;
    if (file->size > TW_MAX_SAVE_BYTES) {
        tw_fail(failure, "%s is over %d MiB", name, TW_MAX_SAVE_BYTES >> 20);
        return TW_SAVE_UNREADABLE;
    }
    tw_failure cause;
    tw_wire bytes = {file->data, file->size, NULL};
    tw_save_status status =
        tw_save_unseal(bytes, place.slot != NULL, place.game_version, contents, &cause);
    for (uint32_t i = 0; i < place.refusal_count && status == TW_SAVE_GOOD; i++) {
        if (place.refusals[i].checksum == tw_save_checksum(bytes)) {
            status = TW_SAVE_DAMAGED;
            cause = place.refusals[i].cause;
        }
    }
    if (status != TW_SAVE_GOOD)
        tw_fail(failure, "%s %s", name, cause.text);
    return status;
}

static bool is_lost(tw_save_status status) {
    return status == TW_SAVE_MISSING || status == TW_SAVE_DAMAGED;
}

tw_save_status tw_save_read(tw_save_place place, tw_blob *file, tw_save_contents *contents,
                            tw_failure *message) {
    const char *name = tw_save_place_name(place);
    *message = (tw_failure){0};
    tw_save_status status = read_one(place, name, file, contents, message);
    if (!is_lost(status))
        return status;

    tw_blob_free(file);
    tw_failure first = *message, second;
    tw_save_status backup = read_one(place, backup_of(name), file, contents, &second);
    if (backup == TW_SAVE_MISSING)
        return status;
    tw_fail(message, "%s; %s", first.text,
            backup == TW_SAVE_GOOD ? "its backup is used instead" : second.text);
    return backup;
}

tw_found_slot tw_save_look(tw_save_place place, tw_pixels *thumbnail) {
    tw_blob file;
    tw_save_contents contents;
    tw_failure message;
    tw_found_slot found = {.status = tw_save_read(place, &file, &contents, &message)};
    if (place.slot)
        tw_copy_text(found.name, sizeof found.name, place.slot, strlen(place.slot));
    const tw_pixels *picture = &contents.thumbnail;
    if (thumbnail)
        *thumbnail = (tw_pixels){0};
    if (found.status == TW_SAVE_GOOD) {
        found.head = contents.head;
        found.checksum = tw_blob_checksum(&file);
        if (thumbnail && picture->rgba) {
            *thumbnail = tw_pixels_make(picture->width, picture->height);
            memcpy(thumbnail->rgba, picture->rgba,
                   (size_t)picture->width * (size_t)picture->height * 4);
        }
    }
    tw_blob_free(&file);
    return found;
}

tw_save_place tw_profile_place(tw_save_place usual, tw_failure *reason) {
    tw_blob file;
    tw_save_contents contents;
    usual.is_spare = tw_save_read(usual, &file, &contents, reason) == TW_SAVE_NEWER;
    tw_blob_free(&file);
    return usual;
}

// ---- What other copies of the game write -------------------------------------------------------

void tw_seen_files_free(tw_seen_files *seen) {
    tw_map_free(&seen->index);
    tw_free(seen->files.items);
}

/// It lasts until the next call.
static tw_seen_file *seen_at(tw_save_place place) {
    tw_seen_files *seen = place.seen;
    if (!seen)
        return tw_scratch(tw_seen_file, 1);
    uint64_t name = tw_hash_name(tw_save_place_name(place));
    if (tw_map_get(&seen->index, name) == TW_MISSING) {
        tw_map_put(&seen->index, name, seen->files.count);
        *TW_PUSH(seen->files) = (tw_seen_file){0};
    }
    return &seen->files.items[tw_map_get(&seen->index, name)];
}

void tw_save_note_seen(tw_save_place place, uint64_t checksum) {
    seen_at(place)->latest = checksum;
}

static bool has_seen(tw_save_place place, uint64_t checksum) {
    const tw_seen_file *seen = seen_at(place);
    return !place.seen || checksum == seen->latest || checksum == seen->attempted;
}

bool tw_storage_lock(const tw_storage *storage, tw_failure *failure) {
    return !storage->lock || storage->lock(storage->user, failure);
}

void tw_storage_unlock(const tw_storage *storage) {
    if (storage->lock)
        storage->unlock(storage->user);
}

/// From 1: "quick (2)", "quick (3)"; or "profile.save.other", "profile.save.other2".
static const char *name_aside(tw_save_place place, int number) {
    if (!place.slot)
        return tw_format("%s.other%s", tw_save_place_name(place),
                         number > 1 ? tw_format("%d", number) : "");
    char start[TW_SLOT_NAME_SIZE - sizeof " (1000)" + 1];
    tw_copy_text(start, sizeof start, place.slot, strlen(place.slot));
    return tw_format("%s (%d)", start, number + 1);
}

/// Whether the file `name` is free, or holds only the save that this copy is about to replace. So
/// two copies that take turns need one such file between them.
static bool may_take(tw_save_place place, const char *name) {
    tw_blob file, backup = {0};
    tw_save_contents contents;
    tw_failure ignored;
    tw_save_status status = read_one(place, name, &file, &contents, &ignored);
    bool may =
        status == TW_SAVE_MISSING
            ? read_one(place, backup_of(name), &backup, &contents, &ignored) == TW_SAVE_MISSING
            : status == TW_SAVE_GOOD && has_seen(place, tw_blob_checksum(&file));
    tw_blob_free(&file);
    tw_blob_free(&backup);
    return may;
}

static bool set_aside(tw_save_place place, const tw_blob *others, char aside[TW_SLOT_NAME_SIZE],
                      tw_failure *failure) {
    for (int number = 1; number <= MAX_ASIDE; number++) {
        const char *name = name_aside(place, number);
        const char *file = place.slot ? tw_save_file_name(name) : name;
        if (!may_take(place, file))
            continue;
        if (!place.storage->write(place.storage->user, file, others->data, others->size, failure))
            return false;
        tw_copy_text(aside, TW_SLOT_NAME_SIZE, name, strlen(name));
        tw_save_note_seen(place, tw_blob_checksum(others));
        return true;
    }
    return tw_fail(failure, "another copy of the game has changed %s, which cannot be set aside",
                   tw_save_place_name(place));
}

// ---- Originals ---------------------------------------------------------------------------------

static void forget_original(tw_originals *originals, uint32_t index) {
    tw_free(originals->items[index].name);
    tw_buffer_free(&originals->items[index].bytes);
    originals->items[index] = originals->items[--originals->count];
}

void tw_originals_free(tw_originals *originals) {
    while (originals->count > 0)
        forget_original(originals, 0);
    tw_free(originals->items);
}

const char *tw_original_copy_name(const tw_original *original) {
    tw_wire file = {original->bytes.bytes, original->bytes.size, NULL};
    return tw_format("%s.kept-%08x", original->name, (unsigned)(uint32_t)tw_save_checksum(file));
}

bool tw_originals_copy(const tw_storage *storage, tw_originals *originals, const char *name,
                       tw_failure *failure) {
    for (uint32_t i = originals ? originals->count : 0; i-- > 0;) {
        const tw_original *original = &originals->items[i];
        if (name && strcmp(original->name, name) != 0)
            continue;
        if (!storage->write(storage->user, tw_original_copy_name(original), original->bytes.bytes,
                            original->bytes.size, failure))
            return false;
        forget_original(originals, i);
    }
    return true;
}

// ---- Changing ----------------------------------------------------------------------------------

/// Puts what is there out of harm's way, or says why it must stay.
static bool make_way(tw_save_place place, char aside[TW_SLOT_NAME_SIZE], tw_failure *failure) {
    const tw_storage *storage = place.storage;
    const char *name = tw_save_place_name(place);
    tw_blob old, backup = {0};
    tw_save_contents contents;
    tw_failure cause;
    tw_save_status status = read_one(place, name, &old, &contents, &cause);
    tw_save_status behind =
        is_lost(status) ? read_one(place, backup_of(name), &backup, &contents, &cause) : status;
    bool is_clear = true;
    if (behind == TW_SAVE_NEWER || behind == TW_SAVE_UNREADABLE)
        is_clear = tw_fail(failure, "%s, so it is left as it is", cause.text);
    else if (status == TW_SAVE_GOOD && !has_seen(place, tw_blob_checksum(&old)))
        is_clear = set_aside(place, &old, aside, failure);
    if (is_clear && status != TW_SAVE_MISSING)
        is_clear = storage->write(
            storage->user, status == TW_SAVE_GOOD ? backup_of(name) : tw_format("%s.damaged", name),
            old.data, old.size, failure);
    tw_blob_free(&old);
    tw_blob_free(&backup);
    return is_clear;
}

bool tw_save_write(tw_save_place place, const tw_buffer *file, char aside[TW_SLOT_NAME_SIZE],
                   tw_failure *failure) {
    const tw_storage *storage = place.storage;
    const char *name = tw_save_place_name(place);
    if (file->size > TW_MAX_SAVE_BYTES)
        return tw_fail(failure, "%s would be over %d MiB", name, TW_MAX_SAVE_BYTES >> 20);
    if (!tw_storage_lock(storage, failure))
        return false;
    uint64_t checksum = tw_save_checksum((tw_wire){file->bytes, file->size, NULL});
    bool is_written = tw_originals_copy(storage, place.originals, name, failure) &&
                      make_way(place, aside, failure);
    if (is_written) {
        seen_at(place)->attempted = checksum;
        is_written = storage->write(storage->user, name, file->bytes, file->size, failure);
    }
    if (is_written)
        tw_save_note_seen(place, checksum);
    tw_storage_unlock(storage);
    return is_written;
}

static bool remove_files(tw_save_place place, tw_failure *failure) {
    const tw_storage *storage = place.storage;
    const char *name = tw_save_place_name(place);
    tw_blob file;
    tw_save_contents contents;
    tw_failure ignored;
    bool is_others = read_one(place, name, &file, &contents, &ignored) == TW_SAVE_GOOD &&
                     !has_seen(place, tw_blob_checksum(&file));
    tw_blob_free(&file);
    if (is_others)
        return tw_fail(failure, "another copy of the game has saved there since this one read it");
    // The file goes last: left alone, its backup would bring an older game back.
    return tw_originals_copy(storage, place.originals, name, failure) &&
           storage->remove(storage->user, tw_format("%s.damaged", name), failure) &&
           storage->remove(storage->user, backup_of(name), failure) &&
           storage->remove(storage->user, name, failure);
}

bool tw_save_remove(tw_save_place place, tw_failure *failure) {
    // To be locked, a folder must be made.
    if (tw_save_look(place, NULL).status == TW_SAVE_MISSING)
        return true;
    if (!tw_storage_lock(place.storage, failure))
        return false;
    bool is_gone = remove_files(place, failure);
    tw_storage_unlock(place.storage);
    return is_gone;
}
