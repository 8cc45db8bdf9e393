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

void tw_ui_send_event(tw_ui_reader *reader, tw_ui_event event) {
    tw_ui_spot *spot = tw_ui_spots_at(reader->view->spots, event.spot);
    if (event.kind == TW_UI_EVENT_PRESS) {
        spot->glow.press = 1;
        if (spot->kind == TW_WIDGET_TEXT_FIELD || spot->kind == TW_WIDGET_BINDING) {
            reader->here->engaged = event.spot;
            reader->here->engaged_player = event.player;
            reader->here->engaged_steps = 0;
            reader->here->caret = INT32_MAX;
        }
    }
    event.machine = reader->machine;
    event.key = spot->key;
    if (reader->event_count++ < TW_UI_MAX_EVENTS)
        reader->events->items[reader->events->count++] = event;
}

bool tw_ui_is_down(const tw_ui_reader *reader, tw_control control) {
    const tw_input_state *state = tw_input_get_state(tw_thread_input);
    return tw_input_state_button(state, reader->machine, control).flags & TW_BUTTON_HELD;
}

static void declare_without_input(tw_ui_run *run, tw_ui_shared_view *shared,
                                  const tw_ui_source *source, tw_ui_events *events) {
    tw_input_hide_changes(tw_thread_input, true);
    tw_ui_declare(run, shared, source, events);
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

/// The players at each machine whose engaged widget is in the scene's view. Such a widget gets
/// their keys, even from beneath another view's focus.
static unsigned waiting_in_scene(const tw_world *world) {
    tw_ui_shared_view scene;
    unsigned players = 0;
    if (!tw_ui_open_view(world, TW_UI_SCENE, &scene))
        return 0;
    TW_UI_EACH_MACHINE(&scene, machine) {
        if (scene.sharing.machines[machine].engaged != TW_UI_NONE)
            players |= tw_ui_players_at(&scene, machine);
    }
    return players;
}

static void read_machine(tw_ui_reader *reader, unsigned waiting_beneath, tw_ui_routing *routing) {
    int machine = reader->machine;
    unsigned kept = 0;
    if (reader->here->engaged != TW_UI_NONE) {
        kept = tw_ui_keys_kept(reader->shared, machine);
        tw_ui_read_engaged(reader);
    }
    if (tw_ui_read_pointer(reader, !(routing->taken_pointers >> machine & 1)))
        routing->taken_pointers |= 1U << machine;
    unsigned players =
        tw_ui_players_at(reader->shared, machine) & ~routing->taken_keys & ~waiting_beneath;
    tw_ui_read_keys(reader, players);
    routing->taken_keys |= players & (kept | tw_ui_keys_kept(reader->shared, machine));
}

static void read_machines(tw_ui_shared_view *shared, unsigned waiting_beneath, tw_ui_events *events,
                          tw_ui_routing *routing) {
    // Widgets can be tapped, so what they read of keys needs no control on the screen. Nor is it
    // the cause of what the view goes on to request.
    tw_input_reads games_reads = *tw_input_get_reads(tw_thread_input);
    int cause = tw_input_cause(tw_thread_input);
    TW_UI_EACH_MACHINE(shared, machine) {
        tw_ui_reader reader = {shared, shared->view, machine, &shared->sharing.machines[machine],
                               .events = events};
        read_machine(&reader, waiting_beneath, routing);
    }
    tw_input_set_cause(tw_thread_input, cause);
    *tw_input_get_reads(tw_thread_input) = games_reads;
}

void tw_ui_respond(tw_world *world, const tw_ui_source *source, tw_ui_routing *routing) {
    tw_ui_shared_view shared;
    if (!source->view || routing->is_covered || !tw_ui_open_view(world, source->layer, &shared))
        return;
    routing->typing |= tw_ui_typing_in(&shared);
    tw_ui_events events;
    events.count = 0;
    read_machines(&shared, source->layer == TW_UI_STATE ? waiting_in_scene(world) : 0, &events,
                  routing);
    routing->is_covered = shared.view->is_modal;
    if (events.count > 0 || tw_input_is_active(tw_thread_input)) {
        tw_ui_run run;
        tw_ui_declare(&run, &shared, source, &events);
        if (retarget_events(&run, &events))
            declare_without_input(&run, &shared, source, &events);
    }
    tw_ui_close_view(world, source->layer, &shared);
}

void tw_ui_show(tw_world *world, const tw_ui_source *source, tw_ui_routing *routing) {
    if (source->view && !tw_single(world, tw_interface)) {
        tw_interface *shown = tw_get(world, tw_spawn(world, TW(tw_interface)), tw_interface);
        for (int layer = 0; layer < TW_UI_LAYER_COUNT; layer++)
            tw_ui_reset(&shown->layers[layer], (tw_state_id){0});
    }
    tw_ui_shared_view shared;
    if (!tw_ui_open_view(world, source->layer, &shared))
        return;
    if (!source->view || shared.view->owner.hash != source->owner.hash)
        tw_ui_reset_shared(&shared, source->owner);
    if (source->view) {
        tw_ui_run run;
        declare_without_input(&run, &shared, source, NULL);
        tw_ui_lay_out(&run, source->world);
        tw_ui_commit(&run, routing);
        routing->typing |= tw_ui_typing_in(&shared);
    }
    tw_ui_close_view(world, source->layer, &shared);
}

unsigned tw_ui_typing_players(const tw_world *world) {
    unsigned players = 0;
    tw_ui_shared_view shared;
    for (tw_ui_layer layer = 0; layer < TW_UI_LAYER_COUNT; layer++)
        if (tw_ui_open_view(world, layer, &shared))
            players |= tw_ui_typing_in(&shared);
    return players;
}
