/// Text: UTF-8 in the built-in pixel font, or in TTF and OTF files. See docs/text.md.
///
///     TW_FONT(Title, .file = "title.ttf", .fallbacks = {"arabic.ttf", "japanese.otf"});
///
///     tw_pen_font(tw_font("Title"));
///     tw_draw_text(tw_xy(4, 4), 24, TW_WHITE, "Wave %d", wave);
///
/// Text is placed by a point `at`: the top of its first line is at `at.y`, and the left end, middle
/// or right end of each line is at `at.x`. A '\n' starts a new line. NULL text is empty.
#pragma once

#include <tickwork/draw/pen.h>

TW_BEGIN_C

// ---- Fonts -------------------------------------------------------------------------------------

#define TW_MAX_FALLBACKS 7

/// Each character comes from the first file to have it, or else from the built-in font. A file that
/// is missing or broken logs an error, once, and is passed over.
typedef struct tw_font_desc {
    const char *file; ///< A path in the game's assets. It is read when it is first needed.
    const char *fallbacks[TW_MAX_FALLBACKS];
} tw_font_desc;

/// Declares a font by name, in any file.
#define TW_FONT(name, ...) TW_NAME_("font", tw_font_desc, name, __VA_ARGS__)

/// The zero id is the built-in font. NULL and "" give it, as does an unknown name, which is logged
/// once.
tw_font_id tw_font(const char *name);

// ---- The short way -----------------------------------------------------------------------------

/// Text formatted as by printf, with the pen's font and alignment. `size` is the height of a line:
/// at 12, a pixel of the built-in font is a logical pixel.
void tw_draw_text(tw_vec2 at, float size, tw_color color, const char *format, ...) TW_PRINTF_(4, 5);

/// The width and height that `tw_draw_text` would cover. Outside a draw system, where there is no
/// pen, it measures the built-in font.
tw_vec2 tw_text_size(float size, const char *format, ...) TW_PRINTF_(2, 3);

void tw_pen_font(tw_font_id font);

// ---- Styles ------------------------------------------------------------------------------------
//
// Rules may use what they measure: it does not depend on the window, and a replay gives the answers
// that were recorded. With no running game, every font is the built-in one.

/// Make one with `TW_MAKE(tw_text_style, .size = 24)`. NULL stands for the defaults.
typedef struct tw_text_style {
    tw_font_id font;    ///< Default: the built-in font.
    float size;         ///< The height of a line. Default: 12. Not above zero, there is no text.
    tw_color color;     ///< Default: white.
    tw_align align;     ///< Default: left.
    float wrap_width;   ///< If above zero, lines break to be no wider.
    float line_spacing; ///< Multiplies the distance from one line to the next. Default: 1.
} tw_text_style;
#define tw_text_style_DEFAULTS (.size = 12, .color = {1, 1, 1, 1}, .line_spacing = 1)

/// The width of the widest line, and the height of all. Empty text is one line high. Wrapped to
/// that width, the text breaks into the same lines.
tw_vec2 tw_measure_text(const tw_text_style *style, const char *text);

/// Draws `text` as it is, with the pen's space, layer, blend and material.
void tw_draw_styled_text(tw_vec2 at, const tw_text_style *style, const char *text);

// ---- Carets ------------------------------------------------------------------------------------
//
// An offset counts bytes of plain text, and is clamped to it. A caret stops between characters as a
// reader sees them: never inside a UTF-8 sequence, or before a combining mark. Points count from
// the `at` that the text is drawn with.

/// The top of the caret that is before the character at `offset`. It is `style->size` high.
tw_vec2 tw_caret_position(const tw_text_style *style, const char *text, int offset);

/// The stop that is nearest to `point`, on the nearest line.
int tw_caret_at(const tw_text_style *style, const char *text, tw_vec2 point);

/// The first stop after `offset`, and the last one before it. They stay at the text's ends.
int tw_caret_next(const char *text, int offset);
int tw_caret_previous(const char *text, int offset);

// ---- Markup ------------------------------------------------------------------------------------
//
//     [color=#ff8800]...[/]   also #rrggbbaa, or a name from color.h in lower case, such as red
//     [size=24]...[/]         the height of a line
//     [font=Title]...[/]      a TW_FONT; with no name, the built-in font
//     [icon=coin]             a TW_ICON
//     [image=coin.png]        a whole image, one line high
//     [[                      a [
//
// Spans nest, up to 16 deep. [/] ends the latest, as do [/color], [/size] and [/font]. Anything
// else in brackets is shown as it is. The style's alpha fades all colours and icons.

typedef struct tw_icon_desc {
    const char *image; ///< A path in the game's assets.
    tw_rect region;    ///< The part of it, in its pixels. Default: all of it.
    float scale;       ///< Its height, as a part of a line's. Default: 1.
} tw_icon_desc;

/// Declares an icon by name, in any file.
///
///     TW_ICON(coin, .image = "sprites.png", .region = {32, 0, 8, 8});
#define TW_ICON(name, ...) TW_NAME_("icon", tw_icon_desc, name, .scale = 1, __VA_ARGS__)

/// Markup, formatted as by printf. Only the tags in `format` count: what an argument brings is
/// shown as it is, so it may be a player's words. An argument may fill in a tag's value, and one
/// that is itself the result of these three calls keeps its tags.
///
///     tw_label(tw_markup("[color=yellow]%s[/] found %d [icon=coin]", "Ann", 5));
///
/// A widget reads tags only in the very pointer that these return; a copy is plain text. It lasts
/// as scratch memory does (see `tw_scratch`), and is "" with no running game.
const char *tw_markup(const char *format, ...) TW_PRINTF_(1, 2);

/// For markup that the game has stored, or read from its own assets. Never give it a player's
/// words.
const char *tw_trusted_markup(const char *markup);

/// Markup that shows `text` as it is.
const char *tw_markup_escape(const char *text);

/// These read the tags of any text.
tw_vec2 tw_measure_markup(const tw_text_style *style, const char *markup);
void tw_draw_markup(tw_vec2 at, const tw_text_style *style, const char *markup);

/// The text that `markup` shows, without its icons, in scratch memory.
const char *tw_markup_to_text(const char *markup);

TW_END_C
