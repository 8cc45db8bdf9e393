// What a step does with the storage's answers: it lists slots, gives results, and loads. All of it
// follows from the step's input alone, so it happens again in a replay or a rewind.
#include "sim/save/internal.h"
#include "sim/save/transfer.h"
#include <string.h>

// ---- The list of slots -------------------------------------------------------------------------

/// As "2024-02-29 13:05", by Howard Hinnant's `civil_from_days`, with years that start in March.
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

static void list_slot(tw_game *game, const tw_save_answer *answer) {
    tw_saves *saves = tw_game_saves(game);
    const tw_slot_info *listed = tw_saves_find_slot(saves, answer->result.slot);
    if (listed) {
        size_t index = (size_t)(listed - saves->slots.items);
        memmove(saves->slots.items + index, listed + 1,
                (--saves->slots.count - index) * sizeof *listed);
    }
    if (answer->status == TW_SAVE_MISSING || saves->slots.count == TW_MAX_SLOTS)
        return;
    tw_slot_info info = {.saved_at_ms = answer->head.saved_at_ms,
                         .step = answer->head.step,
                         .thumbnail = tw_thumbnail_show(game, answer->result.slot, NULL),
                         .is_newer = answer->status == TW_SAVE_NEWER};
    info.is_damaged = answer->status != TW_SAVE_GOOD && !info.is_newer;
    memcpy(info.name, answer->result.slot, sizeof info.name);
    memcpy(info.label, answer->head.label, sizeof info.label);
    if (answer->status == TW_SAVE_GOOD)
        write_date(info.date, &answer->head);
    uint32_t place = saves->slots.count;
    while (answer->kind == TW_ANSWER_OLD_SLOT && place > 0 &&
           saves->slots.items[place - 1].saved_at_ms > info.saved_at_ms)
        place--;
    *TW_INSERT(saves->slots, place) = info;
}

static void add_result(tw_saves *saves, const tw_slot_result *result) {
    if (saves->results.count < TW_MAX_RESULTS)
        *TW_PUSH(saves->results) = *result;
    // Failures to write are logged as they happen, since no step may follow them.
    if (result->action == TW_SLOT_LOAD && result->message[0])
        tw_log(TW_LOG_WARNING, "saves", "%s", result->message);
}

// ---- In a step ---------------------------------------------------------------------------------

/// For a caller that runs hooks: a hook that measures text adds a payload, which may move the rest.
static tw_wire copy_of_answers(const tw_step_input *input) {
    tw_wire in = tw_answers_in(input);
    in.next = tw_arena_copy(&tw_context_current()->scratch, in.next, in.left);
    return in;
}

/// Gives the game's entity this component, with its defaults, unless it has one.
static void *require_own_component(tw_game *game, const tw_type *type) {
    if (type && !tw_own_component(game, type)) {
        const tw_scene *own = tw_own_scene(game);
        tw_add(tw_world_of(game, own), own->self.entity, {type, NULL});
        tw_store_commit(tw_game_store(game));
    }
    return tw_own_component(game, type);
}

static void set_volume(tw_game *game, const tw_save_answer *answer) {
    tw_volumes *volumes = require_own_component(game, TW_TYPE(tw_volumes));
    *(answer->which == 0 ? &volumes->master : &volumes->buses[answer->which - 1]) =
        (float)answer->number / 1000;
}

/// Deals with the kinds of answer that mean the same in a step as when the game starts.
static void apply(tw_game *game, const tw_save_answer *answer) {
    if (answer->kind == TW_ANSWER_SLOT || answer->kind == TW_ANSWER_OLD_SLOT)
        list_slot(game, answer);
    else if (answer->kind == TW_ANSWER_RESULT)
        add_result(tw_game_saves(game), &answer->result);
    else if (answer->kind == TW_ANSWER_SETTING)
        tw_game_edit_known_settings(game)[answer->which] = answer->number;
}

/// Adds what is wrong with the result's file, or what was lost of it, to the result's message.
static void explain(tw_slot_result *result, const char *cause) {
    bool has_note = result->has_worked && result->message[0];
    const char *text = tw_format("%s%s%s %s", has_note ? result->message : "", has_note ? "; " : "",
                                 tw_save_file_name(result->slot), cause);
    tw_copy_text(result->message, sizeof result->message, text, strlen(text));
    if (strlen(text) >= sizeof result->message) // A long name must not hide what was lost.
        tw_log(TW_LOG_WARNING, "saves", "%s", text);
}

