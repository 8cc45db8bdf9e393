// What steps know of the saves, and the payloads that tell them.
#include "sim/game/scenes.h"
#include "sim/save/format/slot.h"
#include <stdio.h>
#include <string.h>
#include <tickwork/sound.h>

enum {
    MAX_RESULTS = 4096
};

/// One entry of a payload. Each kind fills what it has.
typedef struct answer {
    tw_answer_kind kind;
    tw_slot_result result;
    tw_save_status status;
    tw_slot_head head;
    tw_wire file;
    int which, number; ///< Of a volume or a setting.
} answer;

tw_wire tw_answers_in(const tw_step_input *input) {
    for (uint32_t i = 0; i < input->payloads.count; i++) {
        const tw_payload *payload = &input->payloads.items[i];
        if (payload->kind == TW_PAYLOAD_SAVES)
            return (tw_wire){tw_payload_bytes(input, payload), payload->size, NULL};
    }
    return (tw_wire){0};
}

/// A hook that measures text adds a payload, which may move the others.
static tw_wire copy_of_answers(const tw_step_input *input) {
    tw_wire in = tw_answers_in(input);
    if (in.left > INT32_MAX)
        return (tw_wire){0};
    if (in.left > 0)
        in.next = memcpy(tw_scratch(uint8_t, (int)in.left), in.next, in.left);
    return in;
}

static bool take_answer(tw_wire *in, answer *next) {
    if (in->left == 0 || in->fault)
        return false;
    *next = (answer){.kind = (tw_answer_kind)tw_wire_take(in, TW_ANSWER_OLD_SLOT)};
    bool is_slot = next->kind == TW_ANSWER_SLOT || next->kind == TW_ANSWER_OLD_SLOT;
    tw_slot_result *result = &next->result;
    result->action = TW_SLOT_LOAD;
    if (next->kind == TW_ANSWER_RESULT) {
        result->action = (tw_slot_action)tw_wire_take(in, TW_SLOT_DELETE);
        result->has_worked = tw_wire_take(in, 1);
    }
    if (is_slot || next->kind == TW_ANSWER_RESULT || next->kind == TW_ANSWER_LOAD)
        tw_wire_take_text(in, result->slot, sizeof result->slot);
    if (next->kind == TW_ANSWER_RESULT || next->kind == TW_ANSWER_LOAD)
        tw_wire_take_text(in, result->message, sizeof result->message);
    if (next->kind == TW_ANSWER_LOAD || next->kind == TW_ANSWER_PROFILE)
        next->file = tw_wire_take_bytes(in);
    if (is_slot) {
        next->status = (tw_save_status)tw_wire_take(in, TW_SAVE_UNREADABLE);
        next->head = tw_take_slot_head(in);
    } else if (next->kind == TW_ANSWER_VOLUME) {
        next->which = (int)tw_wire_take(in, TW_VOLUME_COUNT - 1);
        next->number = (int)tw_wire_take(in, 1000);
    } else if (next->kind == TW_ANSWER_SETTING) {
        next->which = (int)tw_wire_take(in, TW_KEPT_VOLUMES - 1);
        next->number = (int)tw_wire_take(in, INT32_MAX);
    }
    if (in->fault)
        tw_mistake("saves", "what the saves have answered is skipped: %s", in->fault);
    return !in->fault;
}

// ---- The list of slots -------------------------------------------------------------------------

/// By Howard Hinnant's `civil_from_days`, with years that start in March.
static void write_date(char date[20], const tw_slot_head *head) {
    int64_t minutes = head->saved_at_ms / 60000 + head->offset_minutes;
    minutes = minutes > 0 ? minutes : 0;
    int64_t days = minutes / 1440 + 719468, in_era = days % 146097;
    int64_t year = (in_era - in_era / 1460 + in_era / 36524 - in_era / 146096) / 365;
    int64_t in_year = in_era - (365 * year + year / 4 - year / 100),
            month = (5 * in_year + 2) / 153;
    const char *text = tw_format(
        "%04d-%02d-%02d %02d:%02d", (int)((year + days / 146097 * 400 + month / 10) % 10000),
        (int)((month + 2) % 12 + 1), (int)(in_year - (153 * month + 2) / 5 + 1),
        (int)(minutes / 60 % 24), (int)(minutes % 60));
    tw_copy_text(date, 20, text, strlen(text));
}

const tw_slot_info *tw_saves_find_slot(const tw_saves *saves, const char *slot) {
    for (uint32_t i = 0; i < saves->slots.count; i++)
        if (strcmp(saves->slots.items[i].name, slot) == 0)
            return &saves->slots.items[i];
    return NULL;
}

