// The recorder observes a game, and writes each live step's input and hash as a replay. With an
// output it writes a chunk in each second of play; without, it keeps the bytes in case of a crash.
#include "play/replay/recorder.h"

#include "play/replay/write.h"
#include "sim/assets/entries.h"
#include "sim/game/scenes.h"
#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum {
    CHUNK_BYTES = 64 << 10,
    KEPT_MARGIN_BYTES = 1 << 20,
    ENDING_BYTES = 1 << 10, ///< More than the last hash, the end and a chunk's frame take.
};

struct tw_recorder {
    tw_game *game; ///< NULL before it is made, and after it is destroyed.
    tw_replay_writer writer;
    tw_output output;
    uint64_t bytes_written;
    tw_recorder_progress progress;
    uint32_t payloads_written; ///< Of this step.
    bool is_only_for_crash;    ///< It stops at `TW_MAX_KEPT_BYTES`.
    bool is_in_step, has_stopped;
    tw_failure failure; ///< Why it has stopped.
};

/// Records no more, and keeps the reason.
#define stop(self, ...) ((self)->has_stopped = !tw_fail(&(self)->failure, __VA_ARGS__))

static bool is_running(const tw_recorder *self, tw_failure *failure) {
    return !self->has_stopped || tw_fail(failure, "%s", self->failure.text);
}

static bool has_output(const tw_recorder *self) {
    return self->output.write != NULL;
}

static void write_out(tw_recorder *self, size_t size) {
    if (!self->output.write(self->output.user, self->writer.out.bytes, size))
        stop(self, "cannot write %s: %s", self->output.name, strerror(errno));
    self->bytes_written += size;
}

static void write_chunks(tw_recorder *self) {
    tw_replay_writer_seal(&self->writer);
    if (!has_output(self))
        return;
    write_out(self, self->writer.sealed);
    tw_replay_writer_drain(&self->writer);
}

void tw_recorder_flush(tw_recorder *recorder) {
    if (has_output(recorder) && !recorder->has_stopped)
        write_chunks(recorder);
}

static const char *name_of_id(const tw_game *game, uint64_t id) {
    return id < TW_CONTROL_LIMIT ? tw_control_name((tw_control)id)
                                 : tw_input_action_name(tw_game_input(game), id);
}

static void write_new_payloads(tw_recorder *self, const tw_step_input *input) {
    while (self->payloads_written < input->payloads.count)
        tw_replay_put_payload(&self->writer, input,
                              &input->payloads.items[self->payloads_written++]);
}

static void write_new_assets(tw_recorder *self, const tw_assets *assets) {
    tw_recorder_progress *done = &self->progress;
    for (const tw_measured_image *image; (image = tw_assets_measured(assets, done->images_written));
         done->images_written++)
        tw_replay_put_image(&self->writer, image->name, image->width, image->height);
    for (const tw_read_file *file; (file = tw_assets_read_file(assets, done->files_written));
         done->files_written++)
        tw_replay_put_file(&self->writer, file->name, file->hash);
}

static void begin_step(const tw_game *game, const tw_step_input *input, void *user) {
    tw_recorder *self = user;
    if (!self->has_stopped && tw_game_progress(game)->step != self->progress.step) {
        tw_recorder_flush(self);
        stop(self, "the recording stops at step %" PRIu64 ", as the game was restored",
             self->progress.step);
    }
    if (self->has_stopped)
        return;
    for (uint32_t i = 0; i < input->records.count; i++) {
        const tw_input_record *record = &input->records.items[i];
        bool has_id = tw_record_forms[record->kind].has_id;
        tw_replay_put_record(&self->writer, record, has_id ? name_of_id(game, record->id) : NULL);
    }
    self->payloads_written = 0;
    write_new_payloads(self, input);
    self->is_in_step = true;
}

/// The limit of the format that has been passed, or NULL. The reader would refuse the whole file.
static const char *find_passed_limit(const tw_recorder *self, const tw_step_input *input) {
    if (self->bytes_written + self->writer.out.size > TW_REPLAY_MAX_BYTES - ENDING_BYTES)
        return "1 GiB";
    if (input->records.count > TW_REPLAY_MAX_STEP_RECORDS ||
        input->payloads.count > TW_REPLAY_MAX_STEP_RECORDS)
        return "2^20 inputs in one step";
    bool has_too_many = self->writer.name_keys.count > TW_REPLAY_MAX_NAMES ||
                        self->progress.images_written > TW_REPLAY_MAX_NAMES ||
                        self->progress.files_written > TW_REPLAY_MAX_NAMES;
    return has_too_many ? "65,536 names, and as many images and files" : NULL;
}

