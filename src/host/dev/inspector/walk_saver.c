#include "host/dev/inspector/walk_saver.h"

#include "host/os/files.h"
#include "play/replay/read.h"
#include "play/replay/recorder.h"
#include "play/replay/write.h"
#include "sim/game/game.h"
#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_process.h>
#include <errno.h>
#include <string.h>

static void forget(tw_walk_saver *self) {
    if (self->replay_path)
        SDL_RemovePath(self->replay_path);
    SDL_free(self->program);
    SDL_free(self->walk_path);
    SDL_free(self->replay_path);
    SDL_free(self->frame_name);
    tw_buffer_free(&self->output);
    *self = (tw_walk_saver){0};
}

// ---- Files -------------------------------------------------------------------------------------

/// Makes an empty file, which fails if there is one.
static bool reserve(const char *path) {
    FILE *file = fopen(path, "wbx");
    return file && fclose(file) == 0;
}

static bool try_name(tw_walk_saver *self, const char *folder, int number) {
    char *frame_path, *replay_path;
    forget(self);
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

/// The start of `replay`, which ends in the hash of the game as it is.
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
    FILE *file = fopen(self->walk_path, "ab");
    bool is_added = file && fprintf(file, "frame %s\n", self->frame_name) > 0;
    is_added &= file && fclose(file) == 0;
    return is_added || tw_fail(failure, "cannot write %s: %s", self->walk_path, strerror(errno));
}

// ---- Processes ---------------------------------------------------------------------------------

/// On Linux this is the running build, even if a newer one has taken its name.
static char *this_program(const tw_options *options) {
    char *path;
    const char *folder = SDL_GetBasePath();
    if (tw_file_exists("/proc/self/exe"))
        return SDL_strdup("/proc/self/exe");
    SDL_asprintf(&path, "%s%s", folder ? folder : "", options->program);
    return path;
}

static bool run(tw_walk_saver *self, const char **arguments, tw_failure *failure) {
    SDL_PropertiesID process = SDL_CreateProperties();
    SDL_SetPointerProperty(process, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, (void *)arguments);
    SDL_SetNumberProperty(process, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_NULL);
    SDL_SetNumberProperty(process, SDL_PROP_PROCESS_CREATE_STDERR_NUMBER, SDL_PROCESS_STDIO_APP);
    self->process = SDL_CreateProcessWithProperties(process);
    if (!self->process)
        tw_fail(failure, "cannot run %s: %s", arguments[0], SDL_GetError());
    SDL_DestroyProperties(process);
    self->output.size = 0;
    tw_buffer_print(&self->output, "%s", "");
    return self->process != NULL;
}

static void read_output(tw_walk_saver *self) {
    SDL_IOStream *errors = SDL_GetPointerProperty(SDL_GetProcessProperties(self->process),
                                                  SDL_PROP_PROCESS_STDERR_POINTER, NULL);
    char chunk[1024];
    for (size_t size; (size = SDL_ReadIO(errors, chunk, sizeof chunk)) > 0;)
        tw_buffer_print(&self->output, "%.*s", (int)size, chunk);
}

/// The last line that is not a pointer to a picture.
static const char *complaint(const tw_walk_saver *self) {
    const char *found = "it stopped without a word";
    char *rest = NULL;
    for (const char *line = SDL_strtok_r((char *)self->output.bytes, "\n", &rest); line;
         line = SDL_strtok_r(NULL, "\n", &rest))
        found = *line == ' ' ? found : line;
    return found;
}

static bool start_writing(tw_walk_saver *self, tw_runner *runner, uint64_t steps,
                          tw_failure *failure) {
    tw_replay *replay = tw_recorder_read_back(runner->recorder, failure);
    bool is_ready = replay && write_start(replay, steps, runner->game, self->replay_path, failure);
    tw_replay_close(replay);
    self->program = this_program(&runner->options);
    const char *arguments[] = {self->program, "--headless",    "--replay", self->replay_path,
                               "--to-walk",   self->walk_path, NULL};
    return is_ready && run(self, arguments, failure);
}

bool tw_walk_saver_start(tw_walk_saver *saver, tw_runner *runner, uint64_t steps,
                         const char *folder, tw_failure *failure) {
    if (saver->process)
        return tw_fail(failure, "%s is still being written", saver->walk_path);
    if (choose_name(saver, folder, failure)) {
        if (start_writing(saver, runner, steps, failure))
            return true;
        SDL_RemovePath(saver->walk_path);
    }
    forget(saver);
    return false;
}

static tw_saving go_on(tw_walk_saver *self, int status, tw_failure *message) {
    if (status != 0) {
        tw_fail(message, self->is_written ? "%s is saved, but fails: %s" : "%s is not saved: %s",
                self->walk_path, complaint(self));
        if (!self->is_written)
            SDL_RemovePath(self->walk_path);
        return TW_SAVING_FAILED;
    }
    if (self->is_written) {
        tw_fail(message, "Saved %s, with its frame. It passes.", self->walk_path);
        return TW_SAVING_DONE;
    }
    self->is_written = true;
    const char *arguments[] = {self->program,   "--headless", "--walk",
                               self->walk_path, "--update",   NULL};
    return add_frame_check(self, message) && run(self, arguments, message) ? TW_SAVING_NO_NEWS
                                                                           : TW_SAVING_FAILED;
}

tw_saving tw_walk_saver_poll(tw_walk_saver *saver, tw_failure *message) {
    if (!saver->process)
        return TW_SAVING_NO_NEWS;
    int status = 0;
    bool has_ended = SDL_WaitProcess(saver->process, false, &status);
    read_output(saver);
    if (!has_ended)
        return TW_SAVING_NO_NEWS;
    SDL_DestroyProcess(saver->process);
    tw_saving news = go_on(saver, status, message);
    if (news != TW_SAVING_NO_NEWS)
        forget(saver);
    return news;
}
