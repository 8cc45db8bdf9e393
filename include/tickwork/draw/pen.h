/// Drawing with no entities. A draw system reads the world and draws at once.
///
///     static void draw_hud(const tw_world *world) {
///         tw_pen_space(TW_SCREEN);
///         tw_draw_text(tw_xy(4, 4), 12, TW_WHITE, "Score %d", tw_single(world, Score)->points);
///     }
///
///     tw_scene_desc scene = {.draw = TW_DRAW_SYSTEMS(draw_stars, draw_hud)};
///
/// For where an entity is at the moment being drawn, see `tw_drawn_transform`. Outside a draw
/// system, every `tw_pen_` and `tw_draw_` call is skipped and logged once.
#pragma once

#include <tickwork/draw/look.h>
#include <tickwork/draw/sprite.h>

TW_BEGIN_C

typedef enum tw_space {
    TW_WORLD,  ///< Among the sprites: seen through the cameras, with bloom and the tone map.
    TW_SCREEN, ///< The interface: over the finished scene, with (0, 0) at the top left.
} tw_space;

/// Which part of each line of text is at the x that is given.
typedef enum tw_align {
    TW_ALIGN_LEFT,
    TW_ALIGN_CENTER,
    TW_ALIGN_RIGHT,
} tw_align;

typedef struct tw_draw_system {
    const char *name;
    void (*draw)(const tw_world *world);
    tw_space space; ///< Where the pen starts.
    int layer;

    /// Makes this a pre-pass, which draws into `tw_texture(into)` before the scene is drawn.
    const char *into;
    /// The texture's size in pixels, which both spaces then count from its top left. Default: it
    /// covers the screen, and both spaces are as they are there.
    int width, height;
    tw_color clear; ///< What the texture holds at the start of each frame. Default: transparent.
} tw_draw_system;

/// A list of up to 32 draw systems. Pre-passes run first, and otherwise they run in this order.
/// Each is a function, or a function and other fields of `tw_draw_system` in parentheses.
///
///     .draw = TW_DRAW_SYSTEMS((lamps, .into = "light"), stars, (hud, .space = TW_SCREEN))
#define TW_DRAW_SYSTEMS(...) ((const tw_draw_system[]){TW_MAP_(TW_NAMED_, draw, __VA_ARGS__){0}})

/// Puts the oldest entities first, as sprites are drawn. Query order changes as entities come and
/// go, so a draw system that draws things which may overlap should take them in this order.
///
///     tw_selection named = TW_SELECT(world, TW_WITH(tw_name));
///     tw_sort_by_age(world, named);
void tw_sort_by_age(const tw_world *world, tw_selection selection);

// ---- The pen, which starts afresh in each draw system ------------------------------------------

void tw_pen_space(tw_space space);
void tw_pen_layer(int layer);
void tw_pen_blend(tw_blend blend);
void tw_pen_align(tw_align align);

/// Copies `material`. NULL goes back to none.
void tw_pen_material(const tw_material *material);

/// Hides what is drawn outside `rect`, which is in the pen's space, until the next clip, unclip or
/// change of space. Its edges go to whole pixels; a turned camera uses the upright box around it.
void tw_pen_clip(tw_rect rect);
void tw_pen_unclip(void);

// ---- Images ------------------------------------------------------------------------------------

/// A whole image at its own size, with its top left corner at `corner`.
void tw_draw_image(tw_image_id image, tw_vec2 corner, tw_color tint);

/// A sprite as its component would be drawn, but in the order of the calls. Its layer is added to
/// the pen's, and it takes the pen's blend if its own is normal.
///
///     tw_draw_sprite(&TW_MAKE(tw_sprite, .image = ship), TW_MAKE(tw_transform, .angle = 1));
void tw_draw_sprite(const tw_sprite *sprite, tw_transform at);

// ---- Shapes ------------------------------------------------------------------------------------
//
// Edges are smooth. One with a size or thickness that is not above zero draws nothing.

void tw_draw_line(tw_vec2 from, tw_vec2 to, float thickness, tw_color color); ///< With round ends.
void tw_draw_rect(tw_rect rect, tw_color color);
void tw_draw_rounded_rect(tw_rect rect, float radius, tw_color color);
void tw_draw_circle(tw_vec2 center, float radius, tw_color color);

/// These outlines lie inside the shape's edge.
void tw_draw_rect_outline(tw_rect rect, float thickness, tw_color color);
void tw_draw_rounded_rect_outline(tw_rect rect, float radius, float thickness, tw_color color);
void tw_draw_circle_outline(tw_vec2 center, float radius, float thickness, tw_color color);

/// Convex or concave, in either direction. If its edges cross, what gets filled is unspecified.
void tw_draw_polygon(const tw_vec2 *points, int count, tw_color color);

/// A closed line with sharp corners, centred on the polygon's edges.
void tw_draw_polygon_outline(const tw_vec2 *points, int count, float thickness, tw_color color);

TW_END_C
