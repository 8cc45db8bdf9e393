// The speaker of a game that was built with no sound files. It has no mixer and no device, but
// tries to load each sound that the game asks for, so that the same error is logged as with them.
#include "host/audio/hearing.h"
#include "host/audio/linked_speaker.h"

struct tw_speaker {
    tw_hearing *hearing;
};

static tw_speaker *open_silent(tw_game *game, bool opens_device) {
    (void)opens_device;
    tw_speaker *speaker = TW_NEW(tw_speaker);
    speaker->hearing = tw_hearing_create(game);
    return speaker;
}

static void close_silent(tw_speaker *speaker) {
    if (speaker)
        tw_hearing_destroy(speaker->hearing);
    tw_free(speaker);
}

static void update_silent(tw_speaker *speaker, int64_t now_ns) {
    (void)now_ns;
    if (speaker)
        tw_hear(speaker->hearing);
}

const tw_speaker_calls tw_silent_speaker = {
    .open = open_silent, .close = close_silent, .update = update_silent};
