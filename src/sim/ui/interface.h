// The interface as the layers above see it: the two calls by which a step runs a view, and the list
// of widgets on show, for tools and tests.
#pragma once

#include <tickwork/ui.h>

/// The component that holds a world's views, on an entity of its own.
TW_DECLARE_(tw_interface);

/// A world shows its scene's view, and over that perhaps the state's.
typedef enum tw_ui_layer {
    TW_UI_SCENE,
    TW_UI_STATE,
    TW_UI_LAYER_COUNT,
} tw_ui_layer;

typedef struct tw_ui_source {
    void (*view)(tw_world *world); ///< NULL empties the layer.
    tw_world *world;               ///< What the view is passed.
    tw_ui_layer layer;
    tw_state_id owner; ///< When this changes, the layer starts afresh.
} tw_ui_source;

/// Input routing: passed from view to view, top first, it says what input is left for the next.
/// It starts as all zeros.
typedef struct tw_ui_routing {
    bool is_covered;         ///< By a subscene or a modal container, so no input is left.
    unsigned taken_pointers; ///< A bit for each machine, at the seat of its first player.
    unsigned taken_keys;     ///< This and the rest have a bit for each player.
    unsigned in_modal;       ///< They are kept inside a modal container of their own.
    unsigned typing;         ///< They were editing text in one of the views so far.
} tw_ui_routing;

// Call these two inside a system.

/// Gives this step's input to what `world` last showed, and runs the view if that could matter.
void tw_ui_respond(tw_world *world, const tw_ui_source *source, tw_ui_routing *routing);

/// Runs the view with no input, lays it out, and keeps the result in `world`.
void tw_ui_show(tw_world *world, const tw_ui_source *source, tw_ui_routing *routing);

/// A bit for each player who is editing a text field in what `world` shows.
unsigned tw_ui_typing_players(const tw_world *world);

typedef struct tw_shown_widget {
    tw_widget_kind kind;
    const char *label;   ///< Without markup.
    const char *detail;  ///< A text field's text, or the name of a binding's control.
    tw_rect rect;        ///< The part that can be seen.
    float value;         ///< From 0 to 1: of a toggle, slider or progress bar.
    bool takes_input;    ///< A press on it would take effect.
    unsigned focused_by; ///< A bit for each player.
} tw_shown_widget;

/// The widgets that `world` shows on this machine, bottom first, without containers, spacers and
/// what has scrolled out of sight. They are in scratch memory, so the game must be running or
/// selected.
int tw_shown_widgets(const tw_world *world, const tw_shown_widget **widgets);

/// The theme of this thread's game; NULL for the default.
extern _Thread_local const tw_theme *tw_thread_theme;
