// The inside of a canvas, and what the files of this folder call in one another.
#pragma once

#include "sim/draw/placement.h"
#include "sim/draw/points.h"
#include "sim/draw/sorter.h"

/// Where the pixels of an image or texture are, as a quad needs to know.
typedef struct tw_sprite_image {
    tw_image_id id;
    tw_source source; ///< A texture of it alone, which repeats.
    tw_vec2 size;
    tw_vec2 inverse_size;
    tw_source page;      ///< None, unless it is packed.
    tw_vec2 page_corner; ///< In texels.
    bool ignores_region; ///< A placeholder, or no image: every region shows all of it.
} tw_sprite_image;

/// A texture that `tw_texture` names.
typedef struct tw_drawn_texture {
    tw_vec2 size;         ///< As sprites see it. Zero until it is drawn.
    uint64_t stack;       ///< The one whose pre-pass last drew it; 0 if it lasts until replaced.
    uint32_t world_index; ///< Of that pre-pass's world, in the list.
    uint32_t slot;        ///< The index in draw lists of what the name shows now.
} tw_drawn_texture;

/// How a draw system is drawing. Each starts with a new one.
typedef struct tw_pen {
    tw_batcher *batcher; ///< NULL outside a draw system.
    int layer;
    tw_blend blend;
    tw_align align;
    tw_font_id font;
    const tw_shading *shading;
    float text_angle; ///< Text is turned by this about `text_pivot`.
    tw_vec2 text_pivot;
} tw_pen;

/// The sprite whose keys an entity and its descendants are sorted by. Its birth is 0 if none.
typedef struct tw_sort_anchor {
    uint32_t birth, height;
    int layer;
} tw_sort_anchor;

struct tw_canvas {
    tw_screen_desc screen;
    struct tw_assets *assets;
    tw_image_id white, transparent, font;
    tw_map texture_index;  ///< From a texture's id to its place in `textures`.
    tw_map keyed_versions; ///< From a colour-keyed copy to its original's version.
    TW_ARRAY(tw_drawn_texture) textures;
    tw_pages pages;
    uintptr_t tag;
    struct tw_buffer *transcript;
    tw_mapped_quads next_mapped;                       ///< For the next frame.
    TW_ARRAY(const tw_shader_desc *) reloaded_shaders; ///< Oldest first.

    // The rest is rebuilt for each frame.
    uint64_t frame;
    uint64_t stack; ///< Counts every stack of worlds that has been drawn.
    int depth;      ///< How many worlds of this stack lie beneath the one being drawn.
    tw_transition_role role;
    float seconds; ///< For shaders.
    tw_arena arena;
    tw_screen_fit screen_fit;
    tw_screen_fit fit;                  ///< Of what is being drawn into: the screen, or a texture.
    tw_image_id target;                 ///< That texture, if it is one.
    tw_sprite_image recent_images[512]; ///< A cache, by the low bits of their ids.
    tw_batcher world_batcher, screen_batcher;
    tw_pen pen;
    tw_placements placements;
    tw_sorter sorter;
    TW_ARRAY(tw_sort_anchor) ancestor_anchors; ///< Of the entity being added.
    tw_map tile_anchor_places; ///< From an entity's mixed index to its place in `tile_anchors`.
    TW_ARRAY(tw_sort_anchor) tile_anchors;
    tw_list_builder builder;
    TW_ARRAY(tw_prepass) prepasses;
    TW_ARRAY(tw_world_pass) worlds;
    tw_draw_list list;
};

/// The one that this thread is drawing on, or NULL.
tw_canvas *tw_canvas_in_use(void);

/// All that is inside the bars, counted from its own corner.
static inline tw_pixel_rect tw_canvas_area(const tw_canvas *canvas) {
    return (tw_pixel_rect){0, 0, canvas->list.area.width, canvas->list.area.height};
}

// ---- images.c ----------------------------------------------------------------------------------

/// Adds the white texel, the transparent one and the built-in font to the assets.
void tw_canvas_define_built_ins(tw_canvas *canvas);

/// Its place in `textures`, to which it is added if it is new.
uint32_t tw_canvas_texture_index(tw_canvas *canvas, uint64_t id);

/// Forgets the recent images, whose sizes may have changed.
void tw_canvas_forget_images(tw_canvas *canvas);
void tw_canvas_look_up(tw_canvas *canvas, tw_image_id image, tw_sprite_image *found);

/// Loads and packs the image if need be. The result lasts until the next call.
static inline const tw_sprite_image *tw_canvas_image(tw_canvas *canvas, tw_image_id image) {
    tw_sprite_image *found = &canvas->recent_images[image.hash % TW_COUNT(canvas->recent_images)];
    if (found->id.hash != image.hash)
        tw_canvas_look_up(canvas, image, found);
    return found;
}

/// Makes `quad` show a region of the image, in its pixels, and returns what it must sample: the
/// image's page, if it has one and the region does not repeat.
static inline tw_source tw_quad_show_region(const tw_sprite_image *image, tw_rect region,
                                            tw_quad *quad) {
    tw_points size = tw_points_twice(image->size);
    tw_points rect = tw_points_of_rect(region);
    tw_points corners = image->ignores_region
                            ? tw_points_second_only(size)
                            : tw_points_first_twice(rect) + tw_points_second_only(rect);
    bool is_on_page =
        image->page.kind == TW_SOURCE_PAGE && tw_points_both((corners >= 0) & (corners <= size));
    tw_points detail = is_on_page
                           ? (corners + tw_points_twice(image->page_corner)) * (1.0f / TW_PAGE_SIDE)
                           : corners * tw_points_twice(image->inverse_size);
    memcpy(quad->detail, &detail, sizeof detail);
    return is_on_page ? image->page : image->source;
}

// ---- look.c ------------------------------------------------------------------------------------

/// False if two registered shaders have one name.
bool tw_check_shaders(tw_failure *failure);

/// Lasts for the frame. NULL if the material has no shader that is known, and the world's batcher
/// has no viewer isolated. `material` may be NULL.
const tw_shading *tw_canvas_shading(tw_canvas *canvas, const tw_material *material);

// ---- sprite.c ----------------------------------------------------------------------------------

/// Adds the sprites that have no parent to the sorter, or to the batcher if they need no sorting.
void tw_canvas_add_parentless(tw_canvas *canvas, const tw_world *world);

/// Adds a sprite to the sorter, unless nothing sees it. With no `rank`, it goes on the batcher at
/// once.
void tw_canvas_add_placed(tw_canvas *canvas, const tw_sprite *sprite, const tw_material *material,
                          tw_placement place, const tw_rank *rank);

// ---- sprite_families.c -------------------------------------------------------------------------

/// Adds the sprites that have a parent to the sorter.
void tw_canvas_add_children(tw_canvas *canvas, const tw_world *world);

/// Has the sprites of a tile sprite's descendants sorted at its height.
void tw_canvas_note_sorted_tile(tw_canvas *canvas, const tw_world *world, tw_entity entity,
                                int layer, float y);

// ---- pen.c -------------------------------------------------------------------------------------

/// The canvas, if a draw system is running. Otherwise logs that `function` needs one.
tw_canvas *tw_canvas_for(const char *function);

/// Adds a quad on the pen's layer, with the pen's blend and material.
void tw_pen_add(const tw_pen *pen, tw_source source, tw_quad *quad);
