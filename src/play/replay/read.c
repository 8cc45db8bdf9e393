// Opens a replay from its bytes, and decodes it a step at a time. The bytes may be anything, so
// opening checks every chunk and reads every entry, and playing then meets no fault.
#include "play/replay/read.h"

#include "base/hash.h"
#include "base/math/float_mode.h"
#include "sim/save/saves.h"
#include <inttypes.h>
#include <string.h>

/// A message about a damaged replay names the step, so the fault needs no words of its own.
static bool require(tw_wire *in, bool condition) {
    return tw_wire_require(in, condition, "it makes no sense");
}

/// Text ends at a zero byte. After a fault it is "".
static const char *take_text(tw_wire *in) {
    const uint8_t *zero = memchr(in->next, 0, in->left);
    const uint8_t *text = tw_wire_take_raw(in, zero ? (uint64_t)(zero - in->next) + 1 : UINT64_MAX);
    return text ? (const char *)text : "";
}

static tw_wire wire_of(const uint8_t *bytes, size_t size) {
    return (tw_wire){.next = bytes ? bytes : (const uint8_t *)"", .left = size};
}

// ---- Entries -----------------------------------------------------------------------------------

static void read_record(tw_replay *replay, unsigned tag) {
    tw_wire *in = &replay->rest;
    tw_step_input *input = &replay->step.input;
    tw_input_record record = {.kind = tag & TW_TAG_KIND, .on = tag & TW_TAG_ON};
    if (!require(in, record.kind < TW_RECORD_KINDS &&
                         input->records.count < TW_REPLAY_MAX_STEP_RECORDS))
        return;
    record.player = tag & TW_TAG_PLAYER ? (uint8_t)tw_wire_take(in, TW_MAX_PLAYERS - 1) : 0;
    record.number = tag & TW_TAG_NUMBER ? (uint32_t)tw_wire_take(in, UINT32_MAX)
                                        : tw_record_default_number(&record);
    if (tw_record_forms[record.kind].has_id) {
        uint64_t index = tw_wire_take(in, UINT32_MAX);
        record.id = require(in, index < replay->names.count) ? replay->names.items[index].id : 0;
    }
    tw_float_mode mode = tw_float_mode_standard();
    float *previous = replay->history.values[record.kind];
    for (int i = 0; i < tw_record_forms[record.kind].value_count; i++)
        record.values[i] = previous[i] =
            tw_unpack_value(tw_wire_take(in, (uint64_t)1 << 35), previous[i]);
    tw_float_mode_set(mode);
    *TW_PUSH(input->records) = record;
}

static void read_payload(tw_wire *in, tw_step_input *input) {
    tw_payload_kind kind = (tw_payload_kind)tw_wire_take(in, TW_PAYLOAD_KIND_COUNT - 1);
    uint64_t key = tw_wire_take(in, UINT64_MAX);
    uint64_t size = tw_wire_take(in, UINT32_MAX);
    require(in, input->payloads.count < TW_REPLAY_MAX_STEP_RECORDS);
    const uint8_t *contents = tw_wire_take_raw(in, size);
    if (contents)
        tw_step_input_add_payload(input, kind, key, contents, (size_t)size);
}

static void read_name(tw_replay *replay) {
    tw_named_id named = {.id = tw_wire_take(&replay->rest, UINT64_MAX)};
    named.name = take_text(&replay->rest);
    *TW_PUSH(replay->names) = named;
    require(&replay->rest, replay->names.count <= TW_REPLAY_MAX_NAMES);
}

static void read_image(tw_replay *replay) {
    tw_measured_image image = {.name = take_text(&replay->rest)};
    image.width = (int)tw_wire_take(&replay->rest, TW_MAX_IMAGE_SIDE);
    image.height = (int)tw_wire_take(&replay->rest, TW_MAX_IMAGE_SIDE);
    *TW_PUSH(replay->images) = image;
    require(&replay->rest, replay->images.count <= TW_REPLAY_MAX_NAMES);
}

static void read_asset_file(tw_replay *replay) {
    tw_read_file file = {.name = take_text(&replay->rest)};
    file.hash = tw_wire_take_fixed(&replay->rest, 8);
    *TW_PUSH(replay->files) = file;
    require(&replay->rest, replay->files.count <= TW_REPLAY_MAX_NAMES);
}

static void end_with(tw_replay *replay, tw_replay_ending ending) {
    replay->info.ending = ending;
    replay->has_ended = true;
    require(&replay->rest, replay->rest.left == 0);
}

