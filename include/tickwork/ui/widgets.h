/// Containers and widgets. After its arguments, each takes any fields of `tw_widget_options`.
/// Text is copied, and is shown as it is; for colours and icons, pass the result of `tw_markup`.
/// Outside a view, each is skipped and logged once.
#pragma once

#include <tickwork/draw/text.h>
#include <tickwork/input.h>
#include <tickwork/ui/options.h>

TW_BEGIN_C

// ---- Containers --------------------------------------------------------------------------------
//
// Each is followed by a block that declares its children. Leaving that block by `break` or `return`
// is logged once. Outside any container, what has an anchor goes there on the screen, and the rest
// is stacked in the middle.

/// Children from left to right, centred in its height.
#define TW_ROW(...) TW_BOX_(TW_WIDGET_ROW, 0, __VA_ARGS__)

/// Children from top to bottom, stretched to its width.
#define TW_COLUMN(...) TW_BOX_(TW_WIDGET_COLUMN, 0, __VA_ARGS__)

/// A column with padding and a background, which may be a nine-slice `frame`.
#define TW_PANEL(...) TW_BOX_(TW_WIDGET_PANEL, 0, __VA_ARGS__)

/// Children in rows of so many cells, with columns of equal width: `TW_CELLS(3, .gap = 2)`.
#define TW_CELLS(...) TW_APPLY_(TW_CELLS_, __VA_ARGS__, )

/// Children over one another, each at its anchor, or else at the top left.
#define TW_OVERLAY(...) TW_BOX_(TW_WIDGET_OVERLAY, 0, __VA_ARGS__)

/// A column that scrolls when it is given less height than its children need.
#define TW_SCROLL(...) TW_BOX_(TW_WIDGET_SCROLL, 0, __VA_ARGS__)

// ---- Things to see -----------------------------------------------------------------------------

#define tw_label(...) TW_CALL_1_(tw_label_with, __VA_ARGS__, )

/// An image at its own size. Given only a width or a height, it keeps its proportions.
#define tw_image_box(...) TW_CALL_1_(tw_image_box_with, __VA_ARGS__, )

/// A rectangle in `color`, which a `radius` rounds as far as a circle. With no size, it is a thin
/// line across its row or column.
#define tw_shape_box(...) tw_shape_box_with(TW_OPTIONS(__VA_ARGS__))

/// Empty room. With no size it grows, and so pushes its neighbours apart.
#define tw_spacer(...) tw_spacer_with(TW_OPTIONS(__VA_ARGS__))

/// A bar that is filled up to a value: `tw_progress_bar(health, .max = 100)`.
#define tw_progress_bar(...) TW_CALL_1_(tw_progress_bar_with, __VA_ARGS__, )

// ---- Things to use -----------------------------------------------------------------------------
//
// The actions "left", "right", "up" and "down" move a player's focus, and "confirm" uses it.

/// True in the step in which it is pressed.
#define tw_button(...) TW_CALL_1_(tw_button_with, __VA_ARGS__, )

/// Each of these takes a label, which may be "", and a pointer to the value that it shows and
/// edits. It returns true in a step in which it changed that value.
///
///     tw_toggle("Shake", &settings->shakes);             // a bool
///     tw_slider("Lives", &settings->lives, .max = 9);    // a float or an int
///     tw_text_field("Name", &profile->name);             // a tw_string or a char array
#define tw_toggle(...) TW_CALL_2_(tw_toggle_with, __VA_ARGS__, )
#define tw_slider(...) TW_APPLY_(TW_SLIDER_, __VA_ARGS__, )
#define tw_text_field(...) TW_APPLY_(TW_TEXT_FIELD_, __VA_ARGS__, )

/// Shows what is bound to an action in a slot, for `player` or else player 0. When pressed it waits
/// for a control that suits the slot, binds it, and returns true. Escape, a control of another
/// device, or five seconds cancel that. Anyone can work it, but in a container that is kept for a
/// player who is present, only they and the pointer can. In a match only that player's machine
/// can; with no `player`, each machine sees and changes its own first player's.
///
///     tw_binding_button("Fire", "fire", TW_BINDING_KEY);
#define tw_binding_button(...) TW_CALL_3_(tw_binding_button_with, __VA_ARGS__, )

