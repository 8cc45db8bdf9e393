// The inside of saving:
//
//     a step's requests -> serving -> jobs -> storage -> answers -> a payload of a step's input
//
// No step touches the storage, and only a payload changes what a step can see.
#pragma once

#include "base/wire.h"
#include "sim/draw/readback.h"
#include "sim/game/internal.h"
#include "sim/save/settings/settings.h"
#include "sim/save/storage/files.h"
#include "sim/save/storage/jobs.h"

/// What a payload holds, any number of each. These numbers are in replays.
typedef enum tw_answer_kind {
    TW_ANSWER_SLOT,     ///< Its name, its `tw_save_status`, and then a `tw_slot_head`.
    TW_ANSWER_RESULT,   ///< A `tw_slot_action`, whether it worked, the slot and a message.
    TW_ANSWER_LOAD,     ///< The slot, a message and the file.
    TW_ANSWER_PROFILE,  ///< The file. Only when the game starts, as is the next.
    TW_ANSWER_VOLUME,   ///< Which, as in `tw_kept_settings`; and how loud, in thousandths.
    TW_ANSWER_SETTING,  ///< The same for one that comes before the volumes, whenever it changes.
    TW_ANSWER_OLD_SLOT, ///< As `TW_ANSWER_SLOT`, but it is listed by its date and not as the
                        ///< newest.
} tw_answer_kind;

typedef struct tw_slot_request {
    tw_slot_action action;
    char slot[TW_SLOT_NAME_SIZE], label[TW_SLOT_LABEL_SIZE];
    tw_state_id resume_in;

    // Of a save from a step; see save_forks.c.
    bool may_fork;
    tw_asked_changes changes;
    struct tw_fork *fork; ///< NULL if the slot holds the game as the step left it.
} tw_slot_request;

/// A `tw_photographer` that does not wait. NULL if it cannot draw.
typedef tw_readback *tw_readback_starter(tw_game *game, int width, int height, void *user);

/// Takes the place of the game's photographer, until `tw_game_set_photographer` is called.
void tw_game_set_readback_starter(tw_game *game, tw_readback_starter *starter, void *user);

/// The whole screen, for a thumbnail: one of these, or neither.
typedef struct tw_screenshot {
    tw_pixels pixels;
    tw_readback *readback;
} tw_screenshot;

typedef struct tw_memory_file {
    char *name;
    tw_buffer bytes;
} tw_memory_file;

typedef struct tw_saves {
    // State. It rewinds; but loading leaves it alone, and the rules' hash leaves it out, so that a
    // loaded game hashes as one that never stopped.
    TW_ARRAY(tw_slot_info) slots; ///< Oldest first.
    TW_ARRAY(tw_slot_result) results;
    bool are_results_unseen; ///< No system has run since they came.

    // The outside world.
    tw_storage storage;
    bool is_in_memory, is_closed;
    TW_ARRAY(tw_memory_file) memory;
    TW_ARRAY(tw_slot_request) requests;
    TW_ARRAY(struct tw_fork *) forks;
    tw_save_jobs jobs;
    tw_snapshot *spare_snapshots[2]; ///< Their memory is mapped already, so they fill quickly.
    size_t saved_size;               ///< Of the latest save's snapshot.
    tw_failure slot_failure; ///< Of the latest request that has a result; empty if it worked.
    tw_buffer answers;
    tw_map slots_told; ///< Whether each slot that the answers tell of is there, by its name's hash.
    int slots_gained;  ///< By those answers.
    int told[TW_KEPT_VOLUMES]; ///< What `known` is once the answers have arrived.
    tw_photographer *photographer;
    tw_readback_starter *readback_starter; ///< In its place.
    void *photographer_user;

    // Jobs use these. The game's thread may once it has waited for them.
    TW_ARRAY(tw_refusal) refusals;
    tw_seen_files seen;
    tw_originals originals;

    uint64_t profile_hash;     ///< Of its value, as it was last read or sent to be written.
    tw_buffer carried_profile; ///< What other versions of the game wrote in it.
    bool has_new_originals;
    bool is_profile_spare, is_profile_locked, is_profile_behind, has_profile_failed;
    tw_kept_settings settings; ///< As they were last read or written.
    int steps_until_look;      ///< At the profile and the settings.
} tw_saves;

// ---- Serving: save_serving.c -------------------------------------------------------------------

/// `storage` may be NULL.
tw_saves *tw_saves_create(const tw_storage *storage);
void tw_saves_destroy(tw_saves *saves);

/// A spare snapshot, or else a new one. One that is given back, which may be NULL, becomes a spare.
tw_snapshot *tw_saves_borrow_snapshot(tw_saves *saves);
void tw_saves_return_snapshot(tw_saves *saves, tw_snapshot *snapshot);

/// Reads the storage, or takes what `run` says that it held, into the game's opening input.
void tw_saves_open(tw_game *game, const tw_run_desc *run);

tw_save_place tw_save_place_of(const tw_game *game, const char *slot);

/// Each adds to the answers. A result that is a failure to write is logged, and its `slot` may be
/// NULL.
void tw_saves_tell_result(tw_saves *saves, tw_slot_action action, bool has_worked, const char *slot,
                          const char *message);
