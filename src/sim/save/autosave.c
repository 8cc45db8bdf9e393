// What is written unasked: the profile and the settings as they change, and a copy of each file
// that did not load whole.
#include "sim/save/format/slot.h"

enum {
    SECONDS_TO_RETRY = 5,
    LOOKS_IN_SECOND = 10,
};

// ---- Originals ---------------------------------------------------------------------------------

typedef struct originals_job {
    tw_save_job job;
    tw_saves *saves;
} originals_job;

void tw_saves_keep_original(tw_game *game, const char *slot, tw_wire file) {
    tw_saves *saves = game->saves;
    if (game->context.is_rerun || saves->is_in_memory)
        return;
    tw_save_jobs_finish(game);
    tw_save_place place = {.slot = slot,
                           .game_version = game->desc.saves.version,
                           .is_spare = !slot && saves->is_profile_spare};
    tw_original original = {.name = tw_copy_string(tw_save_place_name(place))};
    tw_buffer_write(&original.bytes, file.next, file.left);
    tw_log(TW_LOG_WARNING, "saves", "%s is kept as it was in %s", original.name,
           tw_original_copy_name(&original));
    *TW_PUSH(saves->originals) = original;
    saves->has_new_originals = true;
}

static bool copy_originals(tw_save_job *job) {
    tw_saves *saves = ((originals_job *)job)->saves;
    return tw_originals_copy(&saves->storage, &saves->originals, NULL, &job->failure);
}

static void report_originals(tw_game *game, tw_save_job *job) {
    (void)game;
    if (!job->has_worked)
        tw_log(TW_LOG_ERROR, "saves", "%s; its original is left in place", job->failure.text);
}

static void copy_new_originals(tw_game *game) {
    if (!game->saves->has_new_originals)
        return;
    game->saves->has_new_originals = false;
    originals_job *self = TW_NEW(originals_job);
    self->job.run = copy_originals;
    self->job.report = report_originals;
    self->saves = game->saves;
    tw_save_jobs_add(game, &self->job);
}

// ---- The profile -------------------------------------------------------------------------------

typedef struct profile_job {
    tw_save_job job;
    const tw_game *game; ///< Only for `tw_save_place_of`.
    tw_buffer file;
    bool writes_behind;
    char aside[TW_SLOT_NAME_SIZE];
} profile_job;

static bool write_profile(tw_save_job *job) {
    profile_job *self = (profile_job *)job;
    tw_failure newer;
    tw_save_place place = tw_profile_place(tw_save_place_of(self->game, NULL), &newer);
    tw_storage storage = *place.storage;
    if (self->writes_behind)
        storage.write = storage.write_behind;
    place.storage = &storage;
    return tw_save_write(place, &self->file, self->aside, &job->failure);
}

static void note_outcome(tw_saves *saves, bool is_written, const tw_failure *failure) {
    if (!is_written && !saves->has_profile_failed)
        tw_saves_tell_result(saves, TW_SLOT_SAVE, false, NULL, failure->text);
    saves->has_profile_failed = !is_written;
}

static void release_file(tw_game *game, tw_save_job *job) {
    (void)game;
    tw_buffer_free(&((profile_job *)job)->file);
}

static void report_profile(tw_game *game, tw_save_job *job) {
    const profile_job *self = (profile_job *)job;
    if (self->aside[0])
        tw_log_once(TW_LOG_WARNING, "saves",
                    "something else has changed the profile; what it wrote is now %s", self->aside);
    game->saves->is_profile_behind = job->has_worked && self->writes_behind;
    if (!game->saves->is_profile_behind)
        note_outcome(game->saves, job->has_worked, &job->failure);
}

/// Returns whether it had changed. A best score may change all through a game, so a storage that
/// cannot run jobs behind the game is at least asked to write behind it, if the game `goes_on`.
static bool keep_profile(tw_game *game, bool goes_on) {
    tw_saves *saves = game->saves;
    const tw_storage *storage = &saves->storage;
    tw_failure failure;
    if (saves->is_profile_behind)
        note_outcome(saves, storage->catch_up(storage->user, &failure), &failure);
    saves->is_profile_behind = false;
    if (saves->is_profile_locked || !tw_own_component(game, game->desc.saves.profile))
        return false;
    uint64_t hash = tw_profile_hash(game);
    if (hash == saves->profile_hash && !saves->has_profile_failed)
        return false;

    tw_buffer file = {0};
    tw_save_begin(&file, false, &(tw_save_contents){.version = game->desc.saves.version});
    if (!tw_put_profile(game, &file)) {
        tw_buffer_free(&file);
        note_outcome(saves, false, &(tw_failure){"it is too large"});
        return true;
    }
    tw_save_seal(&file);
    saves->profile_hash = hash;
    profile_job *self = TW_NEW(profile_job);
    *self = (profile_job){.job = {.run = write_profile,
                                  .report = report_profile,
                                  .release = release_file,
                                  .file = tw_hash_name(tw_save_file_name(NULL)),
                                  .size = file.capacity,
                                  .is_rewrite = true},
                          .game = game,
                          .file = file,
                          .writes_behind = goes_on && storage->write_behind &&
                                           !storage->run_behind && !storage->lock};
    tw_save_jobs_replace(game, tw_save_jobs_make_room(game, self->job.file), &self->job);
    return true;
}

void tw_saves_keep_profile(tw_game *game) {
    if (!game->saves->is_in_memory)
        keep_profile(game, false);
}

void tw_saves_keep_up(tw_game *game, bool is_ending) {
    tw_saves *saves = game->saves;
    copy_new_originals(game);
    if (saves->is_in_memory || (--saves->steps_until_look > 0 && !is_ending))
        return;
    // What has failed meanwhile gets one more try.
    if (is_ending)
        tw_save_jobs_finish(game);
    bool has_written = tw_settings_write(game);
    has_written |= keep_profile(game, !is_ending);
    if (is_ending)
        tw_save_jobs_finish(game);
    int second = game->desc.steps_per_second;
    saves->steps_until_look = saves->has_profile_failed ? SECONDS_TO_RETRY * second
                              : has_written             ? second
                                                        : second / LOOKS_IN_SECOND;
}

void tw_saves_keep_all(tw_game *game) {
    tw_visit visit;
    if (!tw_game_enter(game, __func__, TW_IN_HOST, &visit))
        return;
    tw_saves_keep_up(game, true);
    tw_game_leave(game, &visit);
}
