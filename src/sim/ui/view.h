// What is kept of a view from step to step. The names of these types and their fields are stored
// in saves and hashes, so they cannot change:
//
//     spot      a hit area: where input lands on a widget, with its scrolling. Rules depend on it
//     node      a widget as it is drawn. Cosmetic
//     looks     all of a view's nodes, with their text. Cosmetic
//     glow      a widget's animated highlights. Cosmetic
//     grip      a pointer capture: a press that stays with its widget until it is released
//     engaged   the one widget that has captured the keys and pad
//     list      a scrolling container
#pragma once

#include "sim/ui/interface.h"
#include <tickwork/draw.h>

enum {
    TW_UI_NONE = -1, ///< In place of an index.
    TW_UI_MAX_GRIPS = 4,
    TW_UI_BINDING_SECONDS = 5,
};

#define TW_UI_COSMETIC_STRUCT(T, ...) TW_DESCRIBE_(static, T, (.is_cosmetic = true), __VA_ARGS__)

/// How far each highlight, and the shown value, has faded in: from 0 to 1.
typedef struct tw_ui_glow {
    float hover, focus, press, value;
} tw_ui_glow;

/// The hit area of a control, a list, a panel or any widget with a tooltip. Lengths are in logical
/// pixels. Spots are in the order of their nodes.
typedef struct tw_ui_spot {
    // Three hashes that identify the widget in the next run, the most reliable first.
    uint64_t key;   ///< From its label or id, and the containers around it.
    uint64_t name;  ///< The same, but only from those containers that have ids.
    uint64_t place; ///< From its position in its container; 0 if it has an id.

    tw_widget_kind kind;
    tw_rect rect, clip;
    tw_rect track; ///< The part of it that shows its value.
    int list;      ///< The spot of the innermost list around it, which comes earlier; or none.
    int player;    ///< Who may use it, or `TW_ANY_PLAYER`.
    bool is_usable, is_focusable, is_first_focus;
    uint8_t parked; ///< A bit for each player whose focus comes back when a modal container goes.
    float scroll, last_scroll, scroll_goal, scroll_range;
    tw_ui_glow glow, last_glow;
} tw_ui_spot;

typedef struct tw_ui_node {
    tw_widget_kind kind;
    int spot; ///< Or none; but a control or a list always has one.
    tw_rect rect, clip;
    float drift; ///< How much lower it was a step ago, by scrolling.
    /// Offsets in the view's text, where 0 is "". The tooltip is markup, and so is the text unless
    /// `is_plain`.
    int text, detail, hint, tooltip;
    tw_font_id font;
    float text_size, text_height, wrap_width, padding;
    tw_anchor align;
    tw_color color, fill, outline;
    float radius;
    tw_nine_slice frame;
    tw_image_id image;
    tw_rect region;
    float value;
    bool is_plain, is_disabled, is_clipped;
} tw_ui_node;

TW_DECLARE_(tw_ui_spot);
TW_DECLARE_(tw_ui_node);
TW_LIST(tw_ui_spots, tw_ui_spot);
TW_LIST(tw_ui_nodes, tw_ui_node);
TW_LIST(tw_ui_text, char);

typedef struct tw_ui_looks {
    tw_ui_nodes nodes; ///< Each before its children.
    tw_ui_text text;
    uint64_t step;           ///< In which it was last shown.
    int tip_spot, tip_steps; ///< The spot whose tooltip is due, and for how many steps.
} tw_ui_looks;

/// What a grip has captured.
typedef enum tw_ui_hold {
    TW_HOLD_NONE,
    TW_HOLD_WIDGET,
    TW_HOLD_TRACK,
    TW_HOLD_LIST,
    TW_HOLD_SCROLL_BAR,
} tw_ui_hold;

/// A press of the pointer or of a finger, until it is released.
typedef struct tw_ui_grip {
    tw_ui_hold hold;
    int finger; ///< None for the mouse.
    int spot;
    float last_y, speed; ///< In logical pixels, and those per step.
} tw_ui_grip;
TW_DECLARE_(tw_ui_grip);

/// Its pointer, engaged widget and tooltip are those of machine 0; sharing.h has the others'.
typedef struct tw_ui_view {
    tw_state_id owner;
    tw_ui_spots spots;
    int focus[TW_MAX_PLAYERS]; ///< A spot or none, as are `hovered` and `engaged`.
    int hovered;
    tw_ui_grip grips[TW_UI_MAX_GRIPS];
    bool is_pointing; ///< The mouse has moved since a key or finger was last used.
    bool is_modal;
    bool is_covered, has_keys; ///< What input will be routed to it in the next step.

    /// The text field that is being edited, or the binding that waits for a control.
    int engaged;
    int engaged_player, engaged_steps;
    int caret; ///< In bytes. It may lie past the end of the text.

    tw_ui_looks looks;
} tw_ui_view;

typedef struct tw_interface {
    tw_ui_view layers[TW_UI_LAYER_COUNT];
} tw_interface;

static inline bool tw_ui_can_focus(const tw_ui_spot *spot, int player) {
    return spot->is_usable && spot->is_focusable &&
           (spot->player == TW_ANY_PLAYER || spot->player == player);
}

static inline bool tw_ui_is_container(tw_widget_kind kind) {
    return kind <= TW_WIDGET_SCROLL;
}

static inline bool tw_ui_is_control(tw_widget_kind kind) {
    return kind >= TW_WIDGET_BUTTON;
}

/// These stop the pointer, so each always has a spot.
static inline bool tw_ui_is_solid(tw_widget_kind kind) {
    return tw_ui_is_control(kind) || kind == TW_WIDGET_PANEL || kind == TW_WIDGET_SCROLL;
}

static inline bool tw_ui_is_auto(float number) {
    return !(number > TW_AUTO);
}

/// Where `anchor` lies along an axis (0 for x, 1 for y): 0, 0.5 or 1; or `fallback` if it names
/// no place.
static inline float tw_ui_anchor_fraction(tw_anchor anchor, int axis, float fallback) {
    int cell = (int)anchor - TW_TOP_LEFT;
    int third = axis ? cell / 3 : cell % 3;
    return cell < 0 || cell > 8 ? fallback : (float)third / 2;
}

/// The intersection, whose width or height is not above zero if there is none.
tw_rect tw_ui_overlap(tw_rect a, tw_rect b);

/// The room for a list's scroll bar, and between a text field's edge and its text.
float tw_ui_gutter(void);

/// How far a notch of the wheel scrolls a list.
float tw_ui_notch_distance(void);

/// The room beside a widget's text.
float tw_ui_side_padding(const tw_ui_node *node);

/// A node's detail as a machine shows it, perhaps in scratch memory. A binding with a `hint` has
/// there a line for each machine.
const char *tw_ui_detail(const tw_ui_view *view, const tw_ui_node *node, int machine);

tw_text_style tw_ui_text_style(const tw_ui_node *node);

/// Where a text field's text starts, so that the caret is in sight.
float tw_ui_field_x(tw_rect well, const tw_text_style *style, const char *text, int caret);

/// The part of a slider's track along which the middle of its knob moves.
tw_rect tw_ui_travel(tw_rect track);

/// The moving part of a list's scroll bar.
tw_rect tw_ui_thumb(const tw_ui_spot *list);

/// Leaves the view with no widgets.
void tw_ui_reset(tw_ui_view *view, tw_state_id owner);

/// Whether every index and offset in the view is one that the code may follow.
bool tw_ui_view_validate(const tw_ui_view *view, tw_failure *failure);

/// The draw hook of `tw_interface`.
void tw_ui_draw(const tw_world *world);
