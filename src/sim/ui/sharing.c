// Puts a view together with what other machines and owners add to it, and says who may use what.
#include "sim/ui/sharing.h"
#include "sim/reflect/engine_types.h"
#include <string.h>

TW_UI_COSMETIC_STRUCT(tw_ui_tip, spot, steps);
TW_STRUCT(tw_ui_machine, hovered, (tw_ui_grip, grips), is_pointing, engaged, engaged_player,
          engaged_steps, caret, (tw_ui_tip, tip));
TW_ENGINE_STRUCT(tw_ui_access, hidden, barred, unlit);
TW_UI_COSMETIC_STRUCT(tw_ui_shared_looks, (tw_ui_masks, hidden));
TW_STRUCT(tw_ui_sharing, is_used, (tw_ui_machine, machines), (tw_ui_accesses, access), has_keys,
          in_modal, (tw_ui_shared_looks, looks));
TW_ENGINE_COMPONENT(tw_interface_sharing, (tw_ui_sharing, layers));

/// What does not fit its view is dropped, and the next step declares it again. The view's own check
/// may not have run yet.
static bool check_loaded(tw_world *world, tw_entity entity) {
    const tw_interface *shown = tw_get(world, entity, tw_interface);
    tw_ui_sharing *layers = tw_get(world, entity, tw_interface_sharing)->layers;
    for (int i = 0; i < TW_UI_LAYER_COUNT; i++)
        if (!layers[i].is_used || !shown || !tw_ui_view_validate(&shown->layers[i], NULL) ||
            !tw_ui_sharing_validate(&layers[i], &shown->layers[i], NULL))
            layers[i] = (tw_ui_sharing){0};
    return true;
}
TW_HOOKS(tw_interface_sharing, .is_private = true, .check_loaded = check_loaded);

// ---- Opening and closing -----------------------------------------------------------------------

tw_ui_machine tw_ui_first_machine(const tw_ui_view *view) {
    tw_ui_machine first = {.hovered = view->hovered,
                           .is_pointing = view->is_pointing,
                           .engaged = view->engaged,
                           .engaged_player = view->engaged_player,
                           .engaged_steps = view->engaged_steps,
                           .caret = view->caret,
                           .tip = {view->looks.tip_spot, view->looks.tip_steps}};
    memcpy(first.grips, view->grips, sizeof first.grips);
    return first;
}

static void store_first_machine(tw_ui_view *view, const tw_ui_machine *first) {
    view->hovered = first->hovered;
    memcpy(view->grips, first->grips, sizeof view->grips);
    view->is_pointing = first->is_pointing;
    view->engaged = first->engaged;
    view->engaged_player = first->engaged_player;
    view->engaged_steps = first->engaged_steps;
    view->caret = first->caret;
    view->looks.tip_spot = first->tip.spot;
    view->looks.tip_steps = first->tip.steps;
}

static void share_nothing(tw_ui_shared_view *shared) {
    shared->sharing = (tw_ui_sharing){.has_keys = shared->view->has_keys ? TW_UI_ALL_PLAYERS : 0};
    for (int machine = 0; machine < TW_MAX_PLAYERS; machine++)
        shared->sharing.machines[machine] = tw_ui_idle_machine();
}

bool tw_ui_open_view(const tw_world *world, tw_ui_layer layer, tw_ui_shared_view *shared) {
    tw_entity holder = tw_first(world, tw_interface);
    if (tw_is_none(holder))
        return false;
    tw_interface *shown = tw_get_type(world, holder, TW_TYPE(tw_interface));
    shared->view = &shown->layers[layer];
    const tw_interface_sharing *stored = tw_get(world, holder, tw_interface_sharing);
    if (stored && stored->layers[layer].is_used)
        shared->sharing = stored->layers[layer];
    else
        share_nothing(shared);
    shared->sharing.machines[0] = tw_ui_first_machine(shared->view);
    shared->is_online = tw_input_state_is_online(tw_input_get_state(tw_thread_input));
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        shared->machine_of[player] = tw_machine_of_seat(player);
    return true;
}

void tw_ui_close_view(tw_world *world, tw_ui_layer layer, const tw_ui_shared_view *shared) {
    store_first_machine(shared->view, &shared->sharing.machines[0]);
    tw_entity holder = tw_first(world, tw_interface);
    if (shared->sharing.is_used && !tw_has(world, holder, tw_interface_sharing))
        tw_add(world, holder, TW(tw_interface_sharing));
    tw_interface_sharing *stored = tw_get(world, holder, tw_interface_sharing);
    if (!stored)
        return;
    stored->layers[layer] = shared->sharing.is_used ? shared->sharing : (tw_ui_sharing){0};
    if (!stored->layers[TW_UI_SCENE].is_used && !stored->layers[TW_UI_STATE].is_used)
        tw_drop(world, holder, tw_interface_sharing);
}

