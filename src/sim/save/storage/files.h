// Slots and the profile in a storage: their files' names, their backups, and what another running
// copy of the game has written there. All of these need this thread's scratch memory.
#pragma once

#include "base/map.h"
#include "base/memory.h"
#include "sim/save/format/envelope.h"

/// A file that turned out to be damaged behind its checksum, once a step tried to load it.
typedef struct tw_refusal {
    uint64_t checksum;
    tw_failure cause;
} tw_refusal;

/// The checksums of a file as this copy of the game knows it.
typedef struct tw_seen_file {
    uint64_t latest;    ///< That it listed, loaded or wrote.
    uint64_t attempted; ///< A write that fails at its very end has still replaced the file.
} tw_seen_file;

/// All zeros is empty.
typedef struct tw_seen_files {
    tw_map index; ///< By the hash of a file's name.
    TW_ARRAY(tw_seen_file) files;
} tw_seen_files;

void tw_seen_files_free(tw_seen_files *seen);

/// A file that lost something as it was loaded, and that is yet to be copied to a name of its own.
typedef struct tw_original {
    char *name; ///< That it was read under.
    tw_buffer bytes;
} tw_original;

typedef TW_ARRAY(tw_original) tw_originals;

void tw_originals_free(tw_originals *originals);

/// A slot, or with no name the profile.
typedef struct tw_save_place {
    const tw_storage *storage;
    const char *slot;
    int game_version;
    bool is_spare;              ///< The profile that this version keeps beside a newer one's.
    const tw_refusal *refusals; ///< These count as damaged.
    uint32_t refusal_count;
    tw_seen_files *seen;     ///< NULL if nothing else can write to the storage.
    tw_originals *originals; ///< Those of this place are copied before it changes. May be NULL.
} tw_save_place;

/// What is in a slot.
typedef struct tw_found_slot {
    char name[TW_SLOT_NAME_SIZE];
    tw_save_status status;
    tw_slot_head head; ///< This and the next are only of a good one.
    uint64_t checksum;
} tw_found_slot;

// ---- Names -------------------------------------------------------------------------------------

/// In scratch memory. Only small letters, digits, "-" and "_" stand for themselves, after a prefix,
/// so no name is a path, a device on Windows, or the same as another where case does not count.
const char *tw_save_file_name(const char *slot);
const char *tw_save_place_name(tw_save_place place);

/// False unless `file` is a slot's file or its backup.
bool tw_slot_of_file(const char *file, char slot[TW_SLOT_NAME_SIZE]);

// ---- Reading -----------------------------------------------------------------------------------

static inline uint64_t tw_blob_checksum(const tw_blob *file) {
    return tw_save_checksum((tw_wire){file->data, file->size, NULL});
}

/// Falls back on the backup. `message` says so, or what is wrong, or is empty. The caller frees
/// `file`.
tw_save_status tw_save_read(tw_save_place place, tw_blob *file, tw_save_contents *contents,
                            tw_failure *message);

/// The same, for a list. The caller frees `thumbnail`, which may be NULL.
tw_found_slot tw_save_look(tw_save_place place, tw_pixels *thumbnail);

/// `usual`; or the spare profile, and the reason, if that one is of a newer version.
tw_save_place tw_profile_place(tw_save_place usual, tw_failure *reason);

/// The player has been shown this file, so it may be saved over or deleted.
void tw_save_note_seen(tw_save_place place, uint64_t checksum);

// ---- Changing ----------------------------------------------------------------------------------

/// These do nothing in a storage that has no lock.
bool tw_storage_lock(const tw_storage *storage, tw_failure *failure);
void tw_storage_unlock(const tw_storage *storage);

/// The name of the copy, in scratch memory.
const char *tw_original_copy_name(const tw_original *original);

/// Writes the copies of those that were read under `name`, or with NULL of all, and forgets them.
bool tw_originals_copy(const tw_storage *storage, tw_originals *originals, const char *name,
                       tw_failure *failure);

/// What was there becomes the backup if it is good, and is set aside if it is damaged. What is
/// newer or unreadable stays, and this fails. What this copy has never seen is also kept under
/// `aside`: a slot's name, or for the profile a file's. That is otherwise left as it is.
bool tw_save_write(tw_save_place place, const tw_buffer *file, char aside[TW_SLOT_NAME_SIZE],
                   tw_failure *failure);

/// Fails if the slot holds a save that this copy has never seen.
bool tw_save_remove(tw_save_place place, tw_failure *failure);
