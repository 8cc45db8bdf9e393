// A canvas turns worlds into a draw list, and needs no GPU. A game has one. It holds only caches
// and the frame that is being drawn, so no step can tell what it has done.
#pragma once

#include <tickwork/assets.h>
#include <tickwork/draw.h>

typedef struct tw_canvas tw_canvas;
typedef struct tw_draw_list tw_draw_list;
struct tw_assets;
struct tw_buffer;
struct tw_quad;

/// What a stack of worlds, which is a scene and its subscenes, is to a transition.
typedef enum tw_transition_role {
    TW_NO_TRANSITION, ///< It goes straight to the screen.
    TW_OUTGOING,
    TW_INCOMING,
} tw_transition_role;

/// Fills in the fields that are zero.
tw_screen_desc tw_screen_with_defaults(tw_screen_desc screen);

/// `assets` must outlive the canvas. Returns NULL if `screen` is wrong, or two shaders share a
/// name.
tw_canvas *tw_canvas_create(const tw_screen_desc *screen, struct tw_assets *assets,
                            tw_failure *failure);

/// NULL is ignored.
void tw_canvas_destroy(tw_canvas *canvas);

/// Notes that `tw_texture(name)` has this size for sprites, and returns its index in draw lists.
uint32_t tw_canvas_define_texture(tw_canvas *canvas, const char *name, tw_vec2 size);

/// Keeps a number for whoever caches this canvas's images, and returns the one that it had, at
/// first 0. By this a cache can tell that another has been using the canvas, or that it is new.
uintptr_t tw_canvas_swap_tag(tw_canvas *canvas, uintptr_t tag);

/// Changes the logical size of its screen. Each side must be at least 1.
void tw_canvas_resize_screen(tw_canvas *canvas, int width, int height);

/// The first of the program's shaders, from which `next_` leads to the rest; or NULL.
const tw_shader_desc *tw_registered_shaders(void);

/// The one with this id, or NULL.
const tw_shader_desc *tw_registered_shader(tw_shader_id id);

/// Draws with `shader` in place of the registered one that has its id. It must outlive the canvas.
void tw_canvas_replace_shader(tw_canvas *canvas, const tw_shader_desc *shader);

/// Lets the next frame write up to `capacity` quads into this mapped memory. NULL withdraws it.
void tw_canvas_write_quads_to(tw_canvas *canvas, struct tw_quad *quads, uint32_t capacity);

/// Appends each text that is drawn in sight, without markup and with a zero after it, until this is
/// called with NULL.
void tw_canvas_transcribe(tw_canvas *canvas, struct tw_buffer *transcript);

// ---- One frame ---------------------------------------------------------------------------------
// The thread's context must be in TW_IN_DRAW, with this canvas and an interpolation.

void tw_canvas_begin(tw_canvas *canvas, int width_px, int height_px);

/// Draws a world over those before it: its sprites through its cameras, and `systems`, which may
/// be NULL.
void tw_canvas_add_world(tw_canvas *canvas, const tw_world *world, const tw_draw_system *systems);

/// The worlds that follow are a stack of their own, drawn into a texture unless there is no
/// transition.
void tw_canvas_begin_stack(tw_canvas *canvas, tw_transition_role role);

/// One of these ends a transition's picture. A fade covers the one stack that was drawn; the others
/// need both. Amounts are from 0 to 1, and `direction` is a unit along an axis.
void tw_canvas_fade(tw_canvas *canvas, tw_color color, float amount);
void tw_canvas_cross_fade(tw_canvas *canvas, float progress);
void tw_canvas_slide(tw_canvas *canvas, tw_vec2 direction, float progress);

/// How many of the target's pixels make a logical one.
float tw_canvas_pixel_scale(const tw_canvas *canvas);

/// The size that a sprite finds an image or a texture to have.
tw_vec2 tw_canvas_image_size(tw_canvas *canvas, tw_image_id image);

/// The list lasts until the next `tw_canvas_begin`, and points into no game state.
const tw_draw_list *tw_canvas_end(tw_canvas *canvas);

/// The canvas of this thread's game, or NULL.
extern _Thread_local tw_canvas *tw_thread_canvas;

/// A picture that a GPU may still be drawing, so that a save need not wait for its thumbnail. It is
/// the first member of its maker's own struct.
typedef struct tw_readback {
    /// On any thread. It waits, but not for ever; the pixels are empty if none have come.
    tw_pixels (*read)(struct tw_readback *readback);
    void (*destroy)(struct tw_readback *readback);
} tw_readback;

/// Adds a world's maps and tile sprites. A canvas calls it only through the pointer, which is set
/// before `main` in a program that has maps, so that no other links it.
void tw_canvas_add_maps(tw_canvas *canvas, const tw_world *world);
extern void (*tw_linked_map_drawing)(tw_canvas *canvas, const tw_world *world);
