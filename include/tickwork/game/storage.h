/// Where a game's saves and settings are kept. `tw_run` supplies a folder,
/// `tw_folder_storage_create` makes one for a game that is stepped by hand, and a console's port or
/// a test can fill in its own.
#pragma once

#include <tickwork/assets/host.h>

TW_BEGIN_C

typedef struct tw_game tw_game;

typedef enum tw_read_status {
    TW_READ_DONE,
    TW_READ_MISSING,
    TW_READ_FAILED, ///< It may be there, so the engine will not write over it.
} tw_read_status;

/// Files have plain names of small ASCII letters, digits and "-_%.". The functions are called
/// between steps, on whichever thread is running the game. With `run_behind`, its work calls those
/// that read, write, remove and lock, and the game's thread then waits for it before it reads.
typedef struct tw_storage {
    void *user;
    /// Fills `file`, made with `tw_blob_make`, which the game then owns. `settings.txt` must come
    /// as UTF-8; if it is UTF-16, the game logs that, and neither uses nor replaces it.
    tw_read_status (*read)(void *user, const char *name, tw_blob *file, tw_failure *failure);
    /// Whatever happens meanwhile, the file must afterwards be all of the old or all of the new.
    bool (*write)(void *user, const char *name, const void *bytes, size_t size,
                  tw_failure *failure);
    /// It is no failure if there is no such file.
    bool (*remove)(void *user, const char *name, tw_failure *failure);
    /// Calls `found` for each file, in any order.
    void (*list)(void *user, void (*found)(const char *name, void *list), void *list);

    /// The time since 1970 in UTC, and how far the player's clock is ahead of that. May be NULL.
    int64_t (*now_ms)(void *user, int *offset_minutes);

    /// Both or neither. The first is `write` for the profile during play, in a storage with no
    /// `run_behind` and no `lock`: it copies the bytes, and may return before they are written.
    /// `read`, `write` and `remove` must wait for that, as `catch_up` does, which fails if any such
    /// write has since it was last called.
    bool (*write_behind)(void *user, const char *name, const void *bytes, size_t size,
                         tw_failure *failure);
    bool (*catch_up)(void *user, tw_failure *failure);

    /// Calls `work` on another thread, after all earlier work; `catch_up` waits for it. Saves are
    /// then encoded and written there, and a result reaches the first step after its save is done.
    /// If this is NULL, they are written between steps, and the very next step has the result.
    void (*run_behind)(void *user, void (*work)(void *argument), void *argument);

    /// Both or neither. From one to the other, no other running copy of the game may hold the lock.
    bool (*lock)(void *user, tw_failure *failure);
    void (*unlock)(void *user);

    /// In place of `run_behind`, for a storage that cannot be waited for, as a browser's. It calls
    /// `work` later, between steps on the game's thread, and keeps all or none of what that
    /// changes. Before any later work it calls `done`: with NULL if all is kept for good, or else
    /// with the cause, and then `work` may have been left out. `catch_up` is called only as the
    /// game ends, and must do all that at once, as well as it can.
    void (*run_later)(void *user, void (*work)(void *argument),
                      void (*done)(void *argument, const tw_failure *failure), void *argument);
} tw_storage;

/// Draws the thumbnails of slots, as `tw_render_to_pixels` does; false if it cannot.
typedef bool tw_photographer(tw_game *game, int width, int height, tw_pixels *pixels, void *user);
void tw_game_set_photographer(tw_game *game, tw_photographer *photographer, void *user);

/// `tw_save` and `tw_load` for a game's host, between steps. The save is written before this
/// returns, or in a browser begun, and the load is the next step. Each returns false if it has
/// failed so far.
bool tw_game_save(tw_game *game, const char *slot, tw_failure *failure);
bool tw_game_load(tw_game *game, const char *slot, tw_failure *failure);

TW_END_C
