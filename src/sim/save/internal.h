// The inside of a game's saves. The files of this folder follow a request's course:
//
//     saves.c     making and freeing all this, and reading the storage when the game starts
//     requests.c  what a game asks of its slots, and serving that between steps
//     slots.c     the jobs that save and delete a slot, with thumbnail.c for its picture
//     autosave.c  what is written unasked: the profile and the settings
//     answers.c   the payload that tells a step what came of it
//     receive.c   what the step does with that: listing slots, giving results, and loading
//
// Below those, storage/ has the files and the queue of jobs, format/ what is in a file, renames/
// the names that have changed since it was written, and settings/ the settings file.
#pragma once

#include "sim/game/scenes.h"
#include "sim/game/snapshot.h"
#include "sim/save/format/contents.h"
#include "sim/save/saves.h"
#include "sim/save/settings/settings.h"
#include "sim/save/storage/files.h"
#include "sim/save/storage/jobs.h"

/// A snapshot from the middle of a step's finish, for saves that must leave out later changes.
typedef struct tw_fork {
    tw_snapshot *state;
    tw_finish finish;
    int saves_left; ///< That have yet to use it.
} tw_fork;

typedef struct tw_slot_request {
    tw_slot_action action;
    char slot[TW_SLOT_NAME_SIZE], label[TW_SLOT_LABEL_SIZE];
    tw_state_id resume_in;

    // Of a save from a step; see forks.c.
    bool may_fork;
    tw_asked_changes changes; ///< Those that came before it.
    tw_fork *fork;            ///< NULL if the slot holds the game as the step left it.
} tw_slot_request;

/// The answers that wait for the next live step, and what steps will know once those have arrived.
typedef struct tw_waiting_answers {
    tw_buffer bytes;
    tw_map slots;     ///< For each slot that they tell of, by its name's hash: whether it is there.
    int slots_gained; ///< Less those that are lost.
    int settings[TW_DEVICE_SETTING_COUNT];
} tw_waiting_answers;

typedef struct tw_profile_status {
    uint64_t hash;     ///< Of its value, as it was last read or sent to be written.
    tw_buffer carried; ///< What other builds of the game wrote in it; see format/profile.c.
    bool is_versioned; ///< As in `tw_save_location`.
    bool is_locked;    ///< This run must not write it.
    bool is_behind;    ///< The storage's `write_behind` has it, and `catch_up` has yet to be asked.
    bool has_failed;   ///< The latest write did.
} tw_profile_status;

/// While the game is a guest in a match, its slots are here. See transfer.h.
typedef struct tw_guest_saves {
    bool is_on;
    tw_memory_files files;
    tw_storage storage;
    tw_file_history history;
} tw_guest_saves;

enum {
    TW_MAX_RESULTS = 4096
};

struct tw_saves {
    // What steps see. Snapshots hold it. But loading leaves it alone and no hash covers it, so that
    // a loaded game hashes as one that never stopped.
    TW_ARRAY(tw_slot_info) slots; ///< Oldest first.
    TW_ARRAY(tw_slot_result) results;
    bool are_results_unseen; ///< No system has run since they came.

    // The storage.
    tw_storage storage;
    bool is_in_memory;
    tw_memory_files memory;
    tw_file_history history;
    tw_save_jobs jobs;
    tw_guest_saves guest;

    // Serving requests.
    TW_ARRAY(tw_slot_request) requests;
    TW_ARRAY(tw_fork *) forks;
    tw_snapshot *spares[2]; ///< Their memory is mapped already, so they fill quickly.
    int spare_count;
    size_t saved_size;       ///< Of the latest save's snapshot, in bytes.
    tw_failure slot_failure; ///< Of the latest request that has a result; empty if it worked.
    tw_waiting_answers answers;
    bool has_run_closing; ///< Since the latest step.
    bool is_closed;

    // Who draws thumbnails: at most one of the two.
    tw_photographer *photographer;
    tw_readback_starter *readback_starter;
    void *photographer_user;

    // Autosaving.
    tw_profile_status profile;
    tw_settings_status settings;
    bool has_new_originals;
    int steps_until_autosave;
};

// All that follows needs the game to be entered, unless it says otherwise.

// ---- saves.c -----------------------------------------------------------------------------------

/// Of a slot, or with NULL of the profile. A job may call this only for the profile.
tw_save_location tw_saves_locate(const tw_game *game, const char *slot);

/// A spare snapshot, or else a new one. One that is given back becomes a spare.
tw_snapshot *tw_saves_borrow_snapshot(tw_saves *saves);
void tw_saves_return_snapshot(tw_saves *saves, tw_snapshot *snapshot);

// ---- requests.c and forks.c --------------------------------------------------------------------

