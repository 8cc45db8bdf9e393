// The interface, as the game runs it and as tools look at it.
#pragma once

#include <tickwork/ui.h>

/// The component that holds a world's views, on an entity of its own.
TW_DECLARE_(tw_interface);

/// A world shows its own view, and over that perhaps the state's.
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

/// Passes from view to view, top first, and says what input is still to be had.
typedef struct tw_ui_turn {
    bool is_covered; ///< By a subscene or a modal container, so there is none.
    bool has_pointer, has_keys;
    bool is_typing; ///< One of the views so far was editing text.
} tw_ui_turn;

// Call these two inside a system.

/// Gives this step's input to what `holder` last showed, and runs the view if that could matter.
void tw_ui_respond(tw_world *holder, const tw_ui_source *source, tw_ui_turn *turn);

/// Runs the view with no input, lays it out, and keeps the result in `holder`.
void tw_ui_show(tw_world *holder, const tw_ui_source *source, tw_ui_turn *turn);

typedef struct tw_shown_widget {
    tw_widget_kind kind;
    const char *label;   ///< Without markup.
    const char *detail;  ///< A text field's text, or the name of a binding's control.
    tw_rect rect;        ///< The part that can be seen.
    float value;         ///< From 0 to 1: of a toggle, slider or progress bar.
    bool takes_input;    ///< A press on it would be answered.
    unsigned focused_by; ///< A bit for each player.
} tw_shown_widget;

/// The widgets that `world` shows, bottom first, without containers, spacers and what has scrolled
/// out of sight. They are in scratch memory, so the game must be running or selected.
int tw_shown_widgets(const tw_world *world, const tw_shown_widget **widgets);

/// The theme of this thread's game; NULL for the default.
extern _Thread_local const tw_theme *tw_thread_theme;