static void end_step(const tw_game *game, const tw_step_input *input, void *user) {
    tw_recorder *self = user;
    if (self->has_stopped)
        return;
    bool ends_second = --self->progress.steps_until_hash <= 0;
    if (ends_second || self->writer.has_checks)
        self->progress.hash = tw_game_replay_hash(game);
    write_new_payloads(self, input);
    write_new_assets(self, tw_game_assets(game));
    tw_replay_put_step_end(&self->writer, self->progress.hash);
    self->progress.step = tw_game_progress(game)->step;
    self->is_in_step = false;
    self->progress.is_hash_written = ends_second;

    const char *limit = find_passed_limit(self, input);
    if (limit) {
        stop(self, "the recording stops before step %" PRIu64 ", as a replay holds at most %s",
             self->progress.step, limit);
        return;
    }
    if (ends_second) {
        tw_replay_put_hash(&self->writer, self->progress.hash);
        write_chunks(self);
        self->progress.steps_until_hash = tw_game_description(game)->steps_per_second;
    }
    if (self->is_only_for_crash && self->writer.out.size > TW_MAX_KEPT_BYTES) {
        stop(self, "the run is too long without --record");
        tw_replay_writer_free(&self->writer);
    }
}

static void forget_game(void *user) {
    tw_recorder *self = user;
    self->game = NULL;
}

static const tw_observer observer = {
    .before_step = begin_step, .after_step = end_step, .on_destroy = forget_game};

tw_recorder *tw_recorder_prepare(const tw_game_desc *desc, const tw_run_desc *run, unsigned flags) {
    tw_recorder *self = TW_NEW(tw_recorder);
    self->is_in_step = true;
    self->is_only_for_crash = flags == 0;
    tw_game_desc filled = tw_game_desc_with_defaults(desc);
    bool has_checks = flags & TW_REPLAY_HAS_CHECKS;
    tw_replay_writer_start(&self->writer, &filled, run, flags,
                           has_checks ? CHUNK_BYTES : TW_MAX_KEPT_BYTES + KEPT_MARGIN_BYTES);
    return self;
}

void tw_recorder_attach(tw_recorder *recorder, tw_game *game) {
    assert(!recorder->game && !tw_game_has_observer(game, &observer));
    recorder->game = game;
    tw_game_add_observer(game, &observer, recorder);
    end_step(game, tw_game_opening_input(game), recorder);
}

bool tw_recorder_set_output(tw_recorder *recorder, tw_output output, tw_failure *failure) {
    assert(!has_output(recorder));
    recorder->output = output;
    tw_recorder_flush(recorder);
    return is_running(recorder, failure);
}

tw_recorder *tw_recorder_start(tw_game *game, tw_failure *failure) {
    tw_run_desc run = tw_game_run(game);
    bool has_recorder = tw_game_has_observer(game, &observer);
    if (has_recorder || tw_game_has_stepped(game) ||
        tw_game_progress(game)->step != run.first_step) {
        tw_fail(failure, "the game %s", has_recorder ? "has a recorder" : "has already stepped");
        return NULL;
    }
    tw_recorder *self = tw_recorder_prepare(tw_game_description(game), &run, TW_REPLAY_HAS_CHECKS);
    tw_recorder_attach(self, game);
    return self;
}

void tw_recorder_hash_last_step(tw_recorder *recorder) {
    if (recorder->has_stopped || recorder->progress.is_hash_written)
        return;
    recorder->progress.hash = tw_game_replay_hash(recorder->game);
    tw_replay_put_hash(&recorder->writer, recorder->progress.hash);
    recorder->progress.is_hash_written = true;
}

static void write_ending(tw_recorder *self, const tw_crash *crash) {
    if (self->writer.has_checks && !self->progress.is_hash_written)
        tw_replay_put_hash(&self->writer, self->progress.hash);
    tw_replay_writer_end(&self->writer, crash);
}

const tw_buffer *tw_recorder_end(tw_recorder *recorder, const tw_crash *crash,
                                 tw_failure *failure) {
    if (!is_running(recorder, failure))
        return NULL;
    recorder->has_stopped = true;
    write_ending(recorder, crash);
    return &recorder->writer.out;
}

