// The two runs of a view in a step.
#include "sim/ui/run.h"
#include "base/context.h"
#include "sim/input/input.h"
#include "sim/input/take.h"

void tw_ui_reset(tw_ui_view *view, tw_state_id owner) {
    *view = (tw_ui_view){
        .owner = owner, .hovered = TW_UI_NONE, .engaged = TW_UI_NONE, .looks.tip_spot = TW_UI_NONE};
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        view->focus[player] = TW_UI_NONE;
}

static bool is_typing(const tw_ui_view *view) {
    return view->engaged != TW_UI_NONE &&
           tw_ui_spots_at(view->spots, view->engaged)->kind == TW_WIDGET_TEXT_FIELD;
}

void tw_ui_use_spot(tw_ui_view *view, tw_ui_uses *uses, tw_ui_use use) {
    tw_ui_spot *spot = tw_ui_spots_at(view->spots, use.spot);
    bool engages = spot->kind == TW_WIDGET_TEXT_FIELD || spot->kind == TW_WIDGET_BINDING;
    if (use.kind == TW_USE_PRESS) {
        spot->glow.press = 1;
        if (engages) {
            view->engaged = use.spot;
            view->engaged_player = use.player;
            view->engaged_steps = 0;
            view->caret = INT32_MAX;
        }
    }
    use.key = spot->key;
    if (uses->count < TW_COUNT(uses->items))
        uses->items[uses->count++] = use;
}

static void declare_without_input(tw_ui_run *run, tw_ui_view *view, const tw_ui_source *source,
                                  tw_ui_uses *uses) {
    tw_input *input = tw_thread_input;
    tw_input_hide_changes(input, true);
    tw_ui_declare(run, view, source, uses);
    tw_input_hide_changes(input, false);
}

/// A label that follows the time has changed since it was shown, so its widget did not know that it
/// was meant. That can only be told once all are declared. Returns whether there was such a widget.
static bool redirect_uses(const tw_ui_run *run, tw_ui_uses *uses) {
    const int *now = NULL;
    bool is_redirected = false;
    for (int i = 0; i < uses->count; i++)
        if (uses->items[i].is_answered)
            return false;
    for (int i = 0; i < uses->count; i++) {
        tw_ui_use *use = &uses->items[i];
        now = now ? now : tw_ui_match(run);
        if (now[use->spot] != TW_UI_NONE && run->spots[now[use->spot]].key != use->key) {
            use->key = run->spots[now[use->spot]].key;
            is_redirected = true;
        }
    }
    return is_redirected;
}

static void read_input(tw_ui_view *view, tw_ui_uses *uses, tw_ui_turn *turn, bool has_keys) {
    bool was_engaged = view->engaged != TW_UI_NONE;
    if (was_engaged)
        tw_ui_read_engaged(view, uses);
    if (tw_ui_read_pointer(view, uses, turn->has_pointer))
        turn->has_pointer = false;
    if (has_keys && (tw_ui_read_keys(view, uses) || was_engaged))
        turn->has_keys = false;
    turn->is_covered = view->is_modal;
}

void tw_ui_respond(tw_world *holder, const tw_ui_source *source, tw_ui_turn *turn) {
    tw_interface *shown =
        source->view && !turn->is_covered ? tw_single(holder, tw_interface) : NULL;
    if (!shown)
        return;
    tw_ui_view *view = &shown->layers[source->layer];
    turn->is_typing |= is_typing(view);

    tw_ui_uses uses;
    uses.count = 0;
    uses.typed = "";
    // A widget that waits for keys gets them, even from beneath another view's focus.
    bool waits_beneath =
        source->layer == TW_UI_STATE && shown->layers[TW_UI_SCENE].engaged != TW_UI_NONE;
    read_input(view, &uses, turn, turn->has_keys && !waits_beneath);
    if (uses.count == 0 && !tw_input_is_active(tw_thread_input))
        return;

    tw_ui_run run;
    tw_ui_declare(&run, view, source, &uses);
    if (redirect_uses(&run, &uses))
        declare_without_input(&run, view, source, &uses);
}

void tw_ui_show(tw_world *holder, const tw_ui_source *source, tw_ui_turn *turn) {
    tw_interface *shown = tw_single(holder, tw_interface);
    if (!shown && !source->view)
        return;
    if (!shown) {
        shown = tw_get(holder, tw_spawn(holder, TW(tw_interface)), tw_interface);
        for (int layer = 0; layer < TW_UI_LAYER_COUNT; layer++)
            tw_ui_reset(&shown->layers[layer], (tw_state_id){0});
    }
    tw_ui_view *view = &shown->layers[source->layer];
    if (!source->view || view->owner.hash != source->owner.hash)
        tw_ui_reset(view, source->owner);
    if (!source->view)
        return;

    tw_ui_run run;
    declare_without_input(&run, view, source, NULL);
    tw_ui_lay_out(&run, tw_viewport().size);
    tw_ui_commit(&run, turn);
    turn->is_typing |= is_typing(view);
}
