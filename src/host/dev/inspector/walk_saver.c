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

static void reset(tw_walk_saver *self) {
    if (self->replay_path)
        tw_file_remove(self->replay_path);
    tw_free(self->program);
    SDL_free(self->walk_path);
    SDL_free(self->replay_path);
    SDL_free(self->frame_name);
    tw_process_free(&self->process);
    *self = (tw_walk_saver){0};
}

// ---- Files -------------------------------------------------------------------------------------

/// Makes an empty file, which fails if there is one.
static bool reserve(const char *path) {
    FILE *file = tw_file_open_to_write(path, TW_WRITE_NEW, NULL);
    return file && fclose(file) == 0;
}

static bool try_name(tw_walk_saver *self, const char *folder, int number) {
    char *frame_path, *replay_path;
    reset(self);
    SDL_asprintf(&self->frame_name, "played-%d", number);
    SDL_asprintf(&self->walk_path, "%s/%s.walk", folder, self->frame_name);
    SDL_asprintf(&replay_path, "%s/.%s.input", folder, self->frame_name);
    SDL_asprintf(&frame_path, "%s/frames/%s.png", folder, self->frame_name);
    bool is_used = tw_file_exists(frame_path) || tw_file_exists(replay_path);
    errno = EEXIST;
    bool is_reserved = !is_used && reserve(self->walk_path);
    int cause = errno;
    if (is_reserved)
        self->replay_path = replay_path;
    else
        SDL_free(replay_path);
    SDL_free(frame_path);
    errno = cause;
    return is_reserved;
}

static bool choose_name(tw_walk_saver *self, const char *folder, tw_failure *failure) {
    if (!SDL_CreateDirectory(folder))
        return tw_fail(failure, "cannot make %s: %s", folder, SDL_GetError());
    char *whole = tw_file_real_path(folder);
    bool is_chosen = try_name(self, whole, 1);
    for (int number = 2; !is_chosen && errno == EEXIST; number++)
        is_chosen = try_name(self, whole, number);
    if (!is_chosen)
        tw_fail(failure, "cannot write %s: %s", self->walk_path, strerror(errno));
    tw_free(whole);
    return is_chosen;
}

/// Writes the first `steps` steps of `replay` as a replay that ends in the game's present hash.
static bool write_start(tw_replay *replay, uint64_t steps, tw_game *game, const char *path,
                        tw_failure *failure) {
    tw_replay_writer writer;
    tw_writer_start(&writer, tw_game_description(game), &replay->info.run, 0, 1);
    while (replay->steps_read <= steps && tw_replay_read_step(replay)) {
        const tw_step_input *input = &replay->step.input;
        for (uint32_t i = 0; i < input->records.count; i++)
            tw_write_record(&writer, &input->records.items[i],
                            tw_replay_name_of(replay, input->records.items[i].id));
        for (uint32_t i = 0; i < input->payloads.count; i++)
            tw_write_payload(&writer, input, &input->payloads.items[i]);
        tw_write_step_end(&writer, 0);
    }
    tw_write_hash(&writer, tw_game_replay_hash(game));
    tw_writer_end(&writer, NULL);
    bool is_written = tw_file_write_private(path, writer.out.bytes, writer.out.size, failure);
    tw_writer_free(&writer);
    return is_written;
}

static bool add_frame_check(const tw_walk_saver *self, tw_failure *failure) {
    FILE *file = tw_file_open_to_write(self->walk_path, TW_WRITE_APPEND, NULL);
    bool is_added = file && fprintf(file, "frame %s\n", self->frame_name) > 0;
    is_added &= file && fclose(file) == 0;
    return is_added || tw_fail(failure, "cannot write %s: %s", self->walk_path, strerror(errno));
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
        replay && write_start(replay, steps, run->state->game, self->replay_path, failure);
    tw_replay_close(replay);
    self->program = this_program(run->state->program);
    const char *arguments[] = {self->program, "--headless",    "--replay", self->replay_path,
                               "--to-walk",   self->walk_path, NULL};
    return is_ready && start_process(self, arguments, failure);
}

bool tw_walk_saver_start(tw_walk_saver *saver, const tw_inspected_run *run, uint64_t steps,
                         const char *folder, tw_failure *failure) {
    if (tw_process_is_running(&saver->process))
        return tw_fail(failure, "%s is still being written", saver->walk_path);
    if (choose_name(saver, folder, failure)) {
        if (start_writing(saver, run, steps, failure))
            return true;
        tw_file_remove(saver->walk_path);
    }
    reset(saver);
    return false;
}

static tw_walk_news next_stage(tw_walk_saver *self, tw_failure *message) {
    if (!tw_process_has_succeeded(&self->process)) {
        tw_fail(message, self->is_written ? "%s is saved, but fails: %s" : "%s is not saved: %s",
                self->walk_path, last_error(self));
        if (!self->is_written)
            tw_file_remove(self->walk_path);
        return TW_WALK_NEWS_FAILED;
    }
    if (self->is_written) {
        tw_fail(message, "Saved %s, with its frame. It passes.", self->walk_path);
        return TW_WALK_NEWS_SAVED;
    }
    self->is_written = true;
    const char *arguments[] = {self->program,   "--headless", "--walk",
                               self->walk_path, "--update",   NULL};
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