static bool close_output(tw_recorder *self, tw_failure *failure) {
    if (!self->has_stopped) {
        write_ending(self, NULL);
        write_out(self, self->writer.out.size);
    }
    char *name = tw_copy_string(self->output.name);
    if (!self->output.close(self->output.user) && !self->has_stopped)
        stop(self, "cannot write %s: %s", name, strerror(errno));
    tw_free(name);
    return is_running(self, failure);
}

bool tw_recorder_finish(tw_recorder *recorder, tw_failure *failure) {
    if (!recorder)
        return true;
    if (recorder->game)
        tw_game_remove_observer(recorder->game, &observer, recorder);
    bool is_whole = !has_output(recorder) || close_output(recorder, failure);
    tw_replay_writer_free(&recorder->writer);
    tw_free(recorder);
    return is_whole;
}

tw_recorder_mark tw_recorder_set_mark(tw_recorder *recorder) {
    if (recorder->has_stopped)
        return (tw_recorder_mark){0};
    write_chunks(recorder);
    const tw_replay_writer *writer = &recorder->writer;
    return (tw_recorder_mark){.size = recorder->bytes_written + writer->sealed,
                              .chain = writer->chain,
                              .history = writer->history,
                              .name_count = writer->name_keys.count,
                              .progress = recorder->progress};
}

void tw_recorder_go_back(tw_recorder *recorder, const tw_recorder_mark *mark) {
    if (recorder->has_stopped)
        return;
    const tw_output *output = &recorder->output;
    if (has_output(recorder) && !output->truncate(output->user, mark->size)) {
        stop(recorder, "cannot take the dropped steps out of %s: %s", output->name,
             strerror(errno));
        return;
    }
    recorder->bytes_written = has_output(recorder) ? mark->size : 0;
    tw_replay_writer_go_back(&recorder->writer, (size_t)(mark->size - recorder->bytes_written),
                             mark->name_count);
    recorder->writer.chain = mark->chain;
    recorder->writer.history = mark->history;
    recorder->progress = mark->progress;
}

void tw_recorder_step_again(tw_recorder *recorder, const tw_step_input *input) {
    begin_step(recorder->game, input, recorder);
    tw_game_step_again(recorder->game, input);
    end_step(recorder->game, input, recorder);
}

tw_replay *tw_recorder_read_back(tw_recorder *recorder, tw_failure *failure) {
    if (!recorder->has_stopped)
        write_chunks(recorder);
    if (!is_running(recorder, failure))
        return NULL;
    if (!has_output(recorder))
        return tw_replay_open_bytes(recorder->writer.out.bytes, recorder->writer.sealed, "the run",
                                    failure);
    const tw_output *output = &recorder->output;
    tw_buffer bytes = {0};
    tw_replay *replay = NULL;
    if (output->read_back(output->user, &bytes))
        replay = tw_replay_open_bytes(bytes.bytes, bytes.size, output->name, failure);
    else if (errno == ESPIPE)
        tw_fail(failure, "%s cannot be read back, as it is not a plain file", output->name);
    else
        tw_fail(failure, "cannot read %s: %s", output->name, strerror(errno));
    tw_buffer_free(&bytes);
    return replay;
}

bool tw_recorder_copy(tw_recorder *recorder, tw_buffer *bytes, tw_failure *failure) {
    tw_recorder_mark mark = tw_recorder_set_mark(recorder);
    if (!is_running(recorder, failure))
        return false;
    const tw_output *output = &recorder->output;
    if (has_output(recorder) && !output->read_back(output->user, bytes))
        return tw_fail(failure, "cannot read %s: %s", output->name, strerror(errno));
    tw_recorder_hash_last_step(recorder);
    tw_replay_writer_end(&recorder->writer, NULL);
    tw_buffer_write(bytes, recorder->writer.out.bytes, recorder->writer.out.size);
    tw_recorder_go_back(recorder, &mark);
    return true;
}

size_t tw_recorder_size(const tw_recorder *recorder) {
    return recorder->writer.out.capacity;
}

bool tw_recorder_is_in_step(const tw_recorder *recorder) {
    return recorder->is_in_step;
}

const tw_buffer *tw_recorder_end_in_crash(tw_recorder *recorder, const tw_crash *crash) {
    if (recorder->has_stopped)
        return NULL;
    recorder->has_stopped = true;
    tw_replay_writer_end(&recorder->writer, crash);
    return &recorder->writer.out;
}
