// Slots and the profile as files in a storage: their names, their backups, and the rules that keep
// a save from being lost, even to another running copy of the game. This knows nothing of the game
// itself. Names and messages are in this thread's scratch memory.
#pragma once

#include "base/map.h"
#include "base/memory.h"
#include "sim/save/format/envelope.h"

// ---- Files in memory: memory.c ------------------------------------------------------------------

typedef struct tw_memory_file {
    char *name;
    tw_buffer bytes;
} tw_memory_file;

/// All zeros is empty.
typedef TW_ARRAY(tw_memory_file) tw_memory_files;

/// Appends a copy, whatever names are there. A file that is dropped gives its place to the last.
tw_memory_file *tw_memory_files_add(tw_memory_files *files, const char *name, const void *bytes,
                                    size_t size);
void tw_memory_files_drop(tw_memory_files *files, tw_memory_file *file);
void tw_memory_files_free(tw_memory_files *files);

/// It can only read, write and remove. `files` must outlast it.
tw_storage tw_memory_storage(tw_memory_files *files);

/// A copy of the files, as bytes for this process alone.
void tw_memory_files_save(const tw_memory_files *files, tw_buffer *buffer);
void tw_memory_files_load(tw_memory_files *files, tw_wire *in);

// ---- Saves in a storage -------------------------------------------------------------------------

/// A file whose checksum is right, but which turned out to be damaged when a step loaded it.
typedef struct tw_rejected_file {
    uint64_t checksum;
    tw_failure cause;
} tw_rejected_file;

/// The checksums by which this run knows a file. One with any other was written by another copy.
typedef struct tw_seen_file {
    uint64_t latest;    ///< That it listed, loaded or wrote.
    uint64_t attempted; ///< A write that fails at its very end has still replaced the file.
} tw_seen_file;

/// What this run has learned of a storage's files. All zeros is empty. Jobs use it, so the game's
/// thread may only once it has waited for them.
typedef struct tw_file_history {
    bool is_shared; ///< Other copies of the game may write to the storage.
    TW_ARRAY(tw_rejected_file) rejected;
    TW_ARRAY(tw_seen_file) seen;
    tw_map seen_indices; ///< By the hash of a file's name.
    /// Files that lost something as they were loaded, and have yet to get a copy of their own.
    tw_memory_files originals;

    // From a checkpoint until it is settled.
    bool has_checkpoint;
    TW_ARRAY(tw_seen_file) seen_before;
    tw_memory_files copied_originals;
} tw_file_history;

void tw_file_history_free(tw_file_history *history);

/// These go around changes that a storage may undo after it has accepted them. Unless those
/// `are_kept`, the history forgets them too.
void tw_file_history_checkpoint(tw_file_history *history);
void tw_file_history_settle(tw_file_history *history, bool are_kept);

/// Where a slot or the profile is kept.
typedef struct tw_save_location {
    const tw_storage *storage;
    tw_file_history *history;
    const char *slot; ///< NULL for the profile.
    int game_version;
    bool is_versioned; ///< It is this version's own profile, beside one that a newer version wrote.
} tw_save_location;

/// What the list of slots shows of one.
typedef struct tw_slot_summary {
    char name[TW_SLOT_NAME_SIZE];
    tw_save_status status;
    tw_slot_head head; ///< This and the checksum are zero unless the slot is good.
    uint64_t checksum;
} tw_slot_summary;

/// The file of a slot, or with NULL of the profile. Only small letters, digits, "-" and "_" stand
/// for themselves, after a prefix. So no name is a path, a device on Windows, or the same as
/// another where case does not count.
const char *tw_save_file_name(const char *slot);
const char *tw_location_name(tw_save_location at);

/// False unless `file` is a slot's file or its backup.
bool tw_slot_of_file(const char *file, char slot[TW_SLOT_NAME_SIZE]);

/// A file that has been read, with what its envelope holds. Free `blob` with `tw_blob_free`.
typedef struct tw_save_file {
    tw_save_status status;
    tw_blob blob;
    tw_save_contents contents;
    tw_failure message; ///< What is wrong, or that the backup was used; or empty.
} tw_save_file;

/// Falls back on the backup if the file is missing or damaged.
tw_save_file tw_save_read(tw_save_location at);

/// Reads a slot for the list. The caller frees `thumbnail`.
tw_slot_summary tw_save_summarise(tw_save_location at, tw_pixels *thumbnail);

/// `usual`; or, if the profile there is of a newer version, this version's own, and the reason.
tw_save_location tw_profile_location(tw_save_location usual, tw_failure *reason);

/// Notes that the player has been shown this file, so that it may be saved over or deleted.
void tw_save_note_seen(tw_save_location at, uint64_t checksum);

/// These do nothing in a storage that has no lock.
bool tw_storage_lock(const tw_storage *storage, tw_failure *failure);
void tw_storage_unlock(const tw_storage *storage);

/// The name that an original is copied to.
const char *tw_original_copy_name(const tw_memory_file *original);

/// Copies the originals that were read under `name`, or with NULL all of them, and forgets them.
bool tw_originals_copy(tw_save_location at, const char *name, tw_failure *failure);

/// What was there becomes the backup if it is good, and is set aside if it is damaged. What is
/// newer or unreadable stays, and this fails. A save by another copy of the game is also kept under
/// a new name, which is put in `aside`: a slot's name, or for the profile a file's.
bool tw_save_write(tw_save_location at, const tw_buffer *file, char aside[TW_SLOT_NAME_SIZE],
                   tw_failure *failure);

/// Fails if the slot holds a save that this run has never seen.
bool tw_save_remove(tw_save_location at, tw_failure *failure);