static void read_crash(tw_replay *replay) {
    tw_wire *in = &replay->rest;
    tw_crash *crash = &replay->crash;
    crash->place = (tw_crash_place)tw_wire_take(in, TW_CRASH_ELSEWHERE);
    crash->width_px = (int)tw_wire_take(in, TW_MAX_IMAGE_SIDE);
    crash->height_px = (int)tw_wire_take(in, TW_MAX_IMAGE_SIDE);
    crash->interpolation = (tw_float_bits){.bits = (uint32_t)tw_wire_take_fixed(in, 4)}.value;
    replay->info.crash = take_text(in);
    replay->step.is_unfinished = crash->place == TW_CRASH_IN_STEP;
    end_with(replay, TW_REPLAY_CRASHED);
}

static void read_entry(tw_replay *replay) {
    tw_wire *in = &replay->rest;
    unsigned tag = (unsigned)tw_wire_take_fixed(in, 1);
    if (tag > TW_TAG_STEPS) {
        replay->steps_left_in_run = (int)(tag - TW_TAG_STEPS);
        return;
    }
    if (tag != TW_TAG_ESCAPE) {
        require(in, tag != TW_TAG_STEPS);
        read_record(replay, tag);
        return;
    }
    switch (tw_wire_take_fixed(in, 1)) {
    case TW_ENTRY_NAME: read_name(replay); break;
    case TW_ENTRY_PAYLOAD: read_payload(in, &replay->step.input); break;
    case TW_ENTRY_IMAGE: read_image(replay); break;
    case TW_ENTRY_FILE: read_asset_file(replay); break;
    case TW_ENTRY_END: end_with(replay, TW_REPLAY_FINISHED); break;
    case TW_ENTRY_CRASH: read_crash(replay); break;
    default: require(in, false);
    }
}

static void read_step_end(tw_replay *replay) {
    tw_wire *in = &replay->rest;
    tw_recorded_step *step = &replay->step;
    step->has_check = replay->has_checks;
    step->check = step->has_check ? (uint8_t)tw_wire_take_fixed(in, 1) : 0;
    step->has_hash = --replay->steps_left_in_run == 0 && in->left >= 2 &&
                     in->next[0] == TW_TAG_ESCAPE && in->next[1] == TW_ENTRY_HASH;
    if (step->has_hash) {
        tw_wire_take_raw(in, 2);
        step->hash = tw_wire_take_fixed(in, 8);
    }
}

bool tw_replay_read_step(tw_replay *replay) {
    tw_wire *in = &replay->rest;
    replay->step = (tw_recorded_step){.input = replay->step.input};
    tw_step_input_clear(&replay->step.input);
    while (replay->steps_left_in_run == 0 && !replay->has_ended && !in->fault) {
        if (in->left == 0)
            end_with(replay, TW_REPLAY_CUT_SHORT);
        else
            read_entry(replay);
    }
    bool has_step = replay->steps_left_in_run > 0 || replay->step.is_unfinished;
    if (replay->steps_left_in_run > 0)
        read_step_end(replay);
    replay->steps_read += has_step;
    return has_step && !in->fault;
}

void tw_replay_rewind(tw_replay *replay) {
    replay->rest = wire_of(replay->entries.bytes, replay->entries.size);
    replay->history = (tw_value_history){0};
    replay->names.count = replay->images.count = replay->files.count = 0;
    replay->steps_left_in_run = 0;
    replay->steps_read = replay->last_hashed_step = 0;
    replay->has_ended = false;
    replay->mismatch.text[0] = '\0';
}

const char *tw_replay_name_of(const tw_replay *replay, uint64_t id) {
    for (uint32_t i = 0; i < replay->names.count; i++)
        if (replay->names.items[i].id == id)
            return replay->names.items[i].name;
    return "";
}

// ---- Opening -----------------------------------------------------------------------------------

static bool read_preamble(tw_wire *file, const char *name, tw_failure *failure) {
    const uint8_t *magic = tw_wire_take_raw(file, TW_REPLAY_MAGIC_SIZE);
    uint64_t version = tw_wire_take_fixed(file, 4);
    if (file->fault || memcmp(magic, TW_REPLAY_MAGIC, TW_REPLAY_MAGIC_SIZE) != 0 || version == 0)
        return tw_fail(failure, "%s is not a replay", name);
    return version <= TW_REPLAY_VERSION ||
           tw_fail(failure,
                   "%s is in replay format %" PRIu64 ", and this engine reads up to format %d: it "
                   "was made by a newer one",
                   name, version, TW_REPLAY_VERSION);
}

