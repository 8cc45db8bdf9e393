/// The options that every widget and container takes, as designated fields after its arguments.
///
///     tw_button("Quit", .width = 80, .tooltip = "Back to the desktop");
#pragma once

#include <tickwork/ecs.h>

TW_BEGIN_C

/// A number that is left to the content or the theme.
#define TW_AUTO (-1e9f)

enum {
    TW_ANY_PLAYER = -1
};

// clang-format off
typedef enum tw_anchor {
    TW_ANCHOR_DEFAULT,
    TW_TOP_LEFT,    TW_TOP,    TW_TOP_RIGHT,
    TW_LEFT,        TW_CENTER, TW_RIGHT,
    TW_BOTTOM_LEFT, TW_BOTTOM, TW_BOTTOM_RIGHT,
    TW_FILL, ///< Stretched over all of the room.
} tw_anchor;
// clang-format on

/// An image whose corners keep their size while its edges and middle stretch.
typedef struct tw_nine_slice {
    tw_image_id image;
    tw_rect region; ///< In the image's pixels. Default: all of it.
    float border;   ///< How many of those pixels, at each side, are corner.
} tw_nine_slice;

/// Lengths are in logical pixels. A field that means nothing to a widget is ignored.
typedef struct tw_widget_options {
    /// Tells it from its siblings, and is a mistake to repeat among them. Default: its label; if
    /// that changes, its place. Give ids to the rows of a list whose order can change.
    const char *id;

    // Layout.
    float width, height; ///< Default: what fits the content. A label wraps to the width it gets.
    float grow;          ///< Its share of the room that is left along its row or column.
    tw_anchor anchor;    ///< Where it sits in the room that it gets. Default: its parent's `align`.
    tw_anchor align;     ///< Where its children, or its text, sit in it.
    tw_vec2 offset;      ///< Moves it from there, and moves nothing else.
    float padding, gap;  ///< Around and between its children.

    // Looks. Each default is the theme's.
    tw_font_id font;     ///< A container hands this and the next two down to its children.
    float text_size;     ///< The height of a line.
    tw_color color;      ///< Of text, a shape or a progress bar; an image's tint.
    tw_color fill;       ///< The background; the tint of a `frame`.
    tw_color outline;    ///< A thin line inside the edge.
    float radius;        ///< Of the corners.
    tw_nine_slice frame; ///< A background in place of the plain one.
    tw_rect region;      ///< The part of an image box's image. Default: all of it.
    bool is_plain;       ///< Even a label from `tw_markup` shows its tags.
    const char *tooltip; ///< Shown after the pointer or a focus has rested on it. Like a label.

    // Input. A container hands the first three down to its children.
    bool disabled;    ///< Dimmed, and cannot be used.
    bool no_focus;    ///< For pointer and touch only, so that a HUD leaves the keys to the game.
    int player;       ///< Only this player can use it. Default: any.
    bool first_focus; ///< Focus starts here, and not at the first widget.
    bool modal;       ///< While this container is shown, nothing outside it can be used.

    float min, max;   ///< Of a slider or a progress bar. Default: 0 to 1.
    float step;       ///< A slider's values are this far apart. Default: any, and keys move by 5%.
    int max_length;   ///< Of a text field, in characters. Default: 256.
    const char *hint; ///< What an empty text field shows.

    /// Makes it this player's own, with its children: it is shown only on their machine, and is
    /// their `player`. Outside any container it is placed in their `tw_player_screen`; inside one
    /// it takes room on every machine. If it is `modal`, it holds them alone. Default: nobody's.
    int owner;
} tw_widget_options;
#define tw_widget_options_DEFAULTS                                                               \
    (.width = TW_AUTO, .height = TW_AUTO, .padding = TW_AUTO, .gap = TW_AUTO, .radius = TW_AUTO, \
     .color = {0, 0, 0, TW_AUTO}, .fill = {0, 0, 0, TW_AUTO}, .outline = {0, 0, 0, TW_AUTO},     \
     .player = TW_ANY_PLAYER, .max = 1, .owner = TW_ANY_PLAYER)

/// The defaults and then the fields given, as a pointer for the functions that end in `_with`.
#define TW_OPTIONS(...) (&TW_MAKE(tw_widget_options, __VA_ARGS__))

TW_END_C