/// Of several loads in one step, only the last is tried.
static tw_loading load(tw_game *game, const tw_step_input *input, tw_save_answer *answer,
                       bool is_last) {
    tw_slot_result *result = &answer->result;
    tw_save_contents contents = {0};
    tw_failure failure = {0};
    const int version = tw_game_description(game)->saves.version;
    bool is_readable =
        is_last ? tw_save_unseal(answer->file, true, version, &contents, &failure) == TW_SAVE_GOOD
                : tw_fail(&failure, "is passed over for a later tw_load");
    tw_loading loading =
        is_readable ? tw_take_game(game, &contents, input, &failure) : TW_NOT_LOADED;
    // A refusal counts too: the player will start anew, and save over what a rename could open.
    bool has_losses = is_readable && loading != TW_NOT_LOADED_DAMAGED && failure.text[0];
    if (loading == TW_NOT_LOADED_DAMAGED) {
        bool is_backup = result->message[0]; // Only a backup comes with a message.
        tw_saves_reject(game, contents.checksum, &failure, is_backup ? NULL : result->slot);
        if (!is_backup)
            return TW_NOT_LOADED; // The second try gives the result.
        loading = TW_NOT_LOADED;
    }
    result->has_worked = loading != TW_NOT_LOADED;
    if (failure.text[0])
        explain(result, failure.text);
    if (has_losses)
        tw_saves_keep_original(game, result->slot, answer->file);
    add_result(tw_game_saves(game), result);
    return loading;
}

static tw_loading load_state(tw_game *game, tw_wire state) {
    tw_failure failure;
    state.next = tw_arena_copy(&tw_context_current()->scratch, state.next, state.left);
    tw_loading loading = tw_game_import(game, state, &failure);
    if (loading == TW_NOT_LOADED)
        tw_log(TW_LOG_ERROR, "saves", "the state of a match %s", failure.text);
    return loading;
}

tw_loading tw_saves_receive(tw_game *game, const tw_step_input *input) {
    tw_saves *saves = tw_game_saves(game);
    tw_wire state = tw_payload_in(input, TW_PAYLOAD_STATE);
    if (state.left > 0)
        return load_state(game, state);
    if (!saves->are_results_unseen)
        saves->results.count = 0;
    tw_save_answer answer;
    int loads_left = 0;
    for (tw_wire in = tw_answers_in(input); tw_take_answer(&in, &answer);)
        loads_left += answer.kind == TW_ANSWER_LOAD;

    tw_loading loading = TW_NOT_LOADED;
    for (tw_wire in = copy_of_answers(input); tw_take_answer(&in, &answer);) {
        apply(game, &answer);
        if (answer.kind == TW_ANSWER_VOLUME)
            set_volume(game, &answer);
        if (answer.kind == TW_ANSWER_LOAD)
            loading = load(game, input, &answer, --loads_left == 0);
    }
    saves->are_results_unseen = loading != TW_NOT_LOADED;
    return loading;
}

// ---- When the game starts ----------------------------------------------------------------------

static void load_profile(tw_game *game, tw_wire file) {
    tw_saves *saves = tw_game_saves(game);
    const tw_saves_desc *desc = &tw_game_description(game)->saves;
    tw_save_contents contents;
    if (!tw_own_component(game, desc->profile) ||
        tw_save_unseal(file, false, desc->version, &contents, NULL) != TW_SAVE_GOOD)
        return;
    tw_profile_outcome outcome = tw_take_profile(game, &contents, &saves->profile.carried);
    if (outcome.fault) {
        saves->profile.is_locked = true;
        tw_log(TW_LOG_ERROR, "saves", "%s cannot be used, and is left as it is: %s",
               tw_save_file_name(NULL), outcome.fault);
    } else if (outcome.losses[0]) {
        tw_slot_result result = {.action = TW_SLOT_LOAD, .has_worked = true};
        const char *text = tw_format("%s %s", tw_save_file_name(NULL), outcome.losses);
        tw_copy_text(result.message, sizeof result.message, text, strlen(text));
        add_result(saves, &result);
        if (!outcome.is_carried)
            tw_saves_keep_original(game, NULL, file);
    }
}

void tw_saves_receive_opening(tw_game *game) {
    require_own_component(game, tw_game_description(game)->saves.profile);
    tw_save_answer answer;
    for (tw_wire in = copy_of_answers(tw_input_latest(tw_game_input(game)));
         tw_take_answer(&in, &answer);) {
        apply(game, &answer);
        if (answer.kind == TW_ANSWER_PROFILE)
            load_profile(game, answer.file);
    }
    tw_game_saves(game)->are_results_unseen = true;
    tw_game_saves(game)->profile.hash = tw_profile_hash(game);
}

// Volumes come after the game's enter hook, whose own are only defaults.
void tw_saves_receive_volumes(tw_game *game) {
    tw_save_answer answer;
    for (tw_wire in = tw_answers_in(tw_input_latest(tw_game_input(game)));
         tw_take_answer(&in, &answer);)
        if (answer.kind == TW_ANSWER_VOLUME)
            set_volume(game, &answer);
    tw_settings_note_volumes(game, &tw_game_saves(game)->settings.stored);
}

// ---- What a game, or a walk, can ask -----------------------------------------------------------

static const tw_saves *these_saves(const char *function) {
    static const tw_saves none;
    const tw_game *game = tw_this_game(function, TW_IN_ANY);
    return game ? tw_game_saves(game) : &none;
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

const tw_slot_result *tw_saves_result_at(const tw_game *game, int index) {
    const tw_saves *saves = tw_game_saves(game);
    return (uint32_t)index < saves->results.count ? &saves->results.items[index] : NULL;
}
