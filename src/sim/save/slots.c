// Saving, deleting and reading slots. The game's thread pays for a snapshot, and a job does the
// rest.
//
// The list of slots changes with the request, so that a game which looks for a free name, or for
// something to continue, sees its own saves at once. A job that fails puts the list right.
#include "sim/save/internal.h"
#include <string.h>

typedef struct slot_job {
    tw_save_job job;
    tw_slot_request request;
    tw_save_location at; ///< As it was at the request.

    // Of a save.
    tw_slot_head head;
    tw_snapshot *state;
    tw_pixels screen;
    tw_readback *readback; ///< Of the screen, if a GPU is still drawing it; or NULL.

    // What the job leaves for its report.
    tw_pixels thumbnail, aside_thumbnail;
    tw_slot_summary left;  ///< What the slot holds after a failure.
    tw_slot_summary aside; ///< Another copy's save that was in the way, if it has a name.
} slot_job;

// ---- In the job --------------------------------------------------------------------------------

/// Waits for the picture, and writes the file's bytes from a copy of the game. The real one goes
/// on.
static bool encode(slot_job *self, tw_buffer *file) {
    const tw_game_desc *desc = tw_game_description(self->job.game);
    if (self->readback)
        self->screen = self->readback->read(self->readback);
    if (self->screen.rgba)
        self->thumbnail = tw_thumbnail_shrink(desc->screen, &self->screen);
    tw_save_begin(file, true,
                  &(tw_save_contents){.version = desc->saves.version,
                                      .head = self->head,
                                      .thumbnail = self->thumbnail});
    tw_game *copy = tw_game_create_copy(desc, self->state);
    tw_game_enter(copy, __func__, TW_IN_HOST);
    bool fits = tw_put_game(copy, self->request.resume_in, file) ||
                tw_fail(&self->job.failure, "the game is too large to be loaded again");
    tw_game_leave(copy);
    tw_game_free(copy);
    tw_save_seal(file);
    return fits;
}

static bool write_slot(tw_save_job *job) {
    slot_job *self = (slot_job *)job;
    tw_buffer file = {0};
    char aside[TW_SLOT_NAME_SIZE] = "";
    bool is_written = encode(self, &file) && tw_save_write(self->at, &file, aside, &job->failure);
    tw_buffer_free(&file);
    if (aside[0]) {
        tw_save_location elsewhere = self->at;
        elsewhere.slot = aside;
        self->aside = tw_save_summarise(elsewhere, &self->aside_thumbnail);
        tw_save_note_seen(elsewhere, self->aside.checksum);
    }
    if (!is_written) {
        tw_pixels_free(&self->thumbnail);
        self->left = tw_save_summarise(self->at, &self->thumbnail);
    }
    return is_written;
}

static bool remove_slot(tw_save_job *job) {
    slot_job *self = (slot_job *)job;
    if (tw_save_remove(self->at, &job->failure))
        return true;
    self->left = tw_save_summarise(self->at, &self->thumbnail);
    return false;
}

static void undo_change(tw_save_job *job) {
    slot_job *self = (slot_job *)job;
    tw_pixels_free(&self->thumbnail);
    self->aside = (tw_slot_summary){0};
    self->left = tw_save_summarise(self->at, &self->thumbnail);
    // A storage that cannot be opened has listed nothing, and this is no reason to start.
    if (self->left.status == TW_SAVE_UNREADABLE)
        self->left.status = TW_SAVE_MISSING;
}

// ---- On the game's thread ----------------------------------------------------------------------

static void release_snapshot(tw_save_job *job) {
    slot_job *self = (slot_job *)job;
    tw_saves_return_snapshot(tw_game_saves(job->game), self->state);
    if (self->readback)
        self->readback->destroy(self->readback);
    tw_pixels_free(&self->screen);
}

static void answer_slot_job(const slot_job *self) {
    const tw_save_job *job = &self->job;
    tw_game *game = job->game;
    tw_saves *saves = tw_game_saves(game);
    const tw_slot_request *request = &self->request;
    if (self->aside.name[0]) {
        tw_log(TW_LOG_WARNING, "saves",
               "another copy of the game had saved in the slot \"%s\"; that is now the slot \"%s\"",
               request->slot, self->aside.name);
        tw_thumbnail_show(game, self->aside.name, &self->aside_thumbnail);
        tw_answer_slot(saves, TW_ANSWER_OLD_SLOT, &self->aside);
    }
    bool is_written = request->action == TW_SLOT_SAVE && job->has_worked && !job->successor;
    if (is_written || self->left.name[0])
        tw_thumbnail_show(game, request->slot, &self->thumbnail);
    if (self->left.name[0] && !tw_save_jobs_will_change(&saves->jobs, job->file))
        tw_answer_slot(saves, TW_ANSWER_OLD_SLOT, &self->left);
    tw_answer_result(saves, request->action, job->has_worked, request->slot,
                     job->has_worked ? "" : job->failure.text);
}

