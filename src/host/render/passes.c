// A frame's passes, in order: pre-passes, then for each world its scene, bloom, tone map and
// interface; and in a transition, the mix of the outgoing and incoming pictures.
#include "base/math/integers.h"
#include "host/render/internal.h"

#include <assert.h>
#include <string.h>

// These three match the uniform blocks of instance.glsl, material.glsl and finish.glsl.
typedef struct view_uniforms {
    tw_rect viewport_px;
    tw_vec2 origin, origin_px, x_axis_px, texels, texel, levels;
    float is_linear, padding[3];
} view_uniforms;

typedef struct material_uniforms {
    float params[8];
    tw_rect area;
    float seconds, padding[3];
} material_uniforms;

typedef struct finish_uniforms {
    tw_vec2 corner_px;
    float least_alpha, bloom_strength;
} finish_uniforms;

// With no `clear`, the target keeps what it holds.
static void begin_pass(tw_renderer *renderer, tw_gpu_texture target, tw_pixel_rect viewport,
                       const tw_color *clear) {
    assert(target.object);
    tw_gpu_pass pass = {target, viewport, .load = clear ? TW_GPU_CLEAR : TW_GPU_LOAD};
    if (clear) {
        float alpha = tw_clamp(clear->a, 0, 1);
        pass.clear = (tw_color){clear->r * alpha, clear->g * alpha, clear->b * alpha, alpha};
    }
    tw_gpu_begin_pass(renderer, pass);
}

// ---- Batches -----------------------------------------------------------------------------------

// A clip counts from the viewport's corner, and was made for a size that the target may not have.
static tw_pixel_rect scissor_of(tw_pixel_rect clip, tw_pixel_rect viewport) {
    int x = tw_lesser(clip.x, viewport.width), y = tw_lesser(clip.y, viewport.height);
    return (tw_pixel_rect){viewport.x + x, viewport.y + y,
                           tw_lesser(clip.width, viewport.width - x),
                           tw_lesser(clip.height, viewport.height - y)};
}

static tw_gpu_texture texture_of(const tw_renderer *renderer, tw_source source) {
    switch (source.kind) {
    case TW_SOURCE_SCENE: return renderer->scene;
    case TW_SOURCE_TRANSITION: return renderer->stacks[source.index];
    case TW_SOURCE_PAGE: return renderer->pages[source.index];
    case TW_SOURCE_TEXTURE: return renderer->textures.items[source.index];
    default: return renderer->images.items[source.index].texture;
    }
}

static const tw_shader_desc *cheapest_shader(const tw_batch *batch) {
    if (batch->has_shapes)
        return &tw_shape_frag;
    if (batch->state.filter == TW_FILTER_LINEAR)
        return &tw_image_linear_frag;
    bool is_turned = batch->has_rotation || batch->view.x_axis_px.y != 0;
    return is_turned ? &tw_image_nearest_frag : &tw_sprite_frag;
}

static view_uniforms view_of(const tw_batch *batch, const tw_gpu_pass *pass, tw_gpu_texture image) {
    tw_gpu_format format = pass->target.format;
    // Half floats hold every 1,024th up to 2.
    float levels = format == TW_GPU_RGBA16F || format == TW_GPU_RGBA32F ? 1024 : 255;
    tw_rect port = tw_xywh((float)pass->viewport.x, (float)pass->viewport.y,
                           (float)pass->viewport.width, (float)pass->viewport.height);
    return (view_uniforms){
        .viewport_px = port,
        .origin = batch->view.origin,
        .origin_px = tw_vec2_add(batch->view.origin_px, tw_xy(port.x, port.y)),
        .x_axis_px = batch->view.x_axis_px,
        .texels = {(float)image.width, (float)image.height},
        .texel = {1 / (float)image.width, 1 / (float)image.height},
        .levels = {levels, 1 / levels},
        .is_linear = batch->state.filter == TW_FILTER_LINEAR,
    };
}

