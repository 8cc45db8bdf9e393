// The statements that give a step's input as it is stored, bypassing devices and bindings: `raw`,
// `parcel` and `saved`. Walks that are made from replays use them.
#include "play/replay/format.h"
#include "play/walk/internal.h"
#include <string.h>

/// An action by its name or its id, or `key` and a control.
static bool read_id(tw_walk_reader *reader, uint64_t *id) {
    bool is_key = tw_scan_keyword(&reader->at, "key");
    tw_token name;
    if (!tw_scan_word(&reader->at, is_key ? "a key" : "an action", &name, &reader->failure))
        return false;
    if (!is_key && !name.is_quoted && tw_parse_unsigned(name.text, id))
        return true;
    *id = is_key ? tw_control_find(name.text) : tw_name_hash(name.text);
    return (is_key ? *id != 0 : tw_action_index(&reader->actions, *id) >= 0) ||
           tw_fail(&reader->failure, "there is no %s \"%s\"", is_key ? "key" : "action", name.text);
}

static bool read_number(tw_walk_reader *reader, uint32_t *number) {
    uint64_t wide;
    if (!tw_walk_read_unsigned(reader, "a whole number", &wide))
        return false;
    *number = (uint32_t)wide;
    return wide <= UINT32_MAX || tw_fail(&reader->failure, "the number is too large");
}

static bool read_raw(tw_walk_reader *reader) {
    const char *names[TW_RECORD_KINDS + 1] = {0};
    for (int i = 0; i < TW_RECORD_KINDS; i++)
        names[i] = tw_record_forms[i].name;
    int kind;
    if (!tw_walk_read_choice(reader, names, &kind))
        return false;
    const tw_record_form *form = &tw_record_forms[kind];
    tw_input_record record = {.kind = (uint8_t)kind, .player = (uint8_t)reader->player};
    if ((form->has_id && !read_id(reader, &record.id)) ||
        (form->has_number && !read_number(reader, &record.number)) ||
        (form->has_on && !tw_walk_read_switch(reader, &record.on)))
        return false;
    for (int i = 0; i < form->value_count; i++)
        if (!tw_walk_read_float(reader, "a number", &record.values[i]))
            return false;
    reader->has_raw = true;
    tw_walk_add(reader, (tw_walk_op){.kind = TW_OP_RECORD, .record = TW_KEEP(reader, record)});
    return true;
}

static bool read_bytes(tw_walk_reader *reader, const uint8_t **start, size_t *size) {
    uint8_t *bytes = tw_arena_alloc(&reader->walk->arena, strlen(reader->at) / 2 + 1);
    for (*start = bytes; !tw_scan_end(&reader->at); reader->at += 2) {
        int high = tw_hex_digit(reader->at[0]), low = tw_hex_digit(reader->at[1]);
        if (high < 0 || low < 0)
            return tw_scan_fail(reader->at, "pairs of hexadecimal digits", &reader->failure);
        bytes[(*size)++] = (uint8_t)(high * 16 + low);
    }
    return true;
}

static bool read_saved(tw_walk_reader *reader) {
    tw_walk *walk = reader->walk;
    return tw_walk_check_opening(reader, "saved", walk->saved != NULL) &&
           read_bytes(reader, &walk->saved, &walk->saved_size);
}

const char *const tw_walk_payload_names[] = {
    [TW_PAYLOAD_TEXT] = "text",     [TW_PAYLOAD_MESSAGE] = "message", [TW_PAYLOAD_EDIT] = "edit",
    [TW_PAYLOAD_RELOAD] = "reload", [TW_PAYLOAD_SAVES] = "saves",     NULL};

static bool read_payload(tw_walk_reader *reader) {
    int kind;
    tw_walk_payload payload = {0};
    if (!tw_walk_read_choice(reader, tw_walk_payload_names, &kind) ||
        !tw_walk_read_unsigned(reader, "a key", &payload.key) ||
        !read_bytes(reader, &payload.bytes, &payload.size))
        return false;
    payload.kind = (tw_payload_kind)kind;
    tw_walk_add(reader, (tw_walk_op){.kind = TW_OP_PAYLOAD, .payload = TW_KEEP(reader, payload)});
    return true;
}

const tw_walk_command tw_walk_raw_commands[] = {
    {"raw", read_raw, 0}, {"parcel", read_payload, 0}, {"saved", read_saved, 0}, {0}};
