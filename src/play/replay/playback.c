// Plays a replay: makes its game, and feeds that each recorded step's input. verify.c compares.
#include "play/replay/playback.h"

#include "sim/create.h"
#include "sim/game/scenes.h"
#include <string.h>

bool tw_replay_is_of(const tw_replay *replay, const tw_game_desc *desc, tw_failure *failure) {
    const char *title = tw_game_desc_with_defaults(desc).title;
    return strcmp(title, replay->info.title) == 0 ||
           tw_fail(failure, "%s is a replay of another game: of \"%s\", and this is \"%s\"",
                   replay->name, replay->info.title, title);
}

static bool has_measurements(const tw_replay *replay) {
    return !replay->is_unverified && !replay->step.is_unfinished;
}

const tw_step_input *tw_replay_restart(tw_replay *replay, bool is_unverified) {
    tw_replay_rewind(replay);
    tw_replay_read_step(replay);
    replay->is_unverified = is_unverified;
    return has_measurements(replay) ? &replay->step.input : NULL;
}

tw_game *tw_replay_start(tw_replay *replay, const tw_game_desc *desc,
                         const tw_playback_desc *playback, tw_failure *failure) {
    bool is_unverified = playback && playback->is_unverified;
    if (!is_unverified && !tw_replay_is_of(replay, desc, failure))
        return NULL;
    tw_run_desc run = replay->info.run;
    run.host = playback ? playback->host : NULL;
    return tw_game_create_again(desc, &run, tw_replay_restart(replay, is_unverified), failure);
}

bool tw_replay_feed(tw_replay *replay, tw_game *game) {
    if (replay->steps_read > replay->info.step_count)
        return false;
    if (replay->step.has_hash)
        replay->last_hashed_step = tw_game_progress(game)->step;
    tw_replay_read_step(replay);
    tw_game_supply_input(game, &replay->step.input, has_measurements(replay));
    return true;
}

void tw_replay_repeat_crash(const tw_replay *replay, tw_game *game) {
    const tw_crash *crash = &replay->crash;
    if (crash->place == TW_CRASH_IN_DRAW && crash->width_px > 0 && crash->height_px > 0)
        tw_game_draw(game, crash->width_px, crash->height_px, crash->interpolation);
    else if (crash->place == TW_CRASH_IN_FRAME_HOOK)
        tw_game_begin_frame(game, 0);
}

static bool play_to_end(tw_replay *replay, tw_game *game, tw_failure *failure) {
    while (tw_replay_follow(replay, game, failure)) {
        if (!tw_replay_feed(replay, game)) {
            tw_replay_repeat_crash(replay, game);
            return replay->mismatch.text[0] ? tw_fail(failure, "%s", replay->mismatch.text)
                                            : tw_replay_is_whole(replay, failure);
        }
        tw_game_step(game);
    }
    return false;
}

bool tw_replay_check(tw_replay *replay, const tw_game_desc *desc, const tw_host *host,
                     tw_failure *failure) {
    tw_game *game = tw_replay_start(replay, desc, &(tw_playback_desc){.host = host}, failure);
    bool has_passed = game && play_to_end(replay, game, failure);
    tw_game_destroy(game);
    return has_passed;
}
