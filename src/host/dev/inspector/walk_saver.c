// Saving a walk has three stages: write the input so far as a replay, run `--to-walk` on that, and
// run `--walk --update` on the result.
#include "host/dev/inspector/walk_saver.h"

#include "host/os/files/files.h"
#include "play/replay/read.h"
#include "play/replay/recorder.h"
#include "play/replay/write.h"
#include "sim/game/game.h"
#include <SDL3/SDL_filesystem.h>
#include <errno.h>
#include <string.h>

static const char *text(const tw_buffer *path) {
    return (const char *)path->bytes;
}

static void reset(tw_walk_saver *self) {
    if (self->replay_path.bytes)
        tw_file_remove(text(&self->replay_path));
    tw_free(self->program);
    tw_buffer_free(&self->walk_path);
    tw_buffer_free(&self->replay_path);
    tw_process_free(&self->process);
    *self = (tw_walk_saver){0};
}

// ---- Files -------------------------------------------------------------------------------------

/// Finds the first number that no file has, and reserves it by making the walk's file.
static bool choose_name(tw_walk_saver *self, const char *folder, tw_failure *failure) {
    if (!SDL_CreateDirectory(folder))
        return tw_fail(failure, "cannot make %s: %s", folder, SDL_GetError());
    char *whole = tw_file_real_path(folder);
    tw_buffer frame_path = {0};
    FILE *file = NULL;
    for (bool is_taken = true; is_taken;) {
        self->number++;
        frame_path.size = self->replay_path.size = self->walk_path.size = 0;
        tw_buffer_print(&frame_path, "%s/frames/played-%d.png", whole, self->number);
        tw_buffer_print(&self->replay_path, "%s/.played-%d.input", whole, self->number);
        tw_buffer_print(&self->walk_path, "%s/played-%d.walk", whole, self->number);
        if (tw_file_exists(text(&frame_path)) || tw_file_exists(text(&self->replay_path)))
            continue;
        file = tw_file_open_to_write(text(&self->walk_path), TW_WRITE_NEW, failure);
        is_taken = !file && errno == EEXIST;
    }
    tw_buffer_free(&frame_path);
    tw_free(whole);
    if (file)
        (void)fclose(file); // It is empty, so nothing can be lost.
    return file != NULL;
}

/// Writes the first `steps` steps of `replay` as a replay that ends in the game's present hash.
static bool write_start(tw_replay *replay, uint64_t steps, tw_game *game, const char *path,
                        tw_failure *failure) {
    tw_replay_writer writer;
    tw_replay_writer_start(&writer, tw_game_description(game), &replay->info.run, 0, 1);
    while (replay->steps_read <= steps && tw_replay_read_step(replay)) {
        const tw_step_input *input = &replay->step.input;
        for (uint32_t i = 0; i < input->records.count; i++)
            tw_replay_put_record(&writer, &input->records.items[i],
                                 tw_replay_name_of(replay, input->records.items[i].id));
        for (uint32_t i = 0; i < input->payloads.count; i++)
            tw_replay_put_payload(&writer, input, &input->payloads.items[i]);
        tw_replay_put_step_end(&writer, 0);
    }
    tw_replay_put_hash(&writer, tw_game_replay_hash(game));
    tw_replay_writer_end(&writer, NULL);
    bool is_written = tw_file_write_private(path, writer.out.bytes, writer.out.size, failure);
    tw_replay_writer_free(&writer);
    return is_written;
}

static bool add_frame_check(const tw_walk_saver *self, tw_failure *failure) {
    FILE *file = tw_file_open_to_write(text(&self->walk_path), TW_WRITE_APPEND, NULL);
    bool is_added = file && fprintf(file, "frame played-%d\n", self->number) > 0;
    is_added &= file && fclose(file) == 0;
    return is_added ||
           tw_fail(failure, "cannot write %s: %s", text(&self->walk_path), strerror(errno));
}

// ---- Processes ---------------------------------------------------------------------------------

static char *this_program(const char *name) {
    const char *link = tw_link_to_this_program(), *folder = SDL_GetBasePath();
    return link ? tw_copy_string(link) : tw_path_join(folder ? folder : "", name);
}

static bool start_process(tw_walk_saver *self, const char *const *arguments, tw_failure *failure) {
    tw_process_free(&self->process);
    return tw_process_start(
        &self->process, &(tw_process_desc){.arguments = arguments, .drops_stdout = true}, failure);
}

/// The last line that the process printed, but for the indented paths of pictures.
static const char *last_error(const tw_walk_saver *self) {
    const char *found = "it stopped without a word";
    char *rest = NULL;
    if (!self->process.output.bytes)
        return found;
    for (const char *line = SDL_strtok_r((char *)self->process.output.bytes, "\n", &rest); line;
         line = SDL_strtok_r(NULL, "\n", &rest))
        found = *line == ' ' ? found : line;
    return found;
}

static bool start_writing(tw_walk_saver *self, const tw_inspected_run *run, uint64_t steps,
                          tw_failure *failure) {
    tw_replay *replay = tw_recorder_read_back(run->recorder, failure);
    bool is_ready =
        replay && write_start(replay, steps, run->state->game, text(&self->replay_path), failure);
    tw_replay_close(replay);
    self->program = this_program(run->state->program);
    const char *arguments[] = {
        self->program, "--headless",           "--replay", text(&self->replay_path),
        "--to-walk",   text(&self->walk_path), NULL};
    return is_ready && start_process(self, arguments, failure);
}

bool tw_walk_saver_start(tw_walk_saver *saver, const tw_inspected_run *run, uint64_t steps,
                         const char *folder, tw_failure *failure) {
    if (tw_process_is_running(&saver->process))
        return tw_fail(failure, "%s is still being written", text(&saver->walk_path));
    if (choose_name(saver, folder, failure)) {
        if (start_writing(saver, run, steps, failure))
            return true;
        tw_file_remove(text(&saver->walk_path));
    }
    reset(saver);
    return false;
}

static tw_walk_news next_stage(tw_walk_saver *self, tw_failure *message) {
    if (!tw_process_has_succeeded(&self->process)) {
        tw_fail(message, self->is_written ? "%s is saved, but fails: %s" : "%s is not saved: %s",
                text(&self->walk_path), last_error(self));
        if (!self->is_written)
            tw_file_remove(text(&self->walk_path));
        return TW_WALK_NEWS_FAILED;
    }
    if (self->is_written) {
        tw_fail(message, "Saved %s, with its frame. It passes.", text(&self->walk_path));
        return TW_WALK_NEWS_SAVED;
    }
    self->is_written = true;
    const char *arguments[] = {self->program,          "--headless", "--walk",
                               text(&self->walk_path), "--update",   NULL};
    return add_frame_check(self, message) && start_process(self, arguments, message)
               ? TW_WALK_NEWS_NONE
               : TW_WALK_NEWS_FAILED;
}

tw_walk_news tw_walk_saver_poll(tw_walk_saver *saver, tw_failure *message) {
    if (!tw_process_is_running(&saver->process) || !tw_process_poll(&saver->process))
        return TW_WALK_NEWS_NONE;
    tw_walk_news news = next_stage(saver, message);
    if (news != TW_WALK_NEWS_NONE)
        reset(saver);
    return news;
}
