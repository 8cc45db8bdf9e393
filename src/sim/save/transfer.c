// Writing and loading the exact state by which a machine joins a match, and setting a guest's own
// saves aside meanwhile.
#include "sim/save/transfer.h"

#include "sim/game/online.h"
#include "sim/save/internal.h"
#include <string.h>

enum {
    MAX_ARGUMENT_BYTES = 1 << 20
};

// ---- Writing -----------------------------------------------------------------------------------

static void put_arguments(tw_buffer *out) {
    tw_buffer all = {0};
    for (int i = 0; tw_argument(i); i++)
        tw_buffer_write(&all, tw_argument(i), strlen(tw_argument(i)) + 1);
    tw_wire_put_bytes(out, all.bytes, all.size);
    tw_buffer_free(&all);
}

static void put_slot_list(const tw_saves *saves, tw_buffer *out) {
    tw_wire_put(out, saves->slots.count);
    for (uint32_t i = 0; i < saves->slots.count; i++) {
        const tw_slot_info *slot = &saves->slots.items[i];
        tw_wire_put_text(out, slot->name);
        tw_wire_put_text(out, slot->label);
        tw_wire_put_text(out, slot->date);
        tw_wire_put_signed(out, slot->saved_at_ms);
        tw_wire_put(out, slot->step);
        tw_wire_put(out, slot->is_newer);
        tw_wire_put(out, slot->is_damaged);
    }
    uint32_t unseen_count = saves->are_results_unseen ? saves->results.count : 0;
    tw_wire_put(out, unseen_count);
    for (uint32_t i = 0; i < unseen_count; i++) {
        const tw_slot_result *result = &saves->results.items[i];
        tw_wire_put(out, result->action);
        tw_wire_put(out, result->has_worked);
        tw_wire_put_text(out, result->slot);
        tw_wire_put_text(out, result->message);
    }
}

bool tw_game_export(tw_game *game, tw_buffer *out, tw_failure *failure) {
    if (!tw_game_enter(game, __func__, TW_IN_HOST))
        return tw_fail(failure, "the game is in the middle of a step or a hook");
    size_t start = out->size;
    tw_wire_put(out, (uint64_t)tw_game_description(game)->saves.version);
    tw_wire_put(out, tw_text_step(game));
    tw_wire_put(out, tw_game_assets(game)->generation);
    for (int i = 0; i < TW_DEVICE_SETTING_COUNT; i++)
        tw_wire_put(out, (uint64_t)tw_game_edit_known_settings(game)[i]);
    put_arguments(out);
    put_slot_list(tw_game_saves(game), out);
    bool fits = tw_put_exact_game(game, out) && out->size - start <= TW_MAX_SAVE_BYTES;
    tw_game_leave(game);
    return fits || tw_fail(failure, "the game is too large to be sent");
}

// ---- Loading -----------------------------------------------------------------------------------

static void take_arguments(tw_wire *in, tw_adopted *adopted) {
    tw_wire all = tw_wire_take_bytes(in);
    if (!tw_wire_require(in,
                         all.left <= MAX_ARGUMENT_BYTES && (!all.left || !all.next[all.left - 1]),
                         "its arguments have no end"))
        return;
    adopted->has_arguments = true;
    adopted->arguments.size = 0;
    tw_buffer_write(&adopted->arguments, all.next, all.left);
}

static void take_slot_list(tw_wire *in, tw_game *game) {
    tw_saves *saves = tw_game_saves(game);
    saves->slots.count = saves->results.count = 0;
    for (uint32_t left = tw_wire_take_count(in, TW_MAX_SLOTS); left > 0 && !in->fault; left--) {
        tw_slot_info slot = {0};
        tw_wire_take_text(in, slot.name, sizeof slot.name);
        tw_wire_take_text(in, slot.label, sizeof slot.label);
        tw_wire_take_text(in, slot.date, sizeof slot.date);
        slot.saved_at_ms = tw_wire_take_signed(in);
        slot.step = tw_wire_take(in, UINT64_MAX);
        slot.is_newer = tw_wire_take(in, 1);
        slot.is_damaged = tw_wire_take(in, 1);
        slot.thumbnail = tw_thumbnail_show(game, slot.name, NULL);
        *TW_PUSH(saves->slots) = slot;
    }
    for (uint32_t left = tw_wire_take_count(in, TW_MAX_RESULTS); left > 0 && !in->fault; left--) {
        tw_slot_result result = {.action = (tw_slot_action)tw_wire_take(in, TW_SLOT_DELETE)};
        result.has_worked = tw_wire_take(in, 1);
        tw_wire_take_text(in, result.slot, sizeof result.slot);
        tw_wire_take_text(in, result.message, sizeof result.message);
        *TW_PUSH(saves->results) = result;
    }
    saves->are_results_unseen = true;
}