static void unlist(tw_saves *saves, const tw_slot_info *slot) {
    size_t index = (size_t)(slot - saves->slots.items);
    memmove(saves->slots.items + index, slot + 1, (--saves->slots.count - index) * sizeof *slot);
}

static void note_slot(tw_game *game, const answer *told) {
    tw_saves *saves = game->saves;
    const tw_slot_info *listed = tw_saves_find_slot(saves, told->result.slot);
    if (listed)
        unlist(saves, listed);
    if (told->status == TW_SAVE_MISSING || saves->slots.count == TW_MAX_SLOTS)
        return;
    tw_slot_info info = {.saved_at_ms = told->head.saved_at_ms,
                         .step = told->head.step,
                         .thumbnail = tw_thumbnail_show(game, told->result.slot, NULL),
                         .is_newer = told->status == TW_SAVE_NEWER};
    info.is_damaged = told->status != TW_SAVE_GOOD && !info.is_newer;
    memcpy(info.name, told->result.slot, sizeof info.name);
    memcpy(info.label, told->head.label, sizeof info.label);
    if (told->status == TW_SAVE_GOOD)
        write_date(info.date, &told->head);
    uint32_t place = saves->slots.count;
    while (told->kind == TW_ANSWER_OLD_SLOT && place > 0 &&
           saves->slots.items[place - 1].saved_at_ms > info.saved_at_ms)
        place--;
    *TW_INSERT(saves->slots, place) = info;
}

static void note_result(tw_saves *saves, const tw_slot_result *result) {
    if (saves->results.count < MAX_RESULTS)
        *TW_PUSH(saves->results) = *result;
    // Failures to write are logged as they happen, since no step may follow them.
    if (result->action == TW_SLOT_LOAD && result->message[0])
        tw_log(TW_LOG_WARNING, "saves", "%s", result->message);
}

// ---- Receiving ---------------------------------------------------------------------------------

static void note_setting(tw_known_settings *known, const answer *told) {
    switch (told->which) {
    case TW_KEPT_VSYNC: known->vsync = told->number != 0; break;
    case TW_KEPT_FRAME_CAP: known->frame_cap = told->number; break;
    case TW_KEPT_STICK_ZONE: known->stick_thousandths = told->number; break;
    case TW_KEPT_TRIGGER_ZONE: known->trigger_thousandths = told->number; break;
    default: break;
    }
}

static void note(tw_game *game, const answer *told) {
    if (told->kind == TW_ANSWER_SLOT || told->kind == TW_ANSWER_OLD_SLOT)
        note_slot(game, told);
    else if (told->kind == TW_ANSWER_RESULT)
        note_result(game->saves, &told->result);
    else if (told->kind == TW_ANSWER_SETTING)
        note_setting(tw_game_edit_known_settings(game), told);
}

static tw_loading load(tw_game *game, const tw_step_input *input, answer *told, bool is_last) {
    tw_slot_result *result = &told->result;
    tw_save_contents contents;
    tw_failure failure = {0};
    tw_loading loading = TW_NOT_LOADED;
    if (!is_last)
        tw_fail(&failure, "is passed over for a later tw_load");
    bool is_readable = is_last && tw_save_unseal(told->file, true, game->desc.saves.version,
                                                 &contents, &failure) == TW_SAVE_GOOD;
    if (is_readable)
        loading = tw_take_game(game, &contents, input, &failure);
    // A refusal counts too: the player will start anew, and save over what a rename could open.
    bool is_misfit = is_readable && loading != TW_NOT_LOADED_DAMAGED && failure.text[0];
    if (loading == TW_NOT_LOADED_DAMAGED) {
        bool is_backup = result->message[0];
        tw_saves_refuse(game, told->file, &failure, is_backup ? NULL : result->slot);
        if (!is_backup)
            return TW_NOT_LOADED; // The second try gives the result.
        loading = TW_NOT_LOADED;
    }
    result->has_worked = loading != TW_NOT_LOADED;
    if (failure.text[0]) {
        bool has_note = result->has_worked && result->message[0];
        const char *text =
            tw_format("%s%s%s %s", has_note ? result->message : "", has_note ? "; " : "",
                      tw_save_file_name(result->slot), failure.text);
        tw_copy_text(result->message, sizeof result->message, text, strlen(text));
        if (strlen(text) >= sizeof result->message) // A long name must not hide what was lost.
            tw_log(TW_LOG_WARNING, "saves", "%s", text);
    }
    if (is_misfit)
        tw_saves_keep_original(game, result->slot, told->file);
    note_result(game->saves, result);
    return loading;
}

