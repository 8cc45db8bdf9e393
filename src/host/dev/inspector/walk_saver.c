// Saves a run as a walk with a frame check. It writes the input so far as a replay, and the program
// runs itself with `--to-walk` on that, and then with `--walk --update` on the result. So the game
// goes on meanwhile, and what is saved is known to pass.
#include "host/dev/inspector/inspector.h"
#include "host/os/files/files.h"
#include "host/os/folders.h"
#include "play/replay/read.h"
#include "play/replay/recorder.h"
#include "play/replay/write.h"
#include "sim/game/game.h"
#include <SDL3/SDL_filesystem.h>
#include <errno.h>
#include <string.h>

#define PATH(...) tw_arena_format(&self->paths, __VA_ARGS__)

static void reset(tw_walk_saver *self) {
    if (self->replay_path)
        tw_file_remove(self->replay_path);
    tw_arena_free(&self->paths);
    tw_process_free(&self->process);
    *self = (tw_walk_saver){0};
}

/// Finds the first number that no file has, and reserves it by making the walk's file.
static bool choose_name(tw_walk_saver *self, const char *folder, tw_failure *failure) {
    if (!tw_folder_make_all(folder))
        return tw_fail(failure, "cannot make %s: %s", folder, SDL_GetError());
    char *whole = tw_file_real_path(folder);
    FILE *file = NULL;
    for (bool is_taken = true; is_taken;) {
        self->number++;
        self->replay_path = PATH("%s/.played-%d.input", whole, self->number);
        self->walk_path = PATH("%s/played-%d.walk", whole, self->number);
        if (tw_file_exists(PATH("%s/frames/played-%d.png", whole, self->number)) ||
            tw_file_exists(self->replay_path))
            continue;
        file = tw_file_open_to_write(self->walk_path, TW_WRITE_NEW, failure);
        is_taken = !file && errno == EEXIST;
    }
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

static bool start_process(tw_walk_saver *self, const char *const *arguments, tw_failure *failure) {
    tw_process_free(&self->process);
    return tw_process_start(
        &self->process, &(tw_process_desc){.arguments = arguments, .drops_stdout = true}, failure);
}

/// The last line that the process printed, but for the indented paths of pictures.
static const char *last_error(tw_walk_saver *self) {
    const char *found = "it stopped without a word";
    for (const char *line = tw_process_text(&self->process); *line; line += strspn(line, "\n")) {
        int length = (int)strcspn(line, "\n");
        if (length > 0 && *line != ' ')
            found = PATH("%.*s", length, line);
        line += length;
    }
    return found;
}

static bool start_writing(tw_walk_saver *self, const tw_inspected_run *run, uint64_t steps,
                          tw_failure *failure) {
    tw_replay *replay = tw_recorder_read_back(run->recorder, failure);
    bool is_ready =
        replay && write_start(replay, steps, run->state->game, self->replay_path, failure);
    tw_replay_close(replay);
    const char *link = tw_link_to_this_program(), *folder = SDL_GetBasePath();
    self->program = link ? link : PATH("%s%s", folder ? folder : "", run->state->program);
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

static bool start_playing(tw_walk_saver *self, tw_failure *failure) {
    self->is_written = true;
    FILE *file = tw_file_open_to_write(self->walk_path, TW_WRITE_APPEND, NULL);
    bool has_frame_check = file && fprintf(file, "frame played-%d\n", self->number) > 0;
    if (!file || fclose(file) != 0 || !has_frame_check)
        return tw_fail(failure, "cannot write %s: %s", self->walk_path, strerror(errno));
    const char *arguments[] = {self->program,   "--headless", "--walk",
                               self->walk_path, "--update",   NULL};
    return start_process(self, arguments, failure);
}

bool tw_walk_saver_poll(tw_walk_saver *saver, tw_failure *message, bool *has_failed) {
    if (!tw_process_is_running(&saver->process) || !tw_process_poll(&saver->process))
        return false;
    bool has_succeeded = tw_process_has_succeeded(&saver->process), was_written = saver->is_written;
    if (!has_succeeded)
        tw_fail(message, was_written ? "%s is saved, but fails: %s" : "%s is not saved: %s",
                saver->walk_path, last_error(saver));
    else if (was_written)
        tw_fail(message, "Saved %s, with its frame. It passes.", saver->walk_path);
    else if (start_playing(saver, message))
        return false;
    if (!saver->is_written)
        tw_file_remove(saver->walk_path);
    *has_failed = !has_succeeded || !was_written;
    reset(saver);
    return true;
}