static tw_loading take_all(tw_game *game, tw_wire in, tw_failure *failure) {
    const uint64_t steps_run = tw_steps_run(game) + 1; // As the loading step will leave it.
    tw_save_contents contents = {
        .version = (int)tw_wire_take(&in, (uint64_t)tw_game_description(game)->saves.version)};
    tw_game_adopted(game)->text_steps_ahead = tw_wire_take(&in, UINT64_MAX) - steps_run;
    tw_game_assets(game)->generation = (uint32_t)tw_wire_take(&in, INT32_MAX);
    for (int i = 0; i < TW_DEVICE_SETTING_COUNT; i++)
        tw_game_edit_known_settings(game)[i] = (int)tw_wire_take(&in, INT32_MAX);
    take_arguments(&in, tw_game_adopted(game));
    take_slot_list(&in, game);
    if (in.fault) {
        tw_fail(failure, "is damaged: %s", in.fault);
        return TW_NOT_LOADED;
    }
    contents.document = in;
    return tw_take_exact_game(game, &contents, failure);
}

tw_loading tw_game_import(tw_game *game, tw_wire state, tw_failure *failure) {
    tw_snapshot *before = tw_snapshot_create();
    tw_take_snapshot(game, before);
    tw_loading loading = take_all(game, state, failure);
    if (loading < TW_LOADED_AS_SAVED) {
        tw_put_back_snapshot(game, before);
        loading = TW_NOT_LOADED;
    }
    tw_snapshot_destroy(before);
    tw_input_resync(tw_game_input(game));
    return loading;
}

bool tw_game_try_import(tw_game *predicted, tw_wire state, tw_failure *failure) {
    if (!tw_game_enter(predicted, __func__, TW_IN_STEP))
        return tw_fail(failure, "came in the middle of a step or a hook");
    tw_context *context = tw_game_context(predicted);
    const uint32_t generation = tw_game_assets(predicted)->generation; // The owner's too.
    context->is_rerun = true;
    bool is_loaded = tw_game_import(predicted, state, failure) != TW_NOT_LOADED;
    if (is_loaded)
        tw_keep_containers(predicted);
    context->is_rerun = false;
    tw_game_assets(predicted)->generation = generation;
    tw_game_leave(predicted);
    return is_loaded;
}

// ---- A guest's saves ---------------------------------------------------------------------------

void tw_saves_become_guest(tw_game *game) {
    tw_saves *saves = tw_game_saves(game);
    if (tw_game_has_stepped(game))
        tw_saves_suspend(game);
    saves->guest.storage = tw_memory_storage(&saves->guest.files);
    saves->guest.is_on = true;
}

void tw_saves_stop_being_guest(tw_game *game) {
    tw_saves *saves = tw_game_saves(game);
    saves->guest.is_on = false;
    // What the match has asked for, and is still waiting, is not for this machine's own slots.
    saves->requests.count = 0;
    tw_saves_free_forks(saves);
}

void tw_saves_answer_settings(tw_game *game, const tw_volumes *volumes) {
    tw_saves *saves = tw_game_saves(game);
    memcpy(saves->answers.settings, tw_game_edit_known_settings(game),
           sizeof saves->answers.settings);
    const tw_volumes *shared = tw_own_component(game, TW_TYPE(tw_volumes));
    for (int i = 0; volumes && i < TW_VOLUME_COUNT; i++)
        if (tw_stored_volume(volumes, i) != tw_stored_volume(shared, i))
            tw_answer_number(saves, TW_ANSWER_VOLUME, i, tw_stored_volume(volumes, i));
}
