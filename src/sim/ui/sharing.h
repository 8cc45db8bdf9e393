// A view as several machines share it. Each has its own pointer and engaged widget, and a widget
// with an owner shows on one alone. sim/draw/split.h says how machines are known.
//
// `tw_interface` has room for machine 0 only, and its layout is fixed by saves and hashes. The rest
// is in a second component, which a world has only in a match or while a widget has an owner. The
// folder's code works on the two together, as a `tw_ui_shared_view`.
#pragma once

#include "sim/draw/split.h"
#include "sim/ui/view.h"

/// Sets of players are bits. One more bit stands for the spectators.
enum {
    TW_UI_ALL_PLAYERS = (1 << TW_MAX_PLAYERS) - 1,
    TW_UI_SPECTATORS = 1 << TW_MAX_PLAYERS,
};

/// The spot whose tooltip is due, and for how many steps. Cosmetic.
typedef struct tw_ui_tip {
    int spot, steps;
} tw_ui_tip;

/// What the people at one machine are doing to a view. The fields are as in `tw_ui_view`.
typedef struct tw_ui_machine {
    int hovered;
    tw_ui_grip grips[TW_UI_MAX_GRIPS];
    bool is_pointing;
    int engaged, engaged_player, engaged_steps, caret;
    tw_ui_tip tip;
} tw_ui_machine;

/// Who is kept from a spot, beyond what it says itself. All zeros is nobody.
typedef struct tw_ui_access {
    uint16_t hidden; ///< Those whose machines do not show it. Not zero if it has an owner.
    uint8_t barred;  ///< Those who cannot use it, which includes them.
    uint8_t unlit;   ///< The machines that its hover highlight is not for.
} tw_ui_access;

TW_DECLARE_(tw_ui_access);
TW_LIST(tw_ui_accesses, tw_ui_access);
TW_LIST(tw_ui_masks, uint16_t);

typedef struct tw_ui_shared_looks {
    tw_ui_masks hidden; ///< For each node, as in `tw_ui_access`.
} tw_ui_shared_looks;

typedef struct tw_ui_sharing {
    bool is_used; ///< Otherwise all of it is zeros, and means nothing.
    tw_ui_machine machines[TW_MAX_PLAYERS];
    tw_ui_accesses access; ///< For each spot.
    uint8_t has_keys;      ///< The players whose keys will be routed to it in the next step.
    uint8_t in_modal;      ///< Those who are kept inside a modal container of their own.
    tw_ui_shared_looks looks;
} tw_ui_sharing;

typedef struct tw_interface_sharing {
    tw_ui_sharing layers[TW_UI_LAYER_COUNT];
} tw_interface_sharing;
TW_DECLARE_(tw_interface_sharing);

typedef struct tw_ui_shared_view {
    tw_ui_view *view;
    tw_ui_sharing sharing; ///< A copy, which is complete even if it is not used.
    bool is_online;
    int machine_of[TW_MAX_PLAYERS]; ///< As `tw_machine_of_seat` says.
} tw_ui_shared_view;

/// Returns false if the world shows no view. Only a step may write through `shared->view`.
bool tw_ui_open_view(const tw_world *world, tw_ui_layer layer, tw_ui_shared_view *shared);

/// Stores what a step has changed.
void tw_ui_close_view(tw_world *world, tw_ui_layer layer, const tw_ui_shared_view *shared);

/// Leaves the view with no widgets.
void tw_ui_reset_shared(tw_ui_shared_view *shared, tw_state_id owner);

/// Whether every index in it is one that the code may follow. `view` must be valid.
bool tw_ui_sharing_validate(const tw_ui_sharing *sharing, const tw_ui_view *view,
                            tw_failure *failure);

/// Points at nothing, and has engaged nothing.
static inline tw_ui_machine tw_ui_idle_machine(void) {
    return (tw_ui_machine){.hovered = TW_UI_NONE, .engaged = TW_UI_NONE, .tip.spot = TW_UI_NONE};
}

/// Machine 0, from the view's own fields.
tw_ui_machine tw_ui_first_machine(const tw_ui_view *view);

/// Follows with a block that runs for each machine that has players.
#define TW_UI_EACH_MACHINE(shared, machine)                    \
    for (int machine = 0; machine < TW_MAX_PLAYERS; machine++) \
        if ((shared)->machine_of[machine] == machine)

/// `player` may be any number.
static inline int tw_ui_machine_of(const tw_ui_shared_view *shared, int player) {
    return player >= 0 && player < TW_MAX_PLAYERS ? shared->machine_of[player] : TW_NO_SEAT;
}

unsigned tw_ui_players_at(const tw_ui_shared_view *shared, int machine);

/// That of a spot, which must exist.
tw_ui_access tw_ui_access_to(const tw_ui_sharing *sharing, int spot);

/// `machine` may be `TW_NO_SEAT`.
static inline bool tw_ui_is_hidden(unsigned hidden, int machine) {
    return hidden & (machine == TW_NO_SEAT ? TW_UI_SPECTATORS : 1U << machine);
}

bool tw_ui_shows_node(const tw_ui_shared_view *shared, const tw_ui_node *node, int machine);

static inline bool tw_ui_can_focus_with(const tw_ui_spot *spot, tw_ui_access access, int player) {
    return tw_ui_can_focus(spot, player) && !(access.barred >> player & 1);
}

bool tw_ui_may_focus(const tw_ui_shared_view *shared, int spot, int player);

/// A machine's pointer is its first player's, but can work the binding of anyone there.
bool tw_ui_is_for_pointer(const tw_ui_shared_view *shared, int spot, int machine);

/// A bit for each player whose focus shows on this spot.
unsigned tw_ui_focused_by(const tw_ui_shared_view *shared, int spot);

/// Each gives a bit for each machine that does so.
unsigned tw_ui_hovered_by(const tw_ui_shared_view *shared, int spot);
unsigned tw_ui_held_by(const tw_ui_shared_view *shared, int spot);

/// A bit for each player whose keys the view keeps from those beneath it, of those at `machine`.
unsigned tw_ui_keys_kept(const tw_ui_shared_view *shared, int machine);

/// A bit for each player who is editing a text field.
unsigned tw_ui_typing_in(const tw_ui_shared_view *shared);
