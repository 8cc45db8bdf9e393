#include "host/app/drivers/exploring.h"
#include "host/app/app.h"
#include "host/os/files.h"
#include "play/explore/archive.h"
#include "play/explore/moves.h"
#include "play/inspect/faults.h"
#include "sim/game/game.h"
#include <inttypes.h>
#include <tickwork/record/walk.h>

enum {
    OUTING_MOVES = 16, ///< How many moves without anything new, before it returns to the archive.
    MOST_MOVES = 200,  ///< Some games always have something new, and walks must not grow for ever.
};

typedef struct explorer {
    tw_runner *runner;
    const tw_game_desc *desc;
    tw_random random;
    tw_archive archive;
    uint64_t place_count;

    tw_mood mood;
    int moves_left, move_count; ///< Of this outing.
    tw_walk *move; ///< The trail's last lines. Playing it as a walk makes the trail exact.
    tw_buffer trail;

    FILE *journal;
    size_t journal_size; ///< How much of the trail it has.

    tw_error_watch errors;
} explorer;

static void write_journal(explorer *self) {
    size_t size = self->trail.size;
    tw_buffer_print(&self->trail, "%c%" PRIu64 " %" PRIu64 "\n", '\0', self->runner->steps,
                    self->place_count);
    size_t fresh = self->trail.size - self->journal_size;
    if (fseek(self->journal, (long)self->journal_size, SEEK_SET) != 0 ||
        fwrite(self->trail.bytes + self->journal_size, 1, fresh, self->journal) != fresh ||
        fflush(self->journal) != 0) {
        tw_failure failure;
        tw_fail(&failure, "cannot write %s", self->runner->options.explore_spec);
        tw_runner_fail(self->runner, TW_EXIT_BAD_INPUT, &failure);
    }
    self->trail.size = self->journal_size = size;
}

/// Ends the run if the game is at fault, in the words that a walk would use.
static bool stop_at_fault(explorer *self) {
    tw_game *game = self->runner->game;
    tw_failure cause, failure;
    if (tw_check_for_faults(game, &self->errors, &cause))
        return false;
    tw_fail(&failure, "step %" PRIu64 ": %s", tw_game_context(game)->step, cause.text);
    tw_runner_fail(self->runner, TW_EXIT_CHECK_FAILED, &failure);
    return true;
}

/// If the last move could not be made, or the game quit, the trail leads nowhere.
static void choose_move(explorer *self, bool is_dead_end) {
    tw_game *game = self->runner->game;
    tw_current previous = tw_make_current(game);
    if (!is_dead_end && tw_archive_observe(&self->archive, game, &self->trail)) {
        self->place_count++;
        self->moves_left = OUTING_MOVES;
    }
    if (is_dead_end || self->moves_left-- == 0 || ++self->move_count == MOST_MOVES) {
        tw_archive_return(&self->archive, &self->random, game, &self->trail);
        self->journal_size = 0;
        self->move_count = 0;
        self->mood = tw_random_mood(&self->random);
        // Mostly short, as the way on from a rare place is often one move, and easily missed.
        self->moves_left = OUTING_MOVES >> tw_random_int(&self->random, 0, 5);
    }
    size_t start = self->trail.size;
    tw_random_party_move(&self->random, self->mood, game, &self->trail);
    tw_swap_current(previous);

    tw_walk_destroy(self->move);
    tw_walk_desc move = {
        .text = self->trail.bytes + start, .size = self->trail.size - start, .game = self->desc};
    self->move = tw_walk_create(&move, NULL);
    write_journal(self);
}

static tw_walk_status advance(explorer *self) {
    return self->move ? tw_walk_advance(self->move, self->runner->game, NULL) : TW_WALK_INVALID;
}

static void play_until_a_step(explorer *self, tw_walk_status status) {
    while (status != TW_WALK_RUNNING && !self->runner->is_stopped) {
        if (status != TW_WALK_PASSED && stop_at_fault(self))
            return;
        choose_move(self, status != TW_WALK_PASSED || tw_game_has_quit(self->runner->game));
        status = advance(self);
    }
}

static void after_step(void *user, tw_runner *runner) {
    (void)runner;
    play_until_a_step(user, advance(user));
}

static void begin(void *user, tw_runner *runner) {
    explorer *self = user;
    tw_watch_errors(runner->game, &self->errors);
    write_journal(self);
    if (!stop_at_fault(self) && !tw_game_has_quit(runner->game))
        play_until_a_step(self, TW_WALK_PASSED);
}

static void end(void *user, tw_runner *runner) {
    if (runner->status != TW_EXIT_BAD_INPUT)
        write_journal(user);
}

static void close_exploration(void *user) {
    explorer *self = user;
    tw_failure failure;
    if (self->runner->status == TW_EXIT_OK && !tw_check_clean_exit(&self->errors, &failure))
        tw_runner_fail(self->runner, TW_EXIT_CHECK_FAILED, &failure);
    (void)fclose(self->journal);
    tw_walk_destroy(self->move);
    tw_archive_free(&self->archive);
    tw_buffer_free(&self->trail);
    tw_free(self);
}

bool tw_open_exploration(tw_runner *runner, const tw_game_desc *desc, tw_failure *failure) {
    const tw_options *options = &runner->options;
    if (!options->is_headless || options->sync_depth || options->record_path)
        return tw_fail(failure, "--explore is for `tickwork explore` to give");
    FILE *journal = tw_file_create(options->explore_spec, failure);
    if (!journal)
        return false;
    explorer *self = TW_NEW(explorer);
    *self = (explorer){.runner = runner,
                       .desc = desc,
                       .journal = journal,
                       .random = tw_random_make(runner->run.seed)};
    self->mood = tw_random_mood(&self->random);
    runner->driver = (tw_driver){.user = self,
                                 .begin = begin,
                                 .after_step = after_step,
                                 .end = end,
                                 .close = close_exploration};
    return true;
}