void tw_ui_reset_shared(tw_ui_shared_view *shared, tw_state_id owner) {
    tw_ui_reset(shared->view, owner);
    share_nothing(shared);
}

// ---- Who may use what --------------------------------------------------------------------------

unsigned tw_ui_players_at(const tw_ui_shared_view *shared, int machine) {
    unsigned players = 0;
    for (int player = 0; machine != TW_NO_SEAT && player < TW_MAX_PLAYERS; player++)
        players |= (unsigned)(shared->machine_of[player] == machine) << player;
    return players;
}

tw_ui_access tw_ui_access_to(const tw_ui_sharing *sharing, int spot) {
    return spot < tw_ui_accesses_count(sharing->access) ? *tw_ui_accesses_at(sharing->access, spot)
                                                        : (tw_ui_access){0};
}

bool tw_ui_shows_node(const tw_ui_shared_view *shared, const tw_ui_node *node, int machine) {
    tw_ui_masks hidden = shared->sharing.looks.hidden;
    int index = (int)(node - tw_ui_nodes_data(shared->view->looks.nodes));
    return index >= tw_ui_masks_count(hidden) ||
           !tw_ui_is_hidden(*tw_ui_masks_at(hidden, index), machine);
}

bool tw_ui_may_focus(const tw_ui_shared_view *shared, int spot, int player) {
    return tw_ui_can_focus_with(tw_ui_spots_at(shared->view->spots, spot),
                                tw_ui_access_to(&shared->sharing, spot), player);
}

bool tw_ui_is_for_pointer(const tw_ui_shared_view *shared, int spot, int machine) {
    const tw_ui_spot *widget = tw_ui_spots_at(shared->view->spots, spot);
    if (!widget->is_usable || machine == TW_NO_SEAT)
        return false;
    int player = machine;
    if (widget->kind == TW_WIDGET_BINDING && tw_ui_machine_of(shared, widget->player) == machine)
        player = widget->player;
    return (widget->player < 0 || widget->player == player) &&
           !(tw_ui_access_to(&shared->sharing, spot).barred >> player & 1);
}

// ---- Who is using what -------------------------------------------------------------------------

unsigned tw_ui_focused_by(const tw_ui_shared_view *shared, int spot) {
    unsigned players = 0;
    for (int player = 0; spot >= 0 && player < TW_MAX_PLAYERS; player++)
        players |= (unsigned)(shared->view->focus[player] == spot) << player;
    return players & shared->sharing.has_keys;
}

unsigned tw_ui_hovered_by(const tw_ui_shared_view *shared, int spot) {
    unsigned machines = 0;
    TW_UI_EACH_MACHINE(shared, machine) {
        machines |= (unsigned)(shared->sharing.machines[machine].hovered == spot) << machine;
    }
    return machines;
}

unsigned tw_ui_held_by(const tw_ui_shared_view *shared, int spot) {
    unsigned machines = 0;
    TW_UI_EACH_MACHINE(shared, machine) {
        const tw_ui_grip *grips = shared->sharing.machines[machine].grips;
        for (int i = 0; i < TW_UI_MAX_GRIPS; i++)
            if (grips[i].hold != TW_HOLD_NONE && grips[i].spot == spot)
                machines |= 1U << machine;
    }
    return machines;
}

/// A widget with an owner holds that player's keys alone; any other, those of the whole machine.
static unsigned keys_held_by(const tw_ui_shared_view *shared, int spot, int player) {
    if (spot == TW_UI_NONE)
        return 0;
    return tw_ui_access_to(&shared->sharing, spot).hidden ? 1U << player : TW_UI_ALL_PLAYERS;
}

unsigned tw_ui_keys_kept(const tw_ui_shared_view *shared, int machine) {
    const tw_ui_machine *here = &shared->sharing.machines[machine];
    unsigned kept = keys_held_by(shared, here->engaged, here->engaged_player);
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        if (shared->machine_of[player] == machine)
            kept |= keys_held_by(shared, shared->view->focus[player], player);
    return kept & tw_ui_players_at(shared, machine);
}

// A machine that has just gone counts until the view is next shown, so that its going is a change.
unsigned tw_ui_typing_in(const tw_ui_shared_view *shared) {
    unsigned players = 0;
    for (int machine = 0; machine < TW_MAX_PLAYERS; machine++) {
        const tw_ui_machine *here = &shared->sharing.machines[machine];
        if (here->engaged != TW_UI_NONE &&
            tw_ui_spots_at(shared->view->spots, here->engaged)->kind == TW_WIDGET_TEXT_FIELD)
            players |= 1U << here->engaged_player;
    }
    return players;
}
