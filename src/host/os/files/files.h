// Files by UTF-8 path, on every system. This folder needs only the C library and the system, so it
// is a library of its own, which comes with `tickwork::core`. What needs SDL is in ../folders.h.
//
// A function that takes a `tw_failure` names the path and the cause in it; it may be NULL.
#pragma once

#include "base/buffer.h"
#include <stdio.h>
#include <tickwork/assets/host.h>

// ---- Paths -------------------------------------------------------------------------------------

/// The end of `path`, without its folders or its drive.
const char *tw_path_name(const char *path);

/// `folder` and `name` with one separator between, or `name` if `folder` is empty. For `tw_free`.
char *tw_path_join(const char *folder, const char *name);

/// Whether Windows keeps the name for a device: CON, PRN, AUX, NUL, or COM or LPT and a digit, in
/// any letter case and with any ending. The answer is the same on every system.
bool tw_name_is_reserved(const char *name);

/// `path` for a library that hands it to the system as it is: on Windows, a long one needs another
/// form. For `tw_free`.
char *tw_path_for_library(const char *path);

/// `path` with its links followed, or as it is if that fails. For `tw_free`.
char *tw_file_real_path(const char *path);

typedef enum tw_file_kind {
    TW_FILE_MISSING,
    TW_FILE_UNKNOWN, ///< The system will not say, as in a folder that may not be entered.
    TW_FILE_REGULAR,
    TW_FILE_FOLDER,
    TW_FILE_DEVICE, ///< Or a pipe, or a socket.
} tw_file_kind;

/// What is at `path`, with links followed.
tw_file_kind tw_file_kind_of(const char *path);

/// Whether anything is known to be at `path`, be it a file or a folder.
bool tw_file_exists(const char *path);

/// Whether both lead to one regular file; or, if either is missing, whether they are the same text.
/// False if either is NULL.
bool tw_file_is_same(const char *path, const char *other_path);

// ---- Whole files -------------------------------------------------------------------------------

/// Reads the whole of a regular file, up to `TW_MAX_FILE_SIZE`. Free it with `tw_blob_free`.
bool tw_file_read(const char *path, tw_blob *blob, tw_failure *failure);

/// Appends what a file or a pipe holds, with a zero byte after it that `size` does not count. Stops
/// soon after `bytes` has grown past `limit`, which is no failure: the caller compares the size.
bool tw_file_read_stream(const char *path, size_t limit, tw_buffer *bytes, tw_failure *failure);

/// Writes a file atomically: a draft beside it is synced to the disk and then renamed, so after any
/// failure or crash it is all of the old or all of the new. Links are followed. A device or a pipe,
/// which a rename would destroy, is written directly. No one can read the new file who could not
/// read the one that it replaces.
bool tw_file_write(const char *path, const void *bytes, size_t size, tw_failure *failure);

/// The same, for what a player typed or saved: only the file's owner can read it. On Windows the
/// folder decides who can, and in WebAssembly the host.
bool tw_file_write_private(const char *path, const void *bytes, size_t size, tw_failure *failure);

/// `tw_file_write_private` for writers that take turns, and so can share one `draft`, in the folder
/// of `path`. However many are killed, they leave one stray file at most. A link is replaced.
bool tw_file_write_through_draft(const char *path, const char *draft, const void *bytes,
                                 size_t size, tw_failure *failure);

/// Makes `text`, the bytes of a file, into UTF-8 with no byte order mark. UTF-16 is converted into
/// `converted`, which starts empty and is the caller's to free, and has a zero byte put after it.
/// Other bytes stay where they are, unchecked. Line endings are left alone.
///
/// The bytes are UTF-16 if they start with its mark, or with an ASCII character in UTF-16, which is
/// the rule of XML and JSON. A lone surrogate becomes U+FFFD. UTF-16 that is cut short fails, with
/// a message that names no file, and leaves nothing to free.
bool tw_decode_text(tw_bytes *text, tw_buffer *converted, tw_failure *failure);

// ---- Streams, for `fclose`. All are binary. Each opener returns NULL and sets errno on failure. -

/// Opens a file, and not a folder, to read.
FILE *tw_file_open(const char *path, tw_failure *failure);

typedef enum tw_write_mode {
    TW_WRITE_TRUNCATE, ///< Makes the file, or empties it.
    TW_WRITE_PRIVATE,  ///< The same, and from before its first byte only its owner can read it.
    TW_WRITE_NEW,      ///< Fails with EEXIST if anything is at the path, even a broken link.
    TW_WRITE_APPEND,   ///< Makes the file, or adds to its end.
} tw_write_mode;

/// Opens a file to write. The failure reads "cannot write PATH: CAUSE".
FILE *tw_file_open_to_write(const char *path, tw_write_mode mode, tw_failure *failure);

/// Flushes `file`, cuts it to `size` bytes, and moves to its new end. Sets errno on failure.
bool tw_file_truncate(FILE *file, uint64_t size);

int tw_file_descriptor(FILE *file);

// ---- Safe in a signal handler. Each sets errno on failure. -------------------------------------

/// Makes a private file that is new, as with `TW_WRITE_NEW`, and returns its descriptor, or -1.
int tw_descriptor_create(const char *path);

/// Writes all of the bytes, however many calls that takes.
bool tw_descriptor_write(int descriptor, const void *bytes, size_t size);

bool tw_descriptor_close(int descriptor);

/// Removes a file, and not a folder.
bool tw_file_remove(const char *path);

/// Makes a folder, and not its parents.
bool tw_folder_make(const char *path);

/// Waits until a folder's entries are on the disk. A folder that cannot be opened is passed over.
bool tw_folder_sync(const char *path);
