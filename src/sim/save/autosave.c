// What is written unasked: the profile and the settings as they change, and a copy of each file
// that lost something as it was loaded.
#include "sim/save/internal.h"

enum {
    CHECKS_PER_SECOND = 10, ///< For a change. After a write, the next check is a second later.
    SECONDS_TO_RETRY = 5,
};

void tw_saves_keep_original(tw_game *game, const char *slot, tw_wire file) {
    tw_saves *saves = tw_game_saves(game);
    if (tw_game_context(game)->is_rerun || saves->is_in_memory || saves->guest.is_on)
        return;
    tw_save_jobs_finish(&saves->jobs);
    tw_save_location at = tw_saves_locate(game, slot);
    at.is_versioned = !slot && saves->profile.is_versioned;
    const tw_memory_file *original =
        tw_memory_files_add(&saves->history.originals, tw_location_name(at), file.next, file.left);
    tw_log(TW_LOG_WARNING, "saves", "%s is kept as it was in %s", original->name,
           tw_original_copy_name(original));
    saves->has_new_originals = true;
}

static bool copy_originals(tw_save_job *job) {
    return tw_originals_copy(tw_saves_locate(job->game, NULL), NULL, &job->failure);
}

static void report_originals(tw_save_job *job) {
    if (!job->has_worked)
        tw_log(TW_LOG_ERROR, "saves", "%s; its original is left in place", job->failure.text);
}

typedef struct profile_job {
    tw_save_job job;
    tw_buffer file;
    bool writes_behind;
    char aside[TW_SLOT_NAME_SIZE];
} profile_job;

static bool write_profile(tw_save_job *job) {
    profile_job *self = (profile_job *)job;
    tw_save_location at = tw_profile_location(tw_saves_locate(job->game, NULL), NULL);
    tw_storage storage = *at.storage;
    if (self->writes_behind)
        storage.write = storage.write_behind;
    at.storage = &storage;
    return tw_save_write(at, &self->file, self->aside, &job->failure);
}

static void undo_profile(tw_save_job *job) {
    ((profile_job *)job)->aside[0] = 0;
}

/// Of several failures in a row, only the first gives a result.
static void note_outcome(tw_saves *saves, bool is_written, const tw_failure *failure) {
    if (!is_written && !saves->profile.has_failed)
        tw_answer_result(saves, TW_SLOT_SAVE, false, NULL, failure->text);
    saves->profile.has_failed = !is_written;
}

static void release_file(tw_save_job *job) {
    tw_buffer_free(&((profile_job *)job)->file);
}

static void report_profile(tw_save_job *job) {
    const profile_job *self = (profile_job *)job;
    tw_saves *saves = tw_game_saves(job->game);
    if (self->aside[0])
        tw_log_once(TW_LOG_WARNING, "saves",
                    "something else has changed the profile; what it wrote is now %s", self->aside);
    saves->profile.is_behind = job->has_worked && self->writes_behind;
    if (!saves->profile.is_behind)
        note_outcome(saves, job->has_worked, &job->failure);
}

bool tw_autosave_profile(tw_game *game, bool goes_on) {
    tw_saves *saves = tw_game_saves(game);
    tw_profile_status *profile = &saves->profile;
    const tw_saves_desc *desc = &tw_game_description(game)->saves;
    const tw_storage *storage = &saves->storage;
    tw_failure failure;
    if (profile->is_behind)
        note_outcome(saves, storage->catch_up(storage->user, &failure), &failure);
    profile->is_behind = false;
    const tw_value value = {desc->profile, tw_own_component(game, desc->profile)};
    if (saves->is_in_memory || saves->guest.is_on || profile->is_locked || !value.data)
        return false;
    uint64_t hash = tw_profile_hash(game);
    if (hash == profile->hash && !profile->has_failed)
        return false;

    tw_buffer file = {0};
    tw_save_begin(&file, false, &(tw_save_contents){.version = desc->version});
    if (!tw_put_single_value(value, &file)) {
        tw_buffer_free(&file);
        note_outcome(saves, false, &(tw_failure){"it is too large"});
        return true;
    }
    tw_buffer_write(&file, profile->carried.bytes, profile->carried.size);
    tw_save_seal(&file);
    profile->hash = hash;
    profile_job *self = TW_NEW(profile_job);
    *self =
        (profile_job){.job = {.run = write_profile,
                              .undo = undo_profile,
                              .report = report_profile,
                              .release = release_file,
                              .game = game,
                              .file = tw_hash_name(tw_save_file_name(NULL)),
                              .size = file.capacity,
                              .is_rewrite = true},
                      .file = file,
                      .writes_behind = goes_on && storage->write_behind && !storage->run_behind &&
                                       !storage->run_later && !storage->lock};
    tw_save_job *replaced = tw_save_jobs_make_room(&saves->jobs, self->job.file);
    tw_save_jobs_replace(&saves->jobs, replaced, &self->job);
    return true;
}

void tw_saves_autosave(tw_game *game, bool is_ending) {
    tw_saves *saves = tw_game_saves(game);
    if (saves->has_new_originals) {
        saves->has_new_originals = false;
        tw_save_job *job = TW_NEW(tw_save_job);
        *job = (tw_save_job){.run = copy_originals, .report = report_originals, .game = game};
        tw_save_jobs_add(&saves->jobs, job);
    }
    if (saves->is_in_memory || (--saves->steps_until_autosave > 0 && !is_ending))
        return;
    // What has failed meanwhile gets one more try.
    if (is_ending)
        tw_save_jobs_finish(&saves->jobs);
    bool has_written = tw_settings_write_if_changed(game);
    has_written |= tw_autosave_profile(game, !is_ending);
    if (is_ending)
        tw_save_jobs_finish(&saves->jobs);
    int second = tw_game_description(game)->steps_per_second;
    saves->steps_until_autosave = saves->profile.has_failed ? SECONDS_TO_RETRY * second
                                  : has_written             ? second
                                                            : second / CHECKS_PER_SECOND;
}

void tw_saves_flush(tw_game *game) {
    if (!tw_game_enter(game, __func__, TW_IN_HOST))
        return;
    tw_saves_autosave(game, true);
    tw_game_leave(game);
}