/// From a step that could not load the file with this checksum: it counts as damaged from now on.
/// With a `slot`, that is loaded again, which gives its backup.
void tw_saves_reject(tw_game *game, uint64_t checksum, const tw_failure *cause, const char *slot);

/// Puts in place of the game what its step would have left, had it asked for no change after
/// `save`.
void tw_saves_enter_fork(tw_game *game, const tw_slot_request *save);
void tw_saves_free_forks(tw_saves *saves);

// ---- thumbnail.c -------------------------------------------------------------------------------

/// Has the whole screen drawn: into `pixels`, or as the readback that it returns, or with no
/// photographer as neither. It leaves the game meanwhile, which frees the scratch memory.
tw_readback *tw_take_screenshot(tw_game *game, tw_pixels *pixels);

/// A copy of `picture` at a thumbnail's size; grey if it is empty. Any thread.
tw_pixels tw_thumbnail_shrink(tw_screen_desc screen, const tw_pixels *picture);

/// Sets the slot's image to `pixels`, or to grey if they are empty. NULL keeps what it has.
tw_image_id tw_thumbnail_show(tw_game *game, const char *slot, const tw_pixels *pixels);

// ---- slots.c -----------------------------------------------------------------------------------

/// Each gives its request one result, now or when its job has run. A save takes a screenshot.
void tw_slot_save(tw_game *game, const tw_slot_request *request);
void tw_slot_delete(tw_game *game, const tw_slot_request *request);
void tw_slot_refuse(tw_game *game, const tw_slot_request *request, const char *reason);

/// Waits for the jobs, and adds the file to the answers. Only a failure has its result now.
void tw_slot_read(tw_game *game, const char *slot);

// ---- autosave.c --------------------------------------------------------------------------------

/// Has the profile written if it has changed, and returns whether it had. A best score may change
/// all through a game. So while that `goes_on`, a storage that has no thread for jobs is at least
/// asked to write behind.
bool tw_autosave_profile(tw_game *game, bool goes_on);

/// From a step that could not load all of `file`, which it read from `slot` or with NULL as the
/// profile. The file gets a copy that nothing writes over.
void tw_saves_keep_original(tw_game *game, const char *slot, tw_wire file);

// ---- answers.c ---------------------------------------------------------------------------------

/// A payload holds any number of answers, each after its kind. These numbers are in replays.
typedef enum tw_answer_kind {
    TW_ANSWER_SLOT,     ///< A slot is the newest in the list, or is missing.
    TW_ANSWER_RESULT,   ///< What came of a request.
    TW_ANSWER_LOAD,     ///< A slot's file, to load.
    TW_ANSWER_PROFILE,  ///< The profile's file. Only when the game starts.
    TW_ANSWER_VOLUME,   ///< A volume from the settings file, or this machine's after a match.
    TW_ANSWER_SETTING,  ///< Another setting, whenever it changes.
    TW_ANSWER_OLD_SLOT, ///< As `TW_ANSWER_SLOT`, but it is listed by its date.
} tw_answer_kind;

/// An answer as a step reads it. Each kind fills what it has.
typedef struct tw_save_answer {
    tw_answer_kind kind;
    tw_slot_result result; ///< Its `slot` serves every kind that has one.
    tw_save_status status;
    tw_slot_head head;
    tw_wire file;
    int which, number; ///< Of a setting, as in `tw_stored_settings`; of a volume, from the first.
} tw_save_answer;

/// Each adds a waiting answer. A result's `slot` is NULL for the profile; a failure to write is
/// logged.
void tw_answer_slot(tw_saves *saves, tw_answer_kind kind, const tw_slot_summary *slot);
void tw_answer_result(tw_saves *saves, tw_slot_action action, bool has_worked, const char *slot,
                      const char *message);
void tw_answer_number(tw_saves *saves, tw_answer_kind kind, int which, int number);

/// The file of `slot`, or with NULL of the profile.
void tw_answer_file(tw_saves *saves, const char *slot, const tw_save_file *file);

/// Whether the list will have room for `slot`, once the waiting answers have arrived.
bool tw_saves_have_room_for(const tw_saves *saves, const char *slot);

/// Answers with the device settings that have changed. Then moves the waiting answers into the live
/// step's input, or drops them if that input is replaced.
void tw_send_answers(tw_game *game);

/// Takes any bytes. False at their end, or at an answer that makes no sense, which is logged.
bool tw_take_answer(tw_wire *in, tw_save_answer *answer);

// ---- receive.c ---------------------------------------------------------------------------------

/// NULL unless steps see it listed.
const tw_slot_info *tw_saves_find_slot(const tw_saves *saves, const char *slot);