/// A pointer belongs to the first player at its machine; offline, to player 0.
typedef struct tw_widget_state {
    int player;         ///< Who used it in this run of the view, or -1.
    bool has_focus;     ///< Of any player.
    bool is_hovered;    ///< By any pointer.
    bool is_held;       ///< By the pointer or a finger.
    bool was_submitted; ///< The editing of a text field ended with Return or "confirm".
} tw_widget_state;

/// More about the latest of the widgets above that this view has declared.
tw_widget_state tw_last_widget(void);

// ---- The same as functions ---------------------------------------------------------------------

typedef enum tw_widget_kind {
    TW_WIDGET_SCREEN,
    TW_WIDGET_ROW,
    TW_WIDGET_COLUMN,
    TW_WIDGET_PANEL,
    TW_WIDGET_CELLS,
    TW_WIDGET_OVERLAY,
    TW_WIDGET_SCROLL,
    TW_WIDGET_LABEL,
    TW_WIDGET_IMAGE,
    TW_WIDGET_SHAPE,
    TW_WIDGET_SPACER,
    TW_WIDGET_PROGRESS_BAR,
    TW_WIDGET_BUTTON,
    TW_WIDGET_TOGGLE,
    TW_WIDGET_SLIDER,
    TW_WIDGET_TEXT_FIELD,
    TW_WIDGET_BINDING,
} tw_widget_kind;

// In all of these, `options` may be NULL.

/// Opens a container, and returns the number that closes it. Only cells have `columns`.
int tw_begin_box_with(tw_widget_kind kind, int columns, const tw_widget_options *options);
void tw_end_box(int box);

void tw_label_with(const char *text, const tw_widget_options *options);
void tw_image_box_with(tw_image_id image, const tw_widget_options *options);
void tw_shape_box_with(const tw_widget_options *options);
void tw_spacer_with(const tw_widget_options *options);
void tw_progress_bar_with(float value, const tw_widget_options *options);
bool tw_button_with(const char *label, const tw_widget_options *options);
bool tw_toggle_with(const char *label, bool *value, const tw_widget_options *options);
bool tw_slider_with(const char *label, float *value, const tw_widget_options *options);
bool tw_int_slider_with(const char *label, int *value, const tw_widget_options *options);
bool tw_text_field_with(const char *label, char *text, size_t size,
                        const tw_widget_options *options);
bool tw_string_field_with(const char *label, tw_string *text, const tw_widget_options *options);
bool tw_binding_button_with(const char *label, const char *action, int slot,
                            const tw_widget_options *options);

// ---- Plumbing ----------------------------------------------------------------------------------

void tw_end_block_(int box, bool reached_end);

// clang-format off
#define TW_APPLY_(macro, ...) macro(__VA_ARGS__)
#define TW_CALL_1_(function, a, ...) function(a, TW_OPTIONS(__VA_ARGS__))
#define TW_CALL_2_(function, a, b, ...) function(a, b, TW_OPTIONS(__VA_ARGS__))
#define TW_CALL_3_(function, a, b, c, ...) function(a, b, c, TW_OPTIONS(__VA_ARGS__))
#define TW_SLIDER_(label, value, ...) \
    _Generic(value, int *: tw_int_slider_with, float *: tw_slider_with)( \
        label, value, TW_OPTIONS(__VA_ARGS__))
#define TW_TEXT_FIELD_(label, text, ...) \
    _Generic(text, tw_string *: tw_string_field_, char (*)[]: tw_array_field_)( \
        label, text, sizeof *(text), TW_OPTIONS(__VA_ARGS__))
#define TW_CELLS_(columns, ...) TW_BOX_(TW_WIDGET_CELLS, columns, __VA_ARGS__)

// The inner loop takes a `break`, so that the outer one still closes the container.
#define TW_BOX_(kind, columns, ...) \
    TW_BOX_AS_(TW_JOIN_(tw_box_, __LINE__), TW_JOIN_(tw_ran_, __LINE__), \
               tw_begin_box_with(kind, columns, TW_OPTIONS(__VA_ARGS__)))
#define TW_BOX_AS_(box, ran, begin) \
    for (int box = (begin), ran = 0; box >= 0; tw_end_block_(box, ran), box = -1) \
        for (; !ran; ran = 1)
// clang-format on

static inline bool tw_array_field_(const char *label, void *text, size_t size,
                                   const tw_widget_options *options) {
    return tw_text_field_with(label, (char *)text, size, options);
}

static inline bool tw_string_field_(const char *label, tw_string *text, size_t size,
                                    const tw_widget_options *options) {
    (void)size;
    return tw_string_field_with(label, text, options);
}

TW_END_C
