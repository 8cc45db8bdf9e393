// The two runs of a view in a step: one at the start, to handle input, and one at the end, to
// decide what is shown.
#include "sim/ui/run.h"
#include "sim/input/input.h"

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

void tw_ui_send_event(tw_ui_view *view, tw_ui_events *events, tw_ui_event event) {
    tw_ui_spot *spot = tw_ui_spots_at(view->spots, event.spot);
    if (event.kind == TW_UI_EVENT_PRESS) {
        spot->glow.press = 1;
        if (spot->kind == TW_WIDGET_TEXT_FIELD || spot->kind == TW_WIDGET_BINDING) {
            view->engaged = event.spot;
            view->engaged_player = event.player;
            view->engaged_steps = 0;
            view->caret = INT32_MAX;
        }
    }
    event.key = spot->key;
    if (events->count < TW_COUNT(events->items))
        events->items[events->count++] = event;
}

static void declare_without_input(tw_ui_run *run, tw_ui_view *view, const tw_ui_source *source,
                                  tw_ui_events *events) {
    tw_input_hide_changes(tw_thread_input, true);
    tw_ui_declare(run, view, source, events);
    tw_input_hide_changes(tw_thread_input, false);
}

/// A label that follows the time may have changed since it was shown, and its key with it, so that
/// no widget took the events. Gives them their widgets' new keys, and returns whether any changed.
static bool retarget_events(const tw_ui_run *run, tw_ui_events *events) {
    for (int i = 0; i < events->count; i++)
        if (events->items[i].is_handled)
            return false;
    const int *new_index = events->count > 0 ? tw_ui_match(run) : NULL;
    bool is_retargeted = false;
    for (tw_ui_event *event = events->items; event < events->items + events->count; event++) {
        int spot = new_index[event->spot];
        if (spot != TW_UI_NONE && run->spots[spot].key != event->key) {
            event->key = run->spots[spot].key;
            is_retargeted = true;
        }
    }
    return is_retargeted;
}

void tw_ui_respond(tw_world *world, const tw_ui_source *source, tw_ui_routing *routing) {
    tw_interface *shown =
        source->view && !routing->is_covered ? tw_single(world, tw_interface) : NULL;
    if (!shown)
        return;
    tw_ui_view *view = &shown->layers[source->layer];
    routing->is_typing |= is_typing(view);

    tw_ui_events events;
    events.count = 0;
    events.typed = "";
    // A widget that waits for keys gets them, even from beneath another view's focus.
    bool waits_beneath =
        source->layer == TW_UI_STATE && shown->layers[TW_UI_SCENE].engaged != TW_UI_NONE;
    bool was_engaged = view->engaged != TW_UI_NONE;
    // Widgets can be tapped, so what they read of keys needs no control on the screen.
    tw_input_reads games_reads = *tw_input_get_reads(tw_thread_input);
    if (was_engaged)
        tw_ui_read_engaged(view, &events);
    if (tw_ui_read_pointer(view, &events, routing->has_pointer))
        routing->has_pointer = false;
    if (routing->has_keys && !waits_beneath && (tw_ui_read_keys(view, &events) || was_engaged))
        routing->has_keys = false;
    *tw_input_get_reads(tw_thread_input) = games_reads;
    routing->is_covered = view->is_modal;
    if (events.count == 0 && !tw_input_is_active(tw_thread_input))
        return;

    tw_ui_run run;
    tw_ui_declare(&run, view, source, &events);
    if (retarget_events(&run, &events))
        declare_without_input(&run, view, source, &events);
}

void tw_ui_show(tw_world *world, const tw_ui_source *source, tw_ui_routing *routing) {
    tw_interface *shown = tw_single(world, tw_interface);
    if (!shown && !source->view)
        return;
    if (!shown) {
        shown = tw_get(world, tw_spawn(world, TW(tw_interface)), tw_interface);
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
    tw_ui_commit(&run, routing);
    routing->is_typing |= is_typing(view);
}