static bool draw_batch(tw_renderer *renderer, const tw_batch *batch, const tw_shading *shading) {
    static const tw_gpu_blend blends[] = {[TW_BLEND_NORMAL] = TW_GPU_OVER,
                                          [TW_BLEND_MULTIPLY] = TW_GPU_MULTIPLY,
                                          [TW_BLEND_SCREEN] = TW_GPU_SCREEN};
    tw_gpu_texture image = texture_of(renderer, batch->state.source);
    assert(image.object && renderer->quads.object);
    view_uniforms view = view_of(batch, &renderer->pass, image);
    tw_gpu_draw draw = {
        .textures = {{image, TW_GPU_NEAREST_REPEATING}}, // The shaders do their own filtering.
        .vertex_uniforms = {&view, sizeof view},
        .scissor = scissor_of(batch->view.clip, renderer->pass.viewport),
        .instances = renderer->quads,
        .offset = batch->first_quad * (uint32_t)sizeof(tw_quad),
        .vertex_count = 4,
        .instance_count = batch->quad_count,
    };
    material_uniforms material = {.area = view.viewport_px, .seconds = shading->seconds};
    if (shading->shader) {
        memcpy(material.params, shading->params, sizeof material.params);
        draw.fragment_uniforms = (tw_gpu_uniforms){&material, sizeof material};
        draw.textures[1] =
            (tw_gpu_binding){texture_of(renderer, shading->second), TW_GPU_LINEAR_CLAMPED};
    }
    const tw_shader_desc *fragment = shading->shader ? shading->shader : cheapest_shader(batch);
    const tw_shader_desc *vertex = fragment == &tw_sprite_frag ? &tw_sprite_vert : &tw_shape_vert;
    tw_gpu_blend blend = blends[batch->state.blend];
    if (tw_gpu_draw_with(renderer, vertex, fragment, blend, &draw))
        return true;
    if (!shading->shader || !draw.pipeline.is_refused)
        return false;
    // One effect that this GPU cannot run must not end a player's game.
    draw.fragment_uniforms = (tw_gpu_uniforms){0};
    draw.textures[1] = (tw_gpu_binding){0};
    return tw_gpu_draw_with(renderer, vertex, &tw_shape_frag, blend, &draw);
}

static bool draw_batches(tw_renderer *renderer, tw_batch_range range) {
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        const tw_prepared_batch *item = &renderer->frame.batches.items[i];
        if (!draw_batch(renderer, &item->batch, &item->shading))
            return false;
    }
    return true;
}

// A whole pass, over all of `target`.
static bool draw_into(tw_renderer *renderer, tw_gpu_texture target, const tw_color *clear,
                      tw_batch_range range) {
    begin_pass(renderer, target, tw_gpu_all_of(target), clear);
    return draw_batches(renderer, range);
}

// ---- One world ---------------------------------------------------------------------------------

static bool draw_hdr(tw_renderer *renderer, tw_gpu_texture *target, tw_color clear,
                     tw_batch_range range) {
    tw_pixel_rect area = renderer->frame.area;
    return tw_gpu_fit_hdr_target(renderer, target, area.width, area.height) &&
           draw_into(renderer, *target, &clear, range);
}

static const tw_shader_desc *tone_shader(const tw_look *look) {
    switch (look->tone_map) {
    case TW_TONE_SOFT: return &tw_tone_soft_frag;
    case TW_TONE_REINHARD: return &tw_tone_reinhard_frag;
    case TW_TONE_FILMIC: return &tw_tone_filmic_frag;
    default: return look->bloom > 0 ? &tw_tone_clip_frag : &tw_copy_frag;
    }
}

static bool tone_map(tw_renderer *renderer, tw_gpu_texture scene, const tw_look *look,
                     tw_gpu_blend blend) {
    bool blooms = look->bloom > 0;
    finish_uniforms uniforms = {
        .corner_px = {(float)renderer->pass.viewport.x, (float)renderer->pass.viewport.y},
        .least_alpha = look->clear.a >= 1 ? 1 : 0,
        .bloom_strength = blooms ? look->bloom : 0,
    };
    const tw_shader_desc *shader = tone_shader(look);
    tw_gpu_texture glow = blooms ? renderer->bloom[0] : scene;
    return tw_gpu_filter(renderer, shader, blend, scene,
                         shader == &tw_copy_frag ? (tw_gpu_texture){0} : glow,
                         (tw_gpu_uniforms){&uniforms, sizeof uniforms});
}

