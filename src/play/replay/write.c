// Encodes a replay into a buffer, as entries within checksummed chunks. After every entry the
// buffer has room for the ending, so that a crash can be written without allocating.
#include "play/replay/write.h"

#include "base/hash.h"
#include "play/replay/fingerprint.h"
#include <assert.h>
#include <string.h>

enum {
    ROOM_TO_END = sizeof(tw_crash) + 64
};

static void put_byte(tw_replay_writer *writer, unsigned byte) {
    *tw_buffer_extend(&writer->out, 1) = (uint8_t)byte;
}

static void put_text(tw_replay_writer *writer, const char *text) {
    tw_buffer_write(&writer->out, text ? text : "", text ? strlen(text) + 1 : 1);
}

static void begin_entry(tw_replay_writer *writer, tw_entry_kind kind) {
    writer->run = 0;
    put_byte(writer, TW_TAG_ESCAPE);
    put_byte(writer, kind);
}

static void keep_room(tw_replay_writer *writer, size_t size) {
    tw_buffer_extend(&writer->out, size);
    writer->out.size -= size;
}

static void open_chunk(tw_replay_writer *writer) {
    writer->sealed = writer->out.size;
    writer->run = 0;
    tw_wire_put_fixed(&writer->out, 0, TW_CHUNK_HEAD_SIZE);
    keep_room(writer, ROOM_TO_END);
}

static void close_chunk(tw_replay_writer *writer) {
    uint8_t *head = writer->out.bytes + writer->sealed;
    size_t size = writer->out.size - writer->sealed - TW_CHUNK_HEAD_SIZE;
    tw_wire_set_fixed(head, size, 4);
    tw_wire_set_fixed(head + 4, tw_chunk_size_checksum(head, writer->chain), 4);
    writer->chain = tw_hash_bytes(head + TW_CHUNK_HEAD_SIZE, size, writer->chain);
    tw_wire_put_fixed(&writer->out, writer->chain, TW_CHUNK_TAIL_SIZE);
}

void tw_replay_writer_seal(tw_replay_writer *writer) {
    if (writer->out.size == writer->sealed + TW_CHUNK_HEAD_SIZE)
        return;
    close_chunk(writer);
    open_chunk(writer);
}

void tw_replay_writer_drain(tw_replay_writer *writer) {
    assert(writer->out.size == writer->sealed + TW_CHUNK_HEAD_SIZE);
    writer->out.size = 0;
    open_chunk(writer);
}

void tw_replay_writer_go_back(tw_replay_writer *writer, size_t size, uint32_t name_count) {
    assert(size <= writer->sealed && name_count <= writer->name_keys.count);
    tw_map_clear(&writer->name_indices);
    writer->name_keys.count = name_count;
    for (uint32_t i = 0; i < name_count; i++)
        tw_map_put(&writer->name_indices, writer->name_keys.items[i], i);
    writer->out.size = size;
    open_chunk(writer);
}

void tw_replay_writer_start(tw_replay_writer *writer, const tw_game_desc *desc,
                            const tw_run_desc *run, unsigned flags, size_t capacity) {
    *writer =
        (tw_replay_writer){.chain = TW_REPLAY_VERSION, .has_checks = flags & TW_REPLAY_HAS_CHECKS};
    keep_room(writer, capacity);
    tw_buffer_write(&writer->out, TW_REPLAY_MAGIC, TW_REPLAY_MAGIC_SIZE);
    tw_wire_put_fixed(&writer->out, TW_REPLAY_VERSION, 4);
    open_chunk(writer);

    put_byte(writer, flags);
    put_text(writer, TW_VERSION "+" TW_ENGINE_FINGERPRINT);
    put_text(writer, desc->title);
    put_text(writer, run->state ? run->state : desc->state);
    tw_wire_put(&writer->out, run->seed);
    tw_wire_put(&writer->out, run->first_step);
    tw_wire_put(&writer->out, (uint64_t)desc->steps_per_second);
    for (const char *const *argument = run->arguments; argument && *argument; argument++)
        put_text(writer, *argument);
    tw_replay_writer_seal(writer);
}

void tw_replay_writer_free(tw_replay_writer *writer) {
    tw_buffer_free(&writer->out);
    tw_map_free(&writer->name_indices);
    tw_free(writer->name_keys.items);
    writer->name_keys.items = NULL;
}