tw_loading tw_saves_receive(tw_game *game, const tw_step_input *input) {
    tw_saves *saves = game->saves;
    if (!saves->are_results_unseen)
        saves->results.count = 0;
    answer told;
    int loads_left = 0;
    for (tw_wire in = tw_answers_in(input); take_answer(&in, &told);)
        loads_left += told.kind == TW_ANSWER_LOAD;

    tw_loading loading = TW_NOT_LOADED;
    for (tw_wire in = copy_of_answers(input); take_answer(&in, &told);) {
        note(game, &told);
        if (told.kind == TW_ANSWER_LOAD)
            loading = load(game, input, &told, --loads_left == 0);
    }
    saves->are_results_unseen = loading != TW_NOT_LOADED;
    return loading;
}

static void take_profile(tw_game *game, tw_wire file, const tw_save_contents *contents) {
    bool is_carried;
    const char *losses = tw_take_profile(game, contents, &is_carried);
    if (!losses[0])
        return;
    tw_slot_result result = {.action = TW_SLOT_LOAD, .has_worked = true};
    const char *text = tw_format("%s %s", tw_save_file_name(NULL), losses);
    tw_copy_text(result.message, sizeof result.message, text, strlen(text));
    note_result(game->saves, &result);
    if (!is_carried)
        tw_saves_keep_original(game, NULL, file);
}

void tw_saves_receive_opening(tw_game *game) {
    const tw_saves_desc *desc = &game->desc.saves;
    const tw_scene *own = game->scenes.items[0];
    if (desc->profile) {
        tw_add(tw_world_of(game, own), own->self.entity, {desc->profile, NULL});
        tw_store_commit(game->store);
    }
    answer told;
    tw_save_contents contents;
    for (tw_wire in = copy_of_answers(tw_input_latest(game->input)); take_answer(&in, &told);) {
        note(game, &told);
        if (told.kind == TW_ANSWER_PROFILE && tw_own_component(game, desc->profile) &&
            tw_save_unseal(told.file, false, desc->version, &contents, NULL) == TW_SAVE_GOOD)
            take_profile(game, told.file, &contents);
    }
    game->saves->are_results_unseen = true;
    game->saves->profile_hash = tw_profile_hash(game);
}

void tw_saves_receive_volumes(tw_game *game) {
    const tw_scene *own = game->scenes.items[0];
    answer told;
    for (tw_wire in = tw_answers_in(tw_input_latest(game->input)); take_answer(&in, &told);) {
        if (told.kind != TW_ANSWER_VOLUME)
            continue;
        if (!tw_own_component(game, TW_TYPE(tw_volumes))) {
            tw_add(tw_world_of(game, own), own->self.entity, TW(tw_volumes));
            tw_store_commit(game->store);
        }
        tw_volumes *volumes = tw_own_component(game, TW_TYPE(tw_volumes));
        *(told.which == 0 ? &volumes->master : &volumes->buses[told.which - 1]) =
            (float)told.number / 1000;
    }
    tw_settings_note_volumes(game, &game->saves->settings);
}

void tw_saves_save(const tw_saves *saves, tw_buffer *buffer) {
    TW_SAVE_ARRAY(buffer, saves->slots);
    TW_SAVE_ARRAY(buffer, saves->results);
    TW_SAVE(buffer, saves->are_results_unseen);
}

void tw_saves_load(tw_saves *saves, tw_reader *reader) {
    TW_LOAD_ARRAY(reader, saves->slots);
    TW_LOAD_ARRAY(reader, saves->results);
    TW_LOAD(reader, saves->are_results_unseen);
}

// ---- What a game calls -------------------------------------------------------------------------

static const tw_saves *these_saves(const char *function) {
    static const tw_saves none;
    const tw_game *game = tw_this_game(function, TW_IN_ANY);
    return game ? game->saves : &none;
}

const tw_slot_result *tw_slot_result_at(int index) {
    const tw_saves *saves = these_saves(__func__);
    // A view that is laid out as a load ends would otherwise see them twice.
    bool is_there = (uint32_t)index < saves->results.count && !saves->are_results_unseen;
    return is_there ? &saves->results.items[index] : NULL;
}

int tw_slot_count(void) {
    return (int)these_saves(__func__)->slots.count;
}

const tw_slot_info *tw_slot_at(int index) {
    const tw_saves *saves = these_saves(__func__);
    uint32_t count = saves->slots.count;
    return (uint32_t)index < count ? &saves->slots.items[count - 1 - (uint32_t)index] : NULL;
}

const tw_slot_info *tw_slot_named(const char *slot) {
    const tw_saves *saves = these_saves(__func__);
    return slot ? tw_saves_find_slot(saves, slot) : NULL;
}