// The lowest world of a stack replaces what `output` holds, and the others are blended over it.
static bool draw_world(tw_renderer *renderer, const tw_world_pass *world, tw_gpu_texture output,
                       tw_pixel_rect viewport, bool is_lowest) {
    const tw_look *look = &world->look;
    if (!draw_hdr(renderer, &renderer->scene, look->clear, world->scene))
        return false;
    bool is_shaded = world->post.count > 0;
    if (is_shaded && !draw_hdr(renderer, &renderer->shaded_scene, (tw_color){0}, world->post))
        return false;
    tw_gpu_texture scene = is_shaded ? renderer->shaded_scene : renderer->scene;
    if (look->bloom > 0 && !tw_gpu_draw_bloom(renderer, scene, look->bloom_threshold))
        return false;
    tw_color bars = {.a = look->clear.a};
    begin_pass(renderer, output, viewport, is_lowest ? &bars : NULL);
    return tone_map(renderer, scene, look, is_lowest ? TW_GPU_REPLACE : TW_GPU_OVER) &&
           draw_batches(renderer, world->ui);
}

// ---- The frame ---------------------------------------------------------------------------------

static bool draw_transition(tw_renderer *renderer, tw_gpu_texture output) {
    const tw_prepared_frame *frame = &renderer->frame;
    tw_pixel_rect area = frame->area;
    for (uint32_t i = 0; i < frame->worlds.count; i++) {
        const tw_world_pass *world = &frame->worlds.items[i];
        tw_gpu_texture *target = &renderer->stacks[world->role];
        bool is_lowest = i == 0 || world->role != world[-1].role;
        if (!tw_gpu_fit_target(renderer, target, area.width, area.height, output.format) ||
            !draw_world(renderer, world, *target, tw_gpu_all_of(*target), is_lowest))
            return false;
    }
    begin_pass(renderer, output, area, &(tw_color){.a = 1});
    return draw_batches(renderer, frame->transition);
}

bool tw_gpu_draw_frame(tw_renderer *renderer, tw_gpu_texture output) {
    const tw_prepared_frame *frame = &renderer->frame;
    assert(frame->is_ready && output.width == frame->width && output.height == frame->height);
    tw_gpu_upload_quads(renderer);
    for (uint32_t i = 0; i < frame->prepasses.count; i++) {
        const tw_prepass *prepass = &frame->prepasses.items[i];
        if (!draw_into(renderer, renderer->textures.items[prepass->texture],
                       prepass->clears ? &prepass->clear : NULL, prepass->batches))
            return false;
    }
    if (frame->transition.count > 0)
        return draw_transition(renderer, output);
    tw_gpu_free_texture(renderer, &renderer->stacks[TW_OUTGOING]);
    tw_gpu_free_texture(renderer, &renderer->stacks[TW_INCOMING]);
    if (frame->worlds.count == 0)
        return draw_into(renderer, output, &(tw_color){.a = 1}, (tw_batch_range){0});
    for (uint32_t i = 0; i < frame->worlds.count; i++)
        if (!draw_world(renderer, &frame->worlds.items[i], output, frame->area, i == 0))
            return false;
    return true;
}

bool tw_gpu_draw_picture(tw_renderer *renderer) {
    return tw_gpu_fit_target(renderer, &renderer->picture, renderer->frame.width,
                             renderer->frame.height, TW_GPU_DISPLAY) &&
           tw_gpu_draw_frame(renderer, renderer->picture);
}

bool tw_gpu_draw_ui(tw_renderer *renderer, tw_gpu_texture output) {
    tw_gpu_upload_quads(renderer);
    for (uint32_t i = 0; i < renderer->frame.worlds.count; i++)
        if (!draw_into(renderer, output, NULL, renderer->frame.worlds.items[i].ui))
            return false;
    return true;
}
