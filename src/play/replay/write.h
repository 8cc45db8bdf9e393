// Writing the bytes of a replay. The recorder decides what is written, and where the bytes go.
#pragma once

#include "base/map.h"
#include "play/replay/format.h"
#include <tickwork/game.h>

typedef struct tw_replay_writer {
    tw_buffer out; ///< Whole chunks up to `sealed`, and then the open one.
    size_t sealed;
    size_t run;     ///< The offset of the last entry if it is a `TW_TAG_STEPS`; otherwise 0.
    uint64_t chain; ///< The checksum of the last sealed chunk.
    bool has_checks;
    tw_map name_indices;          ///< Of the actions and controls that have had a name entry.
    TW_ARRAY(uint64_t) name_keys; ///< That map's keys, by index.
    tw_value_history history;
} tw_replay_writer;

/// Writes the header, with its `flags`. The first `capacity` bytes need no more memory.
void tw_replay_writer_start(tw_replay_writer *writer, const tw_game_desc *desc,
                            const tw_run_desc *run, unsigned flags, size_t capacity);
void tw_replay_writer_free(tw_replay_writer *writer);

/// `name` is that of the record's id, if it has one.
void tw_replay_put_record(tw_replay_writer *writer, const tw_input_record *record,
                          const char *name);
void tw_replay_put_payload(tw_replay_writer *writer, const tw_step_input *input,
                           const tw_payload *payload);
void tw_replay_put_image(tw_replay_writer *writer, const char *name, int width, int height);
void tw_replay_put_file(tw_replay_writer *writer, const char *name, uint64_t hash);
void tw_replay_put_step_end(tw_replay_writer *writer, uint64_t hash);
void tw_replay_put_hash(tw_replay_writer *writer, uint64_t hash);

/// Closes the open chunk, if it holds anything, and opens the next.
void tw_replay_writer_seal(tw_replay_writer *writer);

/// Forgets the sealed chunks, once they are in a file. Call it straight after sealing.
void tw_replay_writer_drain(tw_replay_writer *writer);

/// Forgets all names but the first `name_count`, and opens a chunk at `size` bytes of `out`.
void tw_replay_writer_go_back(tw_replay_writer *writer, size_t size, uint32_t name_count);

/// Seals the last chunk. `crash` may be NULL. It takes no memory, so a signal handler may call it.
void tw_replay_writer_end(tw_replay_writer *writer, const tw_crash *crash);
