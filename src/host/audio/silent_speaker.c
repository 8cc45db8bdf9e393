// The speaker of a game that was built with no sound files. It has no mixer and no device, but
// tries to load each sound that the game asks for, so that the same error is logged as with them.
#include "host/audio/hearing.h"
#include "host/audio/linked_speaker.h"
#include "host/formats/sound/sound_file.h"
#include "sim/game/game.h"
#include "sim/game/observer.h"

struct tw_speaker {
    tw_game *game;
    tw_cues cues; ///< Those since the last update.
};

static void note_request(tw_value value, void *user) {
    tw_speaker *speaker = user;
    const tw_sound_request *request = tw_value_as(value, tw_sound_request);
    if (request)
        *TW_PUSH(speaker->cues) = (tw_cue){.sound = request->sound};
}

static const tw_observer observer = {.on_request = note_request};

static tw_speaker *open_silent(tw_game *game, bool opens_device) {
    (void)opens_device;
    tw_speaker *speaker = TW_NEW(tw_speaker);
    speaker->game = game;
    tw_game_add_observer(game, &observer, speaker);
    return speaker;
}

static void close_silent(tw_speaker *speaker) {
    if (!speaker)
        return;
    tw_game_remove_observer(speaker->game, &observer, speaker);
    tw_free(speaker->cues.items);
    tw_free(speaker);
}

static void update_silent(tw_speaker *speaker, int64_t now_ns) {
    (void)now_ns;
    if (!speaker || !tw_game_enter(speaker->game, __func__, TW_IN_HOST))
        return;
    tw_hear_components(speaker->game, &speaker->cues);
    for (uint32_t i = 0; i < speaker->cues.count; i++)
        if (speaker->cues.items[i].sound.hash != 0)
            tw_sound_data_of(speaker->cues.items[i].sound);
    speaker->cues.count = 0;
    tw_game_leave(speaker->game);
}

const tw_speaker_calls tw_silent_speaker = {
    .open = open_silent, .close = close_silent, .update = update_silent};
