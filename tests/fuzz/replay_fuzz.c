// Opens the input as a replay, and again with its checksums mended; and plays what opens.
#include "base/hash.h"
#include "fuzz.h"
#include "play/replay/playback.h"
#include "support/swarm.h"
#include <stdlib.h>

enum {
    CHUNK_FRAME_SIZE = TW_CHUNK_HEAD_SIZE + TW_CHUNK_TAIL_SIZE,
    MOST_STEPS = 12,
};

typedef struct {
    int number;
    tw_string text;
} Note;
TW_EVENT(Note, number, text);

static void ignore(const tw_log_entry *entry, void *user) {
    (void)entry, (void)user;
}

static void play(const uint8_t *data, size_t size) {
    tw_failure failure = {""};
    tw_replay *replay = tw_replay_open_bytes(data, size, "input", &failure);
    if (!replay && !failure.text[0])
        abort();
    if (!replay)
        return;
    tw_game_desc desc = swarm();
    desc.title = tw_replay_about(replay)->title;
    desc.log.sink = ignore;
    tw_game *game = tw_replay_start(replay, &desc, NULL, &failure);
    uint64_t count = 0;
    for (; game && tw_replay_feed(replay, game); count++) {
        if (count < MOST_STEPS) {
            tw_game_step(game);
            validate_or_abort(game);
            tw_replay_verify(replay, game, &failure);
        }
    }
    if (game && count != tw_replay_about(replay)->step_count)
        abort();
    if (game)
        tw_replay_repeat_crash(replay, game);
    tw_game_destroy(game);
    tw_replay_close(replay);
}

/// The last chunk takes all that is left, so that bytes can be added and removed.
static void mend(uint8_t *bytes, size_t size) {
    uint64_t chain = TW_REPLAY_VERSION;
    for (size_t at = TW_REPLAY_PREAMBLE_SIZE; at + CHUNK_FRAME_SIZE <= size;) {
        size_t room = size - at - CHUNK_FRAME_SIZE;
        size_t length = (size_t)tw_wire_take_fixed(&(tw_wire){.next = bytes + at, .left = 4}, 4);
        length = length + CHUNK_FRAME_SIZE > room ? room : length;
        tw_wire_set_fixed(bytes + at, length, 4);
        tw_wire_set_fixed(bytes + at + 4, tw_chunk_size_checksum(bytes + at, chain), 4);
        chain = tw_hash_bytes(bytes + at + TW_CHUNK_HEAD_SIZE, length, chain);
        tw_wire_set_fixed(bytes + at + TW_CHUNK_HEAD_SIZE + length, chain, TW_CHUNK_TAIL_SIZE);
        at += length + CHUNK_FRAME_SIZE;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    play(data, size);
    tw_buffer copy = {0};
    tw_buffer_write(&copy, data, size);
    mend(copy.bytes, copy.size);
    play(copy.bytes, copy.size);
    tw_buffer_free(&copy);
    return 0;
}