void tw_replay_writer_end(tw_replay_writer *writer, const tw_crash *crash) {
    begin_entry(writer, crash ? TW_ENTRY_CRASH : TW_ENTRY_END);
    if (crash) {
        put_byte(writer, crash->place);
        tw_wire_put(&writer->out, (uint32_t)crash->width_px);
        tw_wire_put(&writer->out, (uint32_t)crash->height_px);
        tw_wire_put_fixed(&writer->out, tw_bits_of_float(crash->interpolation), 4);
        put_text(writer, crash->text);
    }
    close_chunk(writer);
    writer->sealed = writer->out.size;
}

static uint32_t index_of_name(tw_replay_writer *writer, uint64_t id, const char *name) {
    uint64_t key = id * 0x9e3779b97f4a7c15; // A control's id is a small number.
    uint32_t index = tw_map_get(&writer->name_indices, key);
    if (index != TW_MISSING)
        return index;
    index = writer->name_indices.count;
    tw_map_put(&writer->name_indices, key, index);
    *TW_PUSH(writer->name_keys) = key;
    begin_entry(writer, TW_ENTRY_NAME);
    tw_wire_put(&writer->out, id);
    put_text(writer, name);
    return index;
}

void tw_replay_put_record(tw_replay_writer *writer, const tw_input_record *record,
                          const char *name) {
    bool has_id = tw_record_forms[record->kind].has_id;
    bool has_number = record->number != tw_record_default_number(record);
    uint32_t index = has_id ? index_of_name(writer, record->id, name) : 0;
    writer->run = 0;
    put_byte(writer, record->kind | (record->on ? TW_TAG_ON : 0U) |
                         (record->player ? TW_TAG_PLAYER : 0U) | (has_number ? TW_TAG_NUMBER : 0U));
    if (record->player)
        put_byte(writer, record->player);
    if (has_number)
        tw_wire_put(&writer->out, record->number);
    if (has_id)
        tw_wire_put(&writer->out, index);
    float *previous = writer->history.values[record->kind];
    for (int i = 0; i < tw_record_forms[record->kind].value_count; i++) {
        tw_wire_put(&writer->out, tw_pack_value(record->values[i], previous[i]));
        previous[i] = record->values[i];
    }
    keep_room(writer, ROOM_TO_END);
}

void tw_replay_put_payload(tw_replay_writer *writer, const tw_step_input *input,
                           const tw_payload *payload) {
    begin_entry(writer, TW_ENTRY_PAYLOAD);
    put_byte(writer, payload->kind);
    tw_wire_put(&writer->out, payload->key);
    tw_wire_put(&writer->out, payload->size);
    tw_buffer_write(&writer->out, tw_payload_bytes(input, payload), payload->size);
    keep_room(writer, ROOM_TO_END);
}

void tw_replay_put_image(tw_replay_writer *writer, const char *name, int width, int height) {
    begin_entry(writer, TW_ENTRY_IMAGE);
    put_text(writer, name);
    tw_wire_put(&writer->out, (uint32_t)width);
    tw_wire_put(&writer->out, (uint32_t)height);
    keep_room(writer, ROOM_TO_END);
}

void tw_replay_put_file(tw_replay_writer *writer, const char *name, uint64_t hash) {
    begin_entry(writer, TW_ENTRY_FILE);
    put_text(writer, name);
    tw_wire_put_fixed(&writer->out, hash, 8);
    keep_room(writer, ROOM_TO_END);
}

void tw_replay_put_step_end(tw_replay_writer *writer, uint64_t hash) {
    if (!writer->run || writer->out.bytes[writer->run] == TW_TAG_STEPS + TW_MAX_RUN) {
        writer->run = writer->out.size;
        put_byte(writer, TW_TAG_STEPS);
    }
    writer->out.bytes[writer->run]++;
    if (writer->has_checks)
        put_byte(writer, (uint8_t)hash);
    keep_room(writer, ROOM_TO_END);
}

void tw_replay_put_hash(tw_replay_writer *writer, uint64_t hash) {
    begin_entry(writer, TW_ENTRY_HASH);
    tw_wire_put_fixed(&writer->out, hash, 8);
    keep_room(writer, ROOM_TO_END);
}
