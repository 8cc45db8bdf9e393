// The driver for `--explore JOURNAL`: one round of `tickwork explore`, which plays at random until
// the game fails.
//
// A game that crashes or hangs can say nothing, so before each move the journal is brought up to
// date. It holds the lines of the walk from the start to that move, a zero byte, and a line with
// the numbers of steps and places so far. What follows that is left over from earlier.
#include "host/app/drivers/drivers.h"
#include "host/os/files/files.h"
#include "play/explore/archive.h"
#include "play/explore/moves.h"
#include "sim/game/game.h"
#include <inttypes.h>

enum {
    ROLLOUT_MOVES = 16, ///< How many moves without anything new, before it returns to the archive.
    MOST_MOVES = 200,   ///< Some games always have something new, and walks must not grow for ever.
};

typedef struct explorer {
    tw_app *app;
    tw_random random;
    tw_archive archive;
    uint64_t place_count;

    tw_move_mix mix;
    int moves_left, move_count; ///< Of this rollout: the play since the last return to the archive.
    tw_walk *move;   ///< The trail's last lines. Playing it as a walk makes the trail exact.
    tw_buffer trail; ///< The walk from the start of the game to here.

    FILE *journal;
    size_t journal_size; ///< How much of the trail it has.
} explorer;

static void write_journal(explorer *self) {
    size_t size = self->trail.size;
    tw_buffer_print(&self->trail, "%c%" PRIu64 " %" PRIu64 "\n", '\0', self->app->run.steps,
                    self->place_count);
    size_t fresh = self->trail.size - self->journal_size;
    if (fseek(self->journal, (long)self->journal_size, SEEK_SET) != 0 ||
        fwrite(self->trail.bytes + self->journal_size, 1, fresh, self->journal) != fresh ||
        fflush(self->journal) != 0)
        tw_run_fail(&self->app->run, TW_EXIT_BAD_INPUT, "cannot write %s",
                    self->app->options.explore_spec);
    self->trail.size = self->journal_size = size;
}

/// Ends the run if the game is at fault, in the words that a walk would use.
static bool stop_at_fault(explorer *self) {
    tw_game *game = self->app->run.game;
    tw_failure cause;
    if (tw_check_for_faults(game, &self->app->errors, &cause))
        return false;
    tw_run_fail(&self->app->run, TW_EXIT_CHECK_FAILED, "step %" PRIu64 ": %s",
                tw_game_context(game)->step, cause.text);
    return true;
}

/// If the last move could not be made, or the game quit, the trail leads nowhere.
static void choose_move(explorer *self, bool is_dead_end) {
    tw_game *game = self->app->run.game;
    tw_current previous = tw_make_current(game);
    if (!is_dead_end && tw_archive_observe(&self->archive, game, &self->trail)) {
        self->place_count++;
        self->moves_left = ROLLOUT_MOVES;
    }
    if (is_dead_end || self->moves_left-- == 0 || ++self->move_count == MOST_MOVES) {
        tw_archive_return(&self->archive, &self->random, game, &self->trail);
        self->journal_size = 0;
        self->move_count = 0;
        self->mix = tw_random_mix(&self->random);
        // Mostly short, as the way on from a rare place is often one move, and easily missed.
        self->moves_left = ROLLOUT_MOVES >> tw_random_int(&self->random, 0, 5);
    }
    size_t start = self->trail.size;
    tw_random_group_move(&self->random, self->mix, game, &self->trail);
    tw_swap_current(previous);

    tw_walk_destroy(self->move);
    tw_walk_desc move = {.text = self->trail.bytes + start,
                         .size = self->trail.size - start,
                         .game = &self->app->desc};
    self->move = tw_walk_create(&move, NULL);
    write_journal(self);
}

static tw_walk_status advance(explorer *self) {
    return self->move ? tw_walk_advance(self->move, self->app->run.game, NULL) : TW_WALK_INVALID;
}

static void play_until_a_step(explorer *self, tw_walk_status status) {
    while (status != TW_WALK_RUNNING && !self->app->run.is_stopped) {
        if (status != TW_WALK_PASSED && stop_at_fault(self))
            return;
        choose_move(self, status != TW_WALK_PASSED || tw_game_has_quit(self->app->run.game));
        status = advance(self);
    }
}

static void after_step(void *user, tw_app *app) {
    (void)app;
    play_until_a_step(user, advance(user));
}

static void begin(void *user, tw_app *app) {
    explorer *self = user;
    write_journal(self);
    if (!stop_at_fault(self) && !tw_game_has_quit(app->run.game))
        play_until_a_step(self, TW_WALK_PASSED);
}

static void end(void *user, tw_app *app) {
    if (app->run.status != TW_EXIT_BAD_INPUT)
        write_journal(user);
}

static void close_driver(void *user, tw_app *app) {
    explorer *self = user;
    tw_failure failure;
    if (app->run.status == TW_EXIT_OK && !tw_check_clean_exit(&app->errors, &failure))
        tw_run_fail(&app->run, TW_EXIT_CHECK_FAILED, "%s", failure.text);
    (void)fclose(self->journal);
    tw_walk_destroy(self->move);
    tw_archive_free(&self->archive);
    tw_buffer_free(&self->trail);
    tw_free(self);
}

bool tw_open_explore_driver(tw_app *app, tw_failure *failure) {
    const tw_options *options = &app->options;
    if (!options->is_headless || options->sync_depth || options->record_path)
        return tw_fail(failure, "--explore is for `tickwork explore` to give");
    FILE *journal = tw_file_open_to_write(options->explore_spec, TW_WRITE_TRUNCATE, failure);
    if (!journal)
        return false;
    explorer *self = TW_NEW(explorer);
    *self =
        (explorer){.app = app, .journal = journal, .random = tw_random_make(app->run_desc.seed)};
    self->mix = tw_random_mix(&self->random);
    app->driver = (tw_driver){
        .user = self, .begin = begin, .after_step = after_step, .end = end, .close = close_driver};
    return true;
}
