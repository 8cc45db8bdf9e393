// The statements that spell a step's input exactly, for walks that are made from replays.
#include "play/walk/walk.h"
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

static bool read_part(tw_walk_reader *reader, char part, tw_input_record *record) {
    int choice;
    uint64_t number;
    switch (part) {
    case 'i': return read_id(reader, &record->id);
    case 'n':
        if (!tw_walk_read_unsigned(reader, "a whole number", &number))
            return false;
        record->number = (uint32_t)number;
        return number <= UINT32_MAX || tw_fail(&reader->failure, "the number is too large");
    case 'o':
        if (!tw_walk_read_choice(reader, (const char *const[]){"on", "off", NULL}, &choice))
            return false;
        record->on = choice == 0;
        return true;
    default: return tw_walk_read_float(reader, "a number", &record->values[part - 'x']);
    }
}

static bool read_raw(tw_walk_reader *reader) {
    static const char *const kinds[] = {
        [TW_RECORD_BUTTON] = "button",
        [TW_RECORD_POINTER] = "pointer",
        [TW_RECORD_WHEEL] = "wheel",
        [TW_RECORD_TOUCH] = "touch",
        [TW_RECORD_CHARACTER] = "character",
        [TW_RECORD_ACCELERATION] = "acceleration",
        [TW_RECORD_SPIN] = "spin",
        [TW_RECORD_PLAYER] = "player",
        [TW_RECORD_VIEWPORT] = "viewport",
        [TW_RECORD_BINDING] = "binding",
        NULL,
    };
    // The fields that each kind uses, in one order: id, number, on, values.
    static const char *const parts[] = {
        [TW_RECORD_BUTTON] = "ino",  [TW_RECORD_POINTER] = "xy",  [TW_RECORD_WHEEL] = "xy",
        [TW_RECORD_TOUCH] = "noxy",  [TW_RECORD_CHARACTER] = "n", [TW_RECORD_ACCELERATION] = "xyz",
        [TW_RECORD_SPIN] = "xyz",    [TW_RECORD_PLAYER] = "no",   [TW_RECORD_VIEWPORT] = "noxy",
        [TW_RECORD_BINDING] = "ino",
    };
    int kind;
    if (!tw_walk_read_choice(reader, kinds, &kind))
        return false;
    tw_input_record record = {.kind = (uint8_t)kind, .player = (uint8_t)reader->player};
    for (const char *part = parts[kind]; *part; part++)
        if (!read_part(reader, *part, &record))
            return false;
    reader->has_record = true;
    tw_walk_add(reader, (tw_walk_op){.kind = TW_OP_RECORD,
                                     .record = tw_walk_keep(reader->walk, &record, sizeof record)});
    return true;
}

static bool read_bytes(tw_walk_reader *reader, const uint8_t **start, size_t *size) {
    uint8_t *bytes = tw_arena_alloc(&reader->walk->arena, strlen(reader->at) / 2 + 1);
    for (*start = bytes; !tw_scan_end(&reader->at); reader->at += 2) {
        if (tw_hex_digit(reader->at[0]) < 0 || tw_hex_digit(reader->at[1]) < 0)
            return tw_scan_fail(reader->at, "pairs of hexadecimal digits", &reader->failure);
        bytes[(*size)++] =
            (uint8_t)(tw_hex_digit(reader->at[0]) * 16 + tw_hex_digit(reader->at[1]));
    }
    return true;
}

static bool read_saved(tw_walk_reader *reader) {
    tw_walk *walk = reader->walk;
    if (walk->saved || walk->ops.count > 0)
        return tw_fail(&reader->failure,
                       "`saved` can come only once, before the walk does anything");
    return read_bytes(reader, &walk->saved, &walk->saved_size);
}

static bool read_payload(tw_walk_reader *reader) {
    static const char *const kinds[] = {
        [TW_PAYLOAD_TEXT] = "text",   [TW_PAYLOAD_MESSAGE] = "message",
        [TW_PAYLOAD_EDIT] = "edit",   [TW_PAYLOAD_RELOAD] = "reload",
        [TW_PAYLOAD_SAVES] = "saves", NULL};
    int kind;
    tw_walk_payload payload = {0};
    if (!tw_walk_read_choice(reader, kinds, &kind) ||
        !tw_walk_read_unsigned(reader, "a key", &payload.key) ||
        !read_bytes(reader, &payload.bytes, &payload.size))
        return false;
    payload.kind = (tw_payload_kind)kind;
    tw_walk_add(reader,
                (tw_walk_op){.kind = TW_OP_PAYLOAD,
                             .payload = tw_walk_keep(reader->walk, &payload, sizeof payload)});
    return true;
}

const tw_walk_command tw_walk_raw_commands[] = {
    {"raw", read_raw}, {"parcel", read_payload}, {"saved", read_saved}, {0}};
