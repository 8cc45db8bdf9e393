// Gives the real speaker to a program whose build has not chosen. The linker takes this file only
// if nothing else defines its one symbol, so it must define no other.
#include "host/audio/linked_speaker.h"

static const tw_speaker_calls calls = {
    .open = tw_speaker_open, .close = tw_speaker_close, .update = tw_speaker_update};

const tw_speaker_calls *const tw_linked_speaker = &calls;