void tw_saves_tell_slot(tw_saves *saves, tw_answer_kind kind, const tw_found_slot *slot);

/// Whether the list will have room for `slot`, once the answers have arrived.
bool tw_saves_have_room_for(const tw_saves *saves, const char *slot);

/// Moves the answers into the live step's input, unless a walk has given that some already.
void tw_saves_send(tw_game *game);

// ---- Requests: save_requests.c -----------------------------------------------------------------

/// Between steps, with the game not entered.
void tw_saves_serve(tw_game *game);

/// The same after running the `closing` hook; it returns when all is written. It does
/// nothing the second time.
void tw_saves_close(tw_game *game);

/// What a save from the last exit hooks will hold, since those take the game apart. NULL if such a
/// save is not to be kept. The caller destroys it.
tw_snapshot *tw_saves_last_state(const tw_game *game);

/// After those hooks, with the game not entered. It leaves the game fit only to be freed.
void tw_saves_serve_last(tw_game *game, const tw_snapshot *last_state);

/// From a step that could not load `file`: it counts as damaged from now on. With a `slot`, that is
/// loaded again, which gives its backup.
void tw_saves_refuse(tw_game *game, tw_wire file, const tw_failure *cause, const char *slot);

// ---- Slots: save_slots.c -----------------------------------------------------------------------

/// Each gives its request one result, now or when its job has run. A save takes over `screen`,
/// which may be empty.
void tw_slot_save(tw_game *game, const tw_slot_request *request, tw_screenshot screen);
void tw_slot_delete(tw_game *game, const tw_slot_request *request);
void tw_slot_turn_down(tw_game *game, const tw_slot_request *request, const char *reason);

/// Waits for the jobs, and adds the file to the answers. Only a failure has its result now.
void tw_slot_read(tw_game *game, const char *slot);

// ---- A save that later changes are left out of: save_forks.c -----------------------------------

/// Before each stage of a step's finish: keeps the game for the saves that have been followed by
/// a change.
void tw_saves_fork(tw_game *game, const struct tw_finish *finish);

/// Puts in place of the game what the step would have left, had it asked for no change after
/// this save.
void tw_saves_enter_fork(tw_game *game, const tw_slot_request *save);
void tw_saves_free_forks(tw_saves *saves);

// ---- What is kept unasked: save_keeping.c ------------------------------------------------------

/// Has the profile and the settings written if they have changed and it is time. If the game
/// `is_ending`, it is time, and this returns when all is written.
void tw_saves_keep_up(tw_game *game, bool is_ending);

/// The same as at the end, for a host that might not get that far. The game must not be entered.
void tw_saves_keep_all(tw_game *game);

/// Has the profile written if it has changed.
void tw_saves_keep_profile(tw_game *game);

/// From a step that could not load all of `file`, which it read from `slot` or with NULL as the
/// profile. The file gets a copy that nothing writes over.
void tw_saves_keep_original(tw_game *game, const char *slot, tw_wire file);

// ---- In memory: save_memory.c ------------------------------------------------------------------

tw_storage tw_memory_storage(tw_saves *saves);
void tw_memory_clear(tw_saves *saves);

/// The files in memory and what is on its way, for a player that is rewound along with the game.
void tw_saves_save_outside(const tw_game *game, tw_buffer *buffer);
void tw_saves_load_outside(tw_game *game, tw_reader *reader);

// ---- In a step: save_answers.c -----------------------------------------------------------------

/// The payload of answers among a step's input; or no bytes.
tw_wire tw_answers_in(const tw_step_input *input);

/// NULL unless steps see it listed.
const tw_slot_info *tw_saves_find_slot(const tw_saves *saves, const char *slot);

/// Starts a step. If that loads a slot, the input's records are used up.
tw_loading tw_saves_receive(tw_game *game, const tw_step_input *input);

/// Before and after the game's own enter hook, whose volumes are only defaults.
void tw_saves_receive_opening(tw_game *game);
void tw_saves_receive_volumes(tw_game *game);

void tw_saves_save(const tw_saves *saves, tw_buffer *buffer);
void tw_saves_load(tw_saves *saves, tw_reader *reader);

// ---- Thumbnails: save_thumbnail.c --------------------------------------------------------------

/// Empty if the game has no photographer, or that fails. The game must not be entered.
tw_screenshot tw_thumbnail_photograph(tw_game *game);
void tw_screenshot_free(tw_screenshot *screenshot);

/// Waits for the screenshot's pixels, and shrinks them. Empty if there are none. Any thread.
tw_pixels tw_thumbnail_from(tw_screen_desc screen, tw_screenshot *screenshot);

/// Of a thumbnail's size; grey if `picture` is empty. Any thread.
tw_pixels tw_thumbnail_shrink(tw_screen_desc screen, const tw_pixels *picture);

/// The slot's image, made from `pixels`, or grey if they are empty. NULL keeps what it has.
tw_image_id tw_thumbnail_show(tw_game *game, const char *slot, const tw_pixels *pixels);
