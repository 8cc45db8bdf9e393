// The storage's answers, as a payload of a step's input: writing them between steps, and reading
// them in a step. Replays hold these bytes.
#include "sim/save/internal.h"
#include <assert.h>

static bool will_be_listed(const tw_saves *saves, const char *slot) {
    uint32_t is_there = tw_map_get(&saves->answers.slots, tw_hash_name(slot));
    return is_there == TW_MISSING ? tw_saves_find_slot(saves, slot) != NULL : is_there != 0;
}

bool tw_saves_have_room_for(const tw_saves *saves, const char *slot) {
    return (int)saves->slots.count + saves->answers.slots_gained < TW_MAX_SLOTS ||
           will_be_listed(saves, slot);
}

void tw_answer_slot(tw_saves *saves, tw_answer_kind kind, const tw_slot_summary *slot) {
    tw_buffer *out = &saves->answers.bytes;
    bool is_there = slot->status != TW_SAVE_MISSING;
    saves->answers.slots_gained += is_there - will_be_listed(saves, slot->name);
    tw_map_put(&saves->answers.slots, tw_hash_name(slot->name), is_there);
    tw_wire_put(out, kind);
    tw_wire_put_text(out, slot->name);
    tw_wire_put(out, slot->status);
    tw_put_slot_head(out, &slot->head);
}

void tw_answer_result(tw_saves *saves, tw_slot_action action, bool has_worked, const char *slot,
                      const char *message) {
    tw_buffer *out = &saves->answers.bytes;
    tw_wire_put(out, TW_ANSWER_RESULT);
    tw_wire_put(out, action);
    tw_wire_put(out, has_worked);
    tw_wire_put_text(out, slot);
    tw_wire_put_text(out, message);
    if (slot)
        tw_fail(&saves->slot_failure, "%s", has_worked ? "" : message);
    if (!has_worked && action != TW_SLOT_LOAD)
        tw_log(TW_LOG_ERROR, "saves", "%s is not %s: %s",
               slot ? tw_format("the slot \"%s\"", slot) : "the profile",
               action == TW_SLOT_SAVE ? "saved" : "deleted", message);
}

void tw_answer_file(tw_saves *saves, const char *slot, const tw_save_file *file) {
    assert(file->status == TW_SAVE_GOOD);
    tw_buffer *out = &saves->answers.bytes;
    tw_wire_put(out, slot ? TW_ANSWER_LOAD : TW_ANSWER_PROFILE);
    if (slot) {
        tw_wire_put_text(out, slot);
        tw_wire_put_text(out, file->message.text);
    }
    tw_wire_put_bytes(out, file->blob.data, file->blob.size);
}

void tw_answer_number(tw_saves *saves, tw_answer_kind kind, int which, int number) {
    tw_wire_put(&saves->answers.bytes, kind);
    tw_wire_put(&saves->answers.bytes, (uint64_t)which);
    tw_wire_put(&saves->answers.bytes, (uint64_t)number);
}

void tw_send_answers(tw_game *game) {
    tw_waiting_answers *answers = &tw_game_saves(game)->answers;
    int now[TW_DEVICE_SETTING_COUNT];
    tw_game_device_settings(game, now);
    // Steps learn of fullscreen from the viewport.
    for (int i = TW_STORED_VSYNC; i < TW_DEVICE_SETTING_COUNT; i++) {
        if (now[i] != answers->settings[i])
            tw_answer_number(tw_game_saves(game), TW_ANSWER_SETTING, i, now[i]);
        answers->settings[i] = now[i];
    }
    if (answers->bytes.size == 0)
        return;

    tw_input *input = tw_game_input(game);
    // A walk may have given this step answers of its own.
    if (tw_answers_in(tw_input_latest(input)).left == 0 && !tw_game_is_input_replaced(game))
        tw_input_add_payload(input, TW_PAYLOAD_SAVES, 0, answers->bytes.bytes, answers->bytes.size);
    answers->bytes.size = 0;
    tw_map_clear(&answers->slots);
    answers->slots_gained = 0;
}

void tw_saves_send(tw_game *game) {
    tw_saves *saves = tw_game_saves(game);
    saves->has_run_closing = false;
    tw_save_jobs_collect(&saves->jobs);
    if (!tw_game_has_stepped(game) && !saves->is_in_memory)
        tw_settings_apply_dead_zones(game, &saves->settings.stored);
    tw_send_answers(game);
}

void tw_saves_replace_answers(tw_game *game, const tw_step_input *input) {
    tw_buffer *waiting = &tw_game_saves(game)->answers.bytes;
    tw_wire given = tw_answers_in(input);
    waiting->size = 0;
    tw_buffer_write(waiting, given.next, given.left);
}

tw_wire tw_payload_in(const tw_step_input *input, tw_payload_kind kind) {
    for (uint32_t i = 0; i < input->payloads.count; i++) {
        const tw_payload *payload = &input->payloads.items[i];
        if (payload->kind == kind)
            return (tw_wire){tw_payload_bytes(input, payload), payload->size, NULL};
    }
    return (tw_wire){0};
}

bool tw_take_answer(tw_wire *in, tw_save_answer *answer) {
    if (in->left == 0 || in->fault)
        return false;
    *answer = (tw_save_answer){.kind = (tw_answer_kind)tw_wire_take(in, TW_ANSWER_OLD_SLOT)};
    bool is_slot = answer->kind == TW_ANSWER_SLOT || answer->kind == TW_ANSWER_OLD_SLOT;
    tw_slot_result *result = &answer->result;
    result->action = TW_SLOT_LOAD;
    if (answer->kind == TW_ANSWER_RESULT) {
        result->action = (tw_slot_action)tw_wire_take(in, TW_SLOT_DELETE);
        result->has_worked = tw_wire_take(in, 1);
    }
    if (is_slot || answer->kind == TW_ANSWER_RESULT || answer->kind == TW_ANSWER_LOAD)
        tw_wire_take_text(in, result->slot, sizeof result->slot);
    if (answer->kind == TW_ANSWER_RESULT || answer->kind == TW_ANSWER_LOAD)
        tw_wire_take_text(in, result->message, sizeof result->message);
    if (answer->kind == TW_ANSWER_LOAD || answer->kind == TW_ANSWER_PROFILE)
        answer->file = tw_wire_take_bytes(in);
    if (is_slot) {
        answer->status = (tw_save_status)tw_wire_take(in, TW_SAVE_UNREADABLE);
        answer->head = tw_take_slot_head(in);
    } else if (answer->kind == TW_ANSWER_VOLUME) {
        answer->which = (int)tw_wire_take(in, TW_VOLUME_COUNT - 1);
        answer->number = (int)tw_wire_take(in, 1000);
    } else if (answer->kind == TW_ANSWER_SETTING) {
        answer->which = (int)tw_wire_take(in, TW_DEVICE_SETTING_COUNT - 1);
        answer->number = (int)tw_wire_take(in, INT32_MAX);
    }
    if (in->fault)
        tw_mistake("saves", "what the saves have answered is skipped: %s", in->fault);
    return !in->fault;
}
