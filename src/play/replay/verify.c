// Compares a game with its replay's hashes and, where they differ, says what has changed since the
// recording: the engine, the step rate, an asset or an action.
#include "play/replay/playback.h"

#include "play/replay/fingerprint.h"
#include "sim/game/scenes.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool tw_replay_is_from_other_engine(const tw_replay *replay) {
    return strcmp(replay->fingerprint, TW_ENGINE_FINGERPRINT) != 0;
}

/// MAJOR.MINOR.PATCH, as one number that grows with it.
static uint64_t rank_of_version(const char *version) {
    uint64_t rank = 0;
    for (int part = 0; part < 3; part++) {
        char *end;
        rank = rank << 16 | (uint16_t)strtoul(version, &end, 10);
        version = end + (*end == '.');
    }
    return rank;
}

static const char *describe_engine(const tw_replay *replay) {
    uint64_t then = rank_of_version(replay->info.engine_version), now = rank_of_version(TW_VERSION);
    return then < now   ? "an older engine"
           : then > now ? "a newer engine"
                        : "another build of the engine";
}

static void describe_changed_images(const tw_replay *replay, const tw_game *game, tw_buffer *text) {
    const tw_measured_image *now;
    for (uint32_t i = 0; (now = tw_assets_measured(tw_game_assets(game), i)); i++) {
        for (uint32_t j = 0; j < replay->images.count; j++) {
            const tw_measured_image *then = &replay->images.items[j];
            if (strcmp(then->name, now->name) == 0 &&
                (then->width != now->width || then->height != now->height))
                tw_buffer_print(text, " The image \"%s\" was %dx%d, and is %dx%d.", now->name,
                                then->width, then->height, now->width, now->height);
        }
    }
}

/// How the file differs from the one that was recorded, or NULL.
static const char *change_of(const tw_replay *replay, const tw_read_file *now) {
    const tw_read_file *first = NULL;
    for (uint32_t i = 0; i < replay->files.count; i++) {
        const tw_read_file *then = &replay->files.items[i];
        if (strcmp(then->name, now->name) != 0)
            continue;
        first = first ? first : then;
        if (then->hash == now->hash)
            continue;
        return then != first ? "was reloaded during the recording"
               : !now->hash  ? "cannot be read"
               : !then->hash ? "could not be read during the recording"
                             : "has changed";
    }
    return NULL;
}

static void describe_changed_files(const tw_replay *replay, const tw_game *game, tw_buffer *text) {
    const tw_read_file *now;
    for (uint32_t i = 0; (now = tw_assets_read_file(tw_game_assets(game), i)); i++) {
        const char *change = change_of(replay, now);
        if (change && strcmp(now->name, now->asset) == 0)
            tw_buffer_print(text, " The %s \"%s\" %s.", now->type, now->asset, change);
        else if (change)
            tw_buffer_print(text, " The file \"%s\" of the %s \"%s\" %s.", now->name, now->type,
                            now->asset, change);
    }
}

static bool is_lost_action(const tw_game *game, uint64_t id) {
    return id >= TW_CONTROL_LIMIT && !tw_input_action_name(tw_game_input(game), id);
}

const char *tw_replay_find_lost_action(const tw_replay *replay, const tw_game *game) {
    for (uint32_t i = 0; i < replay->names.count; i++)
        if (is_lost_action(game, replay->names.items[i].id))
            return replay->names.items[i].name;
    return NULL;
}

static void describe_changes(const tw_replay *replay, const tw_game *game, tw_buffer *text) {
    const tw_replay_info *info = &replay->info;
    if (strcmp(info->engine_version, TW_VERSION) != 0)
        tw_buffer_print(text, " The engine was version %s, and is " TW_VERSION ".",
                        info->engine_version);
    int rate = tw_game_description(game)->steps_per_second;
    if (info->steps_per_second != rate)
        tw_buffer_print(text, " The step rate was %d, and is %d.", info->steps_per_second, rate);
    describe_changed_images(replay, game, text);
    describe_changed_files(replay, game, text);
    for (uint32_t i = 0; i < replay->names.count; i++)
        if (is_lost_action(game, replay->names.items[i].id))
            tw_buffer_print(text, " The action \"%s\" is gone.", replay->names.items[i].name);
}

static bool describe_mismatch(const tw_replay *replay, const tw_game *game, tw_failure *failure) {
    bool is_from_other_engine = tw_replay_is_from_other_engine(replay);
    tw_buffer text = {0};
    if (is_from_other_engine)
        tw_buffer_print(&text, "%s holds hashes that %s computed, and this one's differ",
                        replay->name, describe_engine(replay));
    else
        tw_buffer_print(&text, "%s no longer matches", replay->name);
    tw_buffer_print(&text, " at step %" PRIu64, tw_game_progress(game)->step);
    if (!replay->step.has_check && replay->steps_read > 1)
        tw_buffer_print(&text, " (it was last compared at step %" PRIu64 ")",
                        replay->last_hashed_step);
    tw_buffer_print(&text, ".");
    size_t size_with_no_cause = text.size;
    describe_changes(replay, game, &text);
    if (text.size == size_with_no_cause && !is_from_other_engine)
        tw_buffer_print(&text, " The engine's version and the assets are the same, so the game's "
                               "code has changed, does not repeat, or differs by system.");
    tw_fail(failure, "%s", (const char *)text.bytes);
    tw_buffer_free(&text);
    return false;
}

bool tw_replay_compare(const tw_replay *replay, const tw_game *game, tw_failure *failure) {
    const tw_recorded_step *step = &replay->step;
    if (!step->has_check && !step->has_hash)
        return true;
    uint64_t hash = tw_game_replay_hash(game);
    return ((!step->has_check || step->check == (uint8_t)hash) &&
            (!step->has_hash || step->hash == hash)) ||
           describe_mismatch(replay, game, failure);
}

bool tw_replay_verify(const tw_replay *replay, const tw_game *game, tw_failure *failure) {
    return replay->is_unverified || tw_replay_compare(replay, game, failure);
}

bool tw_replay_follow(tw_replay *replay, const tw_game *game, tw_failure *failure) {
    if (tw_replay_verify(replay, game, &replay->mismatch))
        return true;
    // What the recorded game measured is of no use to one that goes another way.
    replay->is_unverified = tw_replay_is_from_other_engine(replay);
    return replay->is_unverified || tw_fail(failure, "%s", replay->mismatch.text);
}

bool tw_replay_is_whole(const tw_replay *replay, tw_failure *failure) {
    const tw_replay_info *info = &replay->info;
    if (info->ending == TW_REPLAY_CUT_SHORT)
        return tw_fail(failure, "%s was cut short after step %" PRIu64 ", so it cannot be a check",
                       replay->name, info->step_count);
    // A run that crashes has no chance to hash what it did in its last second.
    uint64_t excused = info->ending == TW_REPLAY_CRASHED ? (uint64_t)info->steps_per_second : 0;
    return replay->unhashed_steps <= excused ||
           tw_fail(failure, "%s lacks the hashes of its last steps, so it cannot be a check",
                   replay->name);
}