/// A size has its own checksum, or a damaged one would pass for a file that was cut short.
static bool read_chunks(tw_replay *replay, tw_wire *file, tw_failure *failure) {
    const uint8_t *start = file->next - TW_REPLAY_PREAMBLE_SIZE;
    uint64_t chain = TW_REPLAY_VERSION;
    for (tw_buffer *to = &replay->header;; to = &replay->entries) {
        const uint8_t *head = file->next;
        size_t size = (size_t)tw_wire_take_fixed(file, 4);
        uint64_t size_checksum = tw_wire_take_fixed(file, 4);
        if (file->fault)
            return true;
        bool is_sound = size_checksum == tw_chunk_size_checksum(head, chain);
        const uint8_t *payload = tw_wire_take_raw(file, size);
        uint64_t checksum = tw_wire_take_fixed(file, TW_CHUNK_TAIL_SIZE);
        if (is_sound && file->fault)
            return true;
        if (!is_sound || checksum != tw_hash_bytes(payload, size, chain))
            return tw_fail(failure, "%s is damaged: the chunk at byte %ld fails its checksum",
                           replay->name, (long)(head - start));
        chain = checksum;
        tw_buffer_write(to, payload, size);
    }
}

static bool read_header(tw_replay *replay) {
    tw_wire in = wire_of(replay->header.bytes, replay->header.size);
    tw_replay_info *info = &replay->info;
    uint64_t flags = tw_wire_take(&in, TW_REPLAY_ALL_FLAGS);
    replay->has_checks = flags & TW_REPLAY_HAS_CHECKS;
    replay->is_soak = flags & TW_REPLAY_IS_SOAK;
    // The fingerprint follows the version as Semantic Versioning's build metadata does.
    const char *engine = take_text(&in);
    int length = (int)strcspn(engine, "+");
    info->engine_version = tw_arena_format(&replay->copies, "%.*s", length, engine);
    replay->fingerprint = engine + length + (engine[length] == '+');
    info->title = take_text(&in);
    const char *state = take_text(&in);
    info->run.state = state[0] ? state : NULL;
    info->run.seed = tw_wire_take(&in, UINT64_MAX);
    info->run.first_step = tw_wire_take(&in, INT64_MAX);
    info->steps_per_second = (int)tw_wire_take(&in, TW_MAX_STEPS_PER_SECOND);
    while (!in.fault && in.left > 0)
        *TW_PUSH(replay->arguments) = take_text(&in);
    *TW_PUSH(replay->arguments) = NULL;
    info->run.arguments = replay->arguments.items;
    return !in.fault && info->steps_per_second > 0;
}

/// Keeps the profile and slots that the game started with. It needs them even when it is played
/// unverified, without the rest of the first step's input.
static void keep_saves(tw_replay *replay) {
    tw_wire saved = tw_answers_in(&replay->step.input);
    replay->info.run.saved_ =
        saved.left ? tw_arena_copy(&replay->copies, saved.next, saved.left) : NULL;
    replay->info.run.saved_size_ = saved.left;
}

static bool read_all(tw_replay *replay, tw_wire file, tw_failure *failure) {
    if (!read_preamble(&file, replay->name, failure) || !read_chunks(replay, &file, failure))
        return false;
    tw_replay_rewind(replay);
    if (replay->entries.size > 0 && !read_header(replay))
        return tw_fail(failure, "%s is damaged: its header makes no sense", replay->name);
    while (tw_replay_read_step(replay)) {
        if (replay->steps_read == 1)
            keep_saves(replay);
        replay->unhashed_steps = replay->step.has_hash ? 0 : replay->unhashed_steps + 1;
    }
    if (replay->rest.fault)
        return tw_fail(failure, "%s is damaged: an entry of step %" PRIu64 " makes no sense",
                       replay->name, replay->steps_read);
    if (replay->steps_read == 0)
        return tw_fail(failure, "%s was cut short before the game began", replay->name);
    replay->info.step_count = replay->steps_read - 1;
    tw_replay_rewind(replay);
    return true;
}

tw_replay *tw_replay_open_bytes(const void *bytes, size_t size, const char *name,
                                tw_failure *failure) {
    if (size > TW_REPLAY_MAX_BYTES) {
        tw_fail(failure, "%s is larger than a replay may be, which is 1 GiB", name);
        return NULL;
    }
    tw_replay *replay = TW_NEW(tw_replay);
    replay->name = tw_arena_format(&replay->copies, "%s", name);
    if (read_all(replay, wire_of(bytes, size), failure))
        return replay;
    tw_replay_close(replay);
    return NULL;
}

void tw_replay_close(tw_replay *replay) {
    if (!replay)
        return;
    tw_arena_free(&replay->copies);
    tw_buffer_free(&replay->header);
    tw_buffer_free(&replay->entries);
    tw_free(replay->arguments.items);
    tw_free(replay->names.items);
    tw_free(replay->images.items);
    tw_free(replay->files.items);
    tw_step_input_free(&replay->step.input);
    tw_free(replay);
}

const tw_replay_info *tw_replay_about(const tw_replay *replay) {
    return &replay->info;
}
