// The statements that give a step's input as it is stored, bypassing devices and bindings: `raw`,
// `parcel` and `saved`. Walks that are made from replays use them.
#include "play/replay/format.h"
#include "play/walk/internal.h"
#include <string.h>

/// An action by its name or its id, or `key` and a control.
static uint64_t read_id(tw_walk_reader *reader) {
    bool is_key = tw_scan_keyword(&reader->at, "key");
    tw_token name = tw_walk_read_word(reader, is_key ? "a key" : "an action");
    uint64_t id;
    if (!is_key && !name.is_quoted && tw_parse_unsigned(name.text, &id))
        return id;
    id = is_key ? tw_control_find(name.text) : tw_name_hash(name.text);
    if (is_key ? id == 0 : tw_action_index(reader->actions, id) < 0)
        tw_fail(tw_first_fault(reader), "there is no %s \"%s\"", is_key ? "key" : "action",
                name.text);
    return id;
}

static void read_raw(tw_walk_reader *reader) {
    const char *names[TW_RECORD_KINDS + 1] = {0};
    for (int i = 0; i < TW_RECORD_KINDS; i++)
        names[i] = tw_record_forms[i].name;
    tw_input_record record = {.kind = (uint8_t)tw_walk_read_choice(reader, names),
                              .player = (uint8_t)reader->player};
    const tw_record_form *form = &tw_record_forms[record.kind];
    record.id = form->has_id ? read_id(reader) : 0;
    uint64_t number = form->has_number ? tw_walk_read_unsigned(reader, "a whole number") : 0;
    if (number > UINT32_MAX)
        tw_fail(tw_first_fault(reader), "the number is too large");
    record.number = (uint32_t)number;
    record.on = form->has_on && tw_walk_read_switch(reader);
    for (int i = 0; i < form->value_count; i++)
        record.values[i] = tw_walk_read_float(reader, "a number");
    reader->has_raw = true;
    tw_walk_add(reader, (tw_walk_op){.kind = TW_OP_RECORD, .record = TW_KEEP(reader, record)});
}

static const uint8_t *read_bytes(tw_walk_reader *reader, size_t *size) {
    uint8_t *bytes = tw_arena_alloc(&reader->walk->arena, strlen(reader->at) / 2 + 1);
    for (*size = 0; !tw_scan_end(&reader->at); reader->at += 2) {
        int high = tw_hex_digit(reader->at[0]), low = tw_hex_digit(reader->at[1]);
        if (high < 0 || low < 0) {
            tw_scan_fail(reader->at, "pairs of hexadecimal digits", tw_first_fault(reader));
            break;
        }
        bytes[(*size)++] = (uint8_t)(high * 16 + low);
    }
    return bytes;
}

static void read_saved(tw_walk_reader *reader) {
    tw_walk_check_opening(reader, "saved", reader->walk->saved != NULL);
    reader->walk->saved = read_bytes(reader, &reader->walk->saved_size);
}

const char *const tw_walk_payload_names[] = {[TW_PAYLOAD_TEXT] = "text",
                                             [TW_PAYLOAD_MESSAGE] = "message",
                                             [TW_PAYLOAD_EDIT] = "edit",
                                             [TW_PAYLOAD_RELOAD] = "reload",
                                             [TW_PAYLOAD_SAVES] = "saves",
                                             [TW_PAYLOAD_STATE] = "state",
                                             NULL};

static void read_payload(tw_walk_reader *reader) {
    tw_walk_payload payload;
    payload.kind = (tw_payload_kind)tw_walk_read_choice(reader, tw_walk_payload_names);
    payload.key = tw_walk_read_unsigned(reader, "a key");
    payload.bytes = read_bytes(reader, &payload.size);
    tw_walk_add(reader, (tw_walk_op){.kind = TW_OP_PAYLOAD, .payload = TW_KEEP(reader, payload)});
}

const tw_walk_command tw_walk_raw_commands[] = {
    {"raw", read_raw, 0}, {"parcel", read_payload, 0}, {"saved", read_saved, 0}, {0}};