static void report_slot(tw_save_job *job) {
    slot_job *self = (slot_job *)job;
    // A job can outlast its match, and is then no news to the game that the guest has come back to.
    const tw_saves *saves = tw_game_saves(job->game);
    if (saves->guest.is_on || self->at.storage != &saves->guest.storage)
        answer_slot_job(self);
    tw_pixels_free(&self->thumbnail);
    tw_pixels_free(&self->aside_thumbnail);
}

static slot_job *make_job(tw_game *game, const tw_slot_request *request,
                          bool (*run)(tw_save_job *)) {
    slot_job *self = TW_NEW(slot_job);
    *self =
        (slot_job){.job = {.run = run, .undo = undo_change, .report = report_slot, .game = game},
                   .request = *request};
    self->at = tw_saves_locate(game, self->request.slot);
    self->job.file = run ? tw_hash_name(tw_save_file_name(request->slot)) : 0;
    return self;
}

/// Lists the slot as it will be if the job works.
static void list_as(tw_game *game, slot_job *self, tw_save_status status) {
    tw_slot_summary slot = {.status = status, .head = self->head};
    memcpy(slot.name, self->request.slot, sizeof slot.name);
    tw_answer_slot(tw_game_saves(game), TW_ANSWER_SLOT, &slot);
}

void tw_slot_save(tw_game *game, const tw_slot_request *request) {
    tw_saves *saves = tw_game_saves(game);
    slot_job *self = make_job(game, request, write_slot);
    self->job.is_rewrite = true;
    self->job.release = release_snapshot;
    self->readback = tw_take_screenshot(game, &self->screen);
    tw_save_job *replaced = tw_save_jobs_make_room(&saves->jobs, self->job.file);

    self->state = tw_saves_borrow_snapshot(saves);
    tw_take_snapshot(game, self->state);
    self->job.size = saves->saved_size = tw_snapshot_size(self->state);
    const tw_screen_desc *size = &tw_game_description(game)->screen;
    if (self->readback || self->screen.rgba)
        self->job.size += (size_t)size->width * (size_t)size->height * 4;
    self->head.step = tw_game_progress(game)->step;
    memcpy(self->head.label, request->label, sizeof request->label);
    if (saves->storage.now_ms)
        self->head.saved_at_ms =
            saves->storage.now_ms(saves->storage.user, &self->head.offset_minutes);
    list_as(game, self, TW_SAVE_GOOD);
    tw_save_jobs_replace(&saves->jobs, replaced, &self->job);
}

void tw_slot_delete(tw_game *game, const tw_slot_request *request) {
    slot_job *self = make_job(game, request, remove_slot);
    list_as(game, self, TW_SAVE_MISSING);
    tw_save_jobs_add(&tw_game_saves(game)->jobs, &self->job);
}

// It is a job only so that results keep the order of their requests.
void tw_slot_refuse(tw_game *game, const tw_slot_request *request, const char *reason) {
    slot_job *self = make_job(game, request, NULL);
    tw_fail(&self->job.failure, "%s", reason);
    tw_save_jobs_add(&tw_game_saves(game)->jobs, &self->job);
}

void tw_slot_read(tw_game *game, const char *slot) {
    tw_saves *saves = tw_game_saves(game);
    tw_save_jobs_finish(&saves->jobs);
    tw_save_location at = tw_saves_locate(game, slot);
    tw_save_file file = tw_save_read(at);
    if (file.status == TW_SAVE_MISSING)
        tw_fail(&file.message, "nothing is saved in the slot \"%s\"", slot);
    if (file.status == TW_SAVE_GOOD) {
        tw_save_note_seen(at, file.contents.checksum);
        saves->slot_failure = (tw_failure){0};
        tw_answer_file(saves, slot, &file);
    } else {
        tw_answer_result(saves, TW_SLOT_LOAD, false, slot, file.message.text);
    }
    tw_blob_free(&file.blob);
}
