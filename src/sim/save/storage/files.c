// Reading, writing and removing saves so that no good file is ever lost. Beside a file NAME there
// may be:
//
//     NAME.backup         what it held before the latest write
//     NAME.damaged        what it held, if that could not be read
//     NAME.kept-CHECKSUM  an original: what it held when a load had to drop something
//     NAME.other          of the profile: what another copy of the game wrote there
#include "sim/save/storage/files.h"

#include "base/hash.h"
#include "base/scan.h"
#include <assert.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_ASIDE = 999 ///< Saves by other copies of the game, for one slot.
};

// ---- Names -------------------------------------------------------------------------------------

const char *tw_save_file_name(const char *slot) {
    if (!slot)
        return "profile.save";
    char *name = tw_scratch(char, (int)strlen(slot) * 3 + 1), *end = name;
    for (const uint8_t *at = (const uint8_t *)slot; *at; at++) {
        if ((*at >= 'a' && *at <= 'z') || (*at >= '0' && *at <= '9') || *at == '-' || *at == '_')
            *end++ = (char)*at;
        else
            end += snprintf(end, sizeof "%ff", "%%%02x", *at);
    }
    return tw_format("slot-%s.save", name);
}

const char *tw_location_name(tw_save_location at) {
    return at.is_versioned ? tw_format("profile-%d.save", at.game_version)
                           : tw_save_file_name(at.slot);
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

/// Reads the file `name` as the kind of save that belongs `at` this location.
static tw_save_file read_one(tw_save_location at, const char *name) {
    tw_save_file file = {.status = TW_SAVE_UNREADABLE};
    tw_read_status read = at.storage->read(at.storage->user, name, &file.blob, &file.message);
    if (read == TW_READ_MISSING) {
        file.status = TW_SAVE_MISSING;
        tw_fail(&file.message, "%s is missing", name);
    } else if (read == TW_READ_DONE && file.blob.size > TW_MAX_SAVE_BYTES) {
        tw_fail(&file.message, "%s is over %d MiB", name, TW_MAX_SAVE_BYTES >> 20);
    } else if (read == TW_READ_DONE) {
        tw_failure cause;
        file.status = tw_save_unseal((tw_wire){file.blob.data, file.blob.size, NULL},
                                     at.slot != NULL, at.game_version, &file.contents, &cause);
        for (uint32_t i = 0; i < at.history->rejected.count && file.status == TW_SAVE_GOOD; i++) {
            if (at.history->rejected.items[i].checksum == file.contents.checksum) {
                file.status = TW_SAVE_DAMAGED;
                cause = at.history->rejected.items[i].cause;
            }
        }
        if (file.status != TW_SAVE_GOOD)
            tw_fail(&file.message, "%s %s", name, cause.text);
    }
    return file;
}

/// The same, for a caller that needs only the status, the message and the checksum.
static tw_save_file examine(tw_save_location at, const char *name) {
    tw_save_file file = read_one(at, name);
    tw_blob_free(&file.blob);
    return file;
}

static bool is_lost(tw_save_status status) {
    return status == TW_SAVE_MISSING || status == TW_SAVE_DAMAGED;
}

tw_save_file tw_save_read(tw_save_location at) {
    const char *name = tw_location_name(at);
    tw_save_file file = read_one(at, name);
    if (!is_lost(file.status))
        return file;

    tw_blob_free(&file.blob);
    tw_save_file backup = read_one(at, backup_of(name));
    if (backup.status == TW_SAVE_MISSING) {
        tw_blob_free(&backup.blob);
        return file;
    }
    const tw_failure own = backup.message;
    tw_fail(&backup.message, "%s; %s", file.message.text,
            backup.status == TW_SAVE_GOOD ? "its backup is used instead" : own.text);
    return backup;
}

tw_slot_summary tw_save_summarise(tw_save_location at, tw_pixels *thumbnail) {
    tw_save_file file = tw_save_read(at);
    tw_slot_summary summary = {.status = file.status};
    tw_copy_text(summary.name, sizeof summary.name, at.slot, strlen(at.slot));
    const tw_pixels *picture = &file.contents.thumbnail;
    *thumbnail = (tw_pixels){0};
    if (file.status == TW_SAVE_GOOD) {
        summary.head = file.contents.head;
        summary.checksum = file.contents.checksum;
        if (picture->rgba) {
            *thumbnail = tw_pixels_make(picture->width, picture->height);
            memcpy(thumbnail->rgba, picture->rgba,
                   (size_t)picture->width * (size_t)picture->height * 4);
        }
    }
    tw_blob_free(&file.blob);
    return summary;
}

tw_save_location tw_profile_location(tw_save_location usual, tw_failure *reason) {
    tw_save_file file = tw_save_read(usual);
    tw_blob_free(&file.blob);
    tw_fail(reason, "%s", file.message.text);
    usual.is_versioned = file.status == TW_SAVE_NEWER;
    return usual;
}

// ---- What other copies of the game write -------------------------------------------------------

/// It lasts until the next call.
static tw_seen_file *seen_at(tw_save_location at) {
    tw_file_history *history = at.history;
    uint64_t name = tw_hash_name(tw_location_name(at));
    if (tw_map_get(&history->seen_indices, name) == TW_MISSING) {
        tw_map_put(&history->seen_indices, name, history->seen.count);
        *TW_PUSH(history->seen) = (tw_seen_file){0};
    }
    return &history->seen.items[tw_map_get(&history->seen_indices, name)];
}

void tw_save_note_seen(tw_save_location at, uint64_t checksum) {
    seen_at(at)->latest = checksum;
}

/// Whether it is a good save that this run has not seen at this location.
static bool is_by_another_copy(tw_save_location at, const tw_save_file *file) {
    if (!at.history->is_shared || file->status != TW_SAVE_GOOD)
        return false;
    const tw_seen_file *seen = seen_at(at);
    return file->contents.checksum != seen->latest && file->contents.checksum != seen->attempted;
}

bool tw_storage_lock(const tw_storage *storage, tw_failure *failure) {
    return !storage->lock || storage->lock(storage->user, failure);
}

void tw_storage_unlock(const tw_storage *storage) {
    if (storage->lock)
        storage->unlock(storage->user);
}

/// For each `number` from 1: "quick (2)", "quick (3)"; or "profile.save.other",
/// "profile.save.other2".
static const char *name_aside(tw_save_location at, int number) {
    if (!at.slot)
        return tw_format("%s.other%s", tw_location_name(at),
                         number > 1 ? tw_format("%d", number) : "");
    char start[TW_SLOT_NAME_SIZE - sizeof " (1000)" + 1];
    tw_copy_text(start, sizeof start, at.slot, strlen(at.slot));
    return tw_format("%s (%d)", start, number + 1);
}

/// Whether the file `name` is free, or holds only the save that this run is about to replace. So
/// two copies that take turns need one such file between them.
static bool may_set_aside_in(tw_save_location at, const char *name) {
    const tw_save_file file = examine(at, name);
    if (file.status == TW_SAVE_MISSING)
        return examine(at, backup_of(name)).status == TW_SAVE_MISSING;
    return file.status == TW_SAVE_GOOD && !is_by_another_copy(at, &file);
}

static bool set_aside(tw_save_location at, const tw_save_file *theirs,
                      char aside[TW_SLOT_NAME_SIZE], tw_failure *failure) {
    for (int number = 1; number <= MAX_ASIDE; number++) {
        const char *name = name_aside(at, number);
        const size_t length = strlen(name);
        const char *file = at.slot ? tw_save_file_name(name) : name;
        if (!may_set_aside_in(at, file))
            continue;
        if (!at.storage->write(at.storage->user, file, theirs->blob.data, theirs->blob.size,
                               failure))
            return false;
        tw_copy_text(aside, TW_SLOT_NAME_SIZE, name, length);
        tw_save_note_seen(at, theirs->contents.checksum);
        return true;
    }
    return tw_fail(failure, "another copy of the game has changed %s, which cannot be set aside",
                   tw_location_name(at));
}

// ---- Originals ---------------------------------------------------------------------------------

static void copy_into(tw_memory_files *files, const tw_memory_file *file) {
    tw_memory_files_add(files, file->name, file->bytes.bytes, file->bytes.size);
}

const char *tw_original_copy_name(const tw_memory_file *original) {
    tw_wire file = {original->bytes.bytes, original->bytes.size, NULL};
    return tw_format("%s.kept-%08x", original->name, (unsigned)(uint32_t)tw_save_checksum(file));
}

bool tw_originals_copy(tw_save_location at, const char *name, tw_failure *failure) {
    for (uint32_t i = at.history->originals.count; i-- > 0;) {
        tw_memory_file *original = &at.history->originals.items[i];
        if (name && strcmp(original->name, name) != 0)
            continue;
        if (!at.storage->write(at.storage->user, tw_original_copy_name(original),
                               original->bytes.bytes, original->bytes.size, failure))
            return false;
        if (at.history->has_checkpoint)
            copy_into(&at.history->copied_originals, original);
        tw_memory_files_drop(&at.history->originals, original);
    }
    return true;
}

// ---- The history -------------------------------------------------------------------------------

void tw_file_history_free(tw_file_history *history) {
    assert(!history->has_checkpoint);
    tw_memory_files_free(&history->originals);
    tw_free(history->rejected.items);
    tw_free(history->seen.items);
    tw_free(history->seen_before.items);
    tw_map_free(&history->seen_indices);
}

void tw_file_history_checkpoint(tw_file_history *history) {
    assert(!history->has_checkpoint);
    history->has_checkpoint = true;
    for (uint32_t i = 0; i < history->seen.count; i++)
        *TW_PUSH(history->seen_before) = history->seen.items[i];
}

void tw_file_history_settle(tw_file_history *history, bool are_kept) {
    if (history->has_checkpoint && !are_kept) {
        for (uint32_t i = 0; i < history->seen.count; i++)
            history->seen.items[i] =
                i < history->seen_before.count ? history->seen_before.items[i] : (tw_seen_file){0};
        for (uint32_t i = 0; i < history->copied_originals.count; i++)
            copy_into(&history->originals, &history->copied_originals.items[i]);
    }
    history->has_checkpoint = false;
    history->seen_before.count = 0;
    tw_memory_files_free(&history->copied_originals);
}

// ---- Changing ----------------------------------------------------------------------------------

/// Copies the file that is about to be replaced, or says why it must stay.
static bool back_up(tw_save_location at, char aside[TW_SLOT_NAME_SIZE], tw_failure *failure) {
    const char *name = tw_location_name(at);
    tw_save_file old = read_one(at, name);
    const tw_save_file loadable = is_lost(old.status) ? examine(at, backup_of(name)) : old;
    bool is_safe = true;
    if (loadable.status == TW_SAVE_NEWER || loadable.status == TW_SAVE_UNREADABLE)
        is_safe = tw_fail(failure, "%s, so it is left as it is", loadable.message.text);
    else if (is_by_another_copy(at, &old))
        is_safe = set_aside(at, &old, aside, failure);
    const char *copy = old.status == TW_SAVE_GOOD ? backup_of(name) : tw_format("%s.damaged", name);
    if (is_safe && old.status != TW_SAVE_MISSING)
        is_safe = at.storage->write(at.storage->user, copy, old.blob.data, old.blob.size, failure);
    tw_blob_free(&old.blob);
    return is_safe;
}

bool tw_save_write(tw_save_location at, const tw_buffer *file, char aside[TW_SLOT_NAME_SIZE],
                   tw_failure *failure) {
    const char *name = tw_location_name(at);
    if (file->size > TW_MAX_SAVE_BYTES)
        return tw_fail(failure, "%s would be over %d MiB", name, TW_MAX_SAVE_BYTES >> 20);
    if (!tw_storage_lock(at.storage, failure))
        return false;
    uint64_t checksum = tw_save_checksum((tw_wire){file->bytes, file->size, NULL});
    bool is_written = tw_originals_copy(at, name, failure) && back_up(at, aside, failure);
    if (is_written) {
        seen_at(at)->attempted = checksum;
        is_written = at.storage->write(at.storage->user, name, file->bytes, file->size, failure);
    }
    if (is_written)
        tw_save_note_seen(at, checksum);
    tw_storage_unlock(at.storage);
    return is_written;
}

bool tw_save_remove(tw_save_location at, tw_failure *failure) {
    const tw_storage *storage = at.storage;
    const char *name = tw_location_name(at);
    // Locking would make the folder, which a game that has saved nothing should not leave behind.
    if (examine(at, name).status == TW_SAVE_MISSING &&
        examine(at, backup_of(name)).status == TW_SAVE_MISSING)
        return true;
    if (!tw_storage_lock(storage, failure))
        return false;
    const tw_save_file file = examine(at, name);
    bool is_ours =
        !is_by_another_copy(at, &file) ||
        tw_fail(failure, "another copy of the game has saved there since this one read it");
    // The file goes last: left alone, its backup would bring an older game back.
    bool is_gone = is_ours && tw_originals_copy(at, name, failure) &&
                   storage->remove(storage->user, tw_format("%s.damaged", name), failure) &&
                   storage->remove(storage->user, backup_of(name), failure) &&
                   storage->remove(storage->user, name, failure);
    tw_storage_unlock(storage);
    return is_gone;
}
