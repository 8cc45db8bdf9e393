// Writing and reading records, payloads and the roster.
#include "play/match/messages.h"

#include "base/utf8.h"
#include "play/replay/format.h"
#include <assert.h>
#include <string.h>

enum {
    RECORD_KIND = 0x0f,
    RECORD_ON = 0x10,
    RECORD_PLAYER_SHIFT = 5,
};
_Static_assert(TW_RECORD_KINDS <= RECORD_KIND + 1 && TW_MAX_PLAYERS <= 8, "they share a byte");

bool tw_is_same_machine(const tw_machine_id *a, const tw_machine_id *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

tw_seating tw_no_seats(void) {
    tw_seating seating;
    for (int local = 0; local < TW_MAX_PLAYERS; local++)
        seating.seats[local] = TW_NO_SEAT;
    return seating;
}

int tw_roster_find(const tw_roster *roster, const tw_machine_id *id) {
    for (int i = 0; i < roster->count; i++)
        if (tw_is_same_machine(&roster->members[i].id, id))
            return i;
    return -1;
}

void tw_begin_message(tw_buffer *message, tw_message_kind kind) {
    message->size = 0;
    tw_wire_put(message, kind);
}

// ---- A step's input ----------------------------------------------------------------------------

/// An action travels as its index, after the controls. Builds that differ in those are refused.
static uint64_t short_id(const tw_action_table *actions, uint64_t id) {
    if (id < TW_CONTROL_LIMIT)
        return id;
    int index = tw_action_index(actions, id);
    assert(index >= 0);
    return TW_CONTROL_LIMIT + (uint64_t)index;
}

void tw_put_records(tw_buffer *out, const tw_step_input *input, const tw_action_table *actions) {
    tw_wire_put(out, input->records.count);
    for (uint32_t i = 0; i < input->records.count; i++) {
        const tw_input_record *record = &input->records.items[i];
        const tw_record_form *form = &tw_record_forms[record->kind];
        tw_wire_put_fixed(out,
                          record->kind | (record->on ? RECORD_ON : 0U) |
                              (unsigned)record->player << RECORD_PLAYER_SHIFT,
                          1);
        if (form->has_id)
            tw_wire_put(out, short_id(actions, record->id));
        if (form->has_number)
            tw_wire_put(out, record->number);
        for (int j = 0; j < form->value_count; j++)
            tw_wire_put(out, tw_pack_value(record->values[j], 0));
    }
}

void tw_take_records(tw_wire *in, tw_step_input *input, const tw_action_table *actions) {
    for (uint32_t left = tw_wire_take_count(in, TW_MAX_MESSAGE_RECORDS); left > 0; left--) {
        unsigned first = (unsigned)tw_wire_take_fixed(in, 1);
        if (!tw_wire_require(in, (first & RECORD_KIND) < TW_RECORD_KINDS,
                             "a record is of no known kind"))
            return;
        const tw_record_form *form = &tw_record_forms[first & RECORD_KIND];
        tw_input_record record = {.kind = first & RECORD_KIND,
                                  .player = (uint8_t)(first >> RECORD_PLAYER_SHIFT),
                                  .on = form->has_on && first & RECORD_ON};
        if (form->has_id)
            record.id = tw_wire_take(in, TW_CONTROL_LIMIT + (uint64_t)actions->count - 1);
        if (record.id >= TW_CONTROL_LIMIT)
            record.id = actions->ids[record.id - TW_CONTROL_LIMIT];
        if (form->has_number)
            record.number = (uint32_t)tw_wire_take(in, UINT32_MAX);
        for (int j = 0; j < form->value_count; j++)
            record.values[j] = tw_unpack_value(tw_wire_take(in, UINT64_C(1) << 40), 0);
        *TW_PUSH(input->records) = record;
    }
}

void tw_put_payloads(tw_buffer *out, const tw_step_input *input) {
    tw_wire_put(out, input->payloads.count);
    for (uint32_t i = 0; i < input->payloads.count; i++) {
        const tw_payload *payload = &input->payloads.items[i];
        tw_wire_put(out, payload->kind);
        tw_wire_put(out, payload->key);
        tw_wire_put_bytes(out, tw_payload_bytes(input, payload), payload->size);
    }
}

void tw_take_payloads(tw_wire *in, tw_step_input *input) {
    for (uint32_t left = tw_wire_take_count(in, TW_REPLAY_MAX_STEP_RECORDS); left > 0; left--) {
        tw_payload_kind kind = (tw_payload_kind)tw_wire_take(in, TW_PAYLOAD_KIND_COUNT - 1);
        uint64_t key = tw_wire_take(in, UINT64_MAX);
        tw_wire bytes = tw_wire_take_bytes(in);
        if (!tw_wire_require(in, kind != TW_PAYLOAD_RELOAD && kind != TW_PAYLOAD_STATE,
                             "a step holds what no match has"))
            return;
        tw_step_input_add_payload(input, kind, key, bytes.next, bytes.left);
    }
}

// ---- The roster --------------------------------------------------------------------------------

void tw_take_token(tw_wire *in, uint8_t bytes[16]) {
    const uint8_t *taken = tw_wire_take_raw(in, 16);
    memcpy(bytes, taken ? taken : (const uint8_t[16]){0}, 16);
}

void tw_put_roster(tw_buffer *out, const tw_roster *roster) {
    tw_wire_put(out, roster->serial);
    tw_wire_put(out, roster->has_started);
    tw_wire_put(out, (uint64_t)roster->seat_count);
    tw_wire_put(out, (uint64_t)roster->count);
    tw_wire_put(out, (uint64_t)roster->host);
    for (const tw_member *member = roster->members; member < roster->members + roster->count;
         member++) {
        tw_buffer_write(out, member->id.bytes, sizeof member->id.bytes);
        tw_wire_put(out, member->is_spectator);
        tw_wire_put(out, member->is_silent);
        tw_wire_put(out, member->is_loading);
        tw_wire_put(out, (uint64_t)member->ping_ms);
        for (int local = 0; local < TW_MAX_PLAYERS; local++)
            tw_wire_put(out, (uint64_t)(member->seating.seats[local] - TW_NO_SEAT));
    }
    for (int seat = 0; seat < TW_MAX_PLAYERS; seat++) {
        bool is_kept = !tw_is_same_machine(&roster->kept_for[seat], &(tw_machine_id){0});
        tw_wire_put(out, roster->renewed[seat]);
        tw_wire_put(out, is_kept);
        if (is_kept)
            tw_buffer_write(out, roster->kept_for[seat].bytes, sizeof(tw_machine_id));
    }
}

/// `taken` has a bit for each seat that an earlier player has.
static void take_member(tw_wire *in, tw_member *member, unsigned *taken) {
    tw_take_token(in, member->id.bytes);
    member->is_spectator = tw_wire_take(in, 1);
    member->is_silent = tw_wire_take(in, 1);
    member->is_loading = tw_wire_take(in, 1);
    member->ping_ms = (int)tw_wire_take(in, UINT16_MAX);
    for (int local = 0; local < TW_MAX_PLAYERS; local++) {
        int seat = member->seating.seats[local] =
            (int)tw_wire_take(in, TW_MAX_PLAYERS) + TW_NO_SEAT;
        if (seat == TW_NO_SEAT)
            continue;
        tw_wire_require(in, !(*taken >> seat & 1), "two players have one seat");
        tw_wire_require(in, member->seating.seats[0] != TW_NO_SEAT, "a keyboard has no seat");
        *taken |= 1U << seat;
    }
}

void tw_take_roster(tw_wire *in, tw_roster *roster) {
    *roster = (tw_roster){.serial = (uint32_t)tw_wire_take(in, INT32_MAX)};
    roster->has_started = tw_wire_take(in, 1);
    roster->seat_count = (int)tw_wire_take(in, TW_MAX_PLAYERS);
    roster->count = (int)tw_wire_take(in, TW_MAX_MACHINES);
    roster->host = (int)tw_wire_take(in, TW_MAX_MACHINES);
    tw_wire_require(in, roster->seat_count > 0 && roster->host < roster->count,
                    "the roster has no seats or no host");
    unsigned taken = 0;
    for (int i = 0; i < roster->count; i++) {
        take_member(in, &roster->members[i], &taken);
        tw_wire_require(in, tw_roster_find(roster, &roster->members[i].id) == i,
                        "a machine is in the roster twice");
    }
    for (int seat = 0; seat < TW_MAX_PLAYERS; seat++) {
        roster->renewed[seat] = (uint32_t)tw_wire_take(in, roster->serial);
        if (tw_wire_take(in, 1))
            tw_take_token(in, roster->kept_for[seat].bytes);
    }
}

void tw_copy_plainly(char *to, size_t room, const char *text, bool keeps_lines) {
    const char *const last = to + room - 1;
    for (uint32_t code; last - to >= 4 && (code = tw_utf8_next(&text));) {
        bool is_control = code < 0x20 || (code >= 0x7f && code < 0xa0);
        bool is_kept = keeps_lines && (code == '\n' || code == '\t');
        to = tw_utf8_put(to, is_control && !is_kept ? ' ' : code);
    }
    *to = 0;
}

tw_failure tw_plain_words(tw_wire text) {
    char given[400];
    tw_copy_text(given, sizeof given, text.left > 0 ? (const char *)text.next : "", text.left);
    tw_failure words = {0};
    tw_copy_plainly(words.text, sizeof given, given, false);
    return words;
}
