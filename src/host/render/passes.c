// A frame's passes, in order: pre-passes, then for each world its scene, bloom, tone map and
// interface; and in a transition, the mix of its two sides.
#include "host/render/internal.h"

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

typedef struct pass {
    tw_renderer *renderer;
    SDL_GPUCommandBuffer *commands;
    SDL_GPURenderPass *handle;
    const tw_surface *target;
    tw_pixel_rect area;
} pass;

static SDL_FColor premultiplied(tw_color color) {
    float alpha = tw_clamp(color.a, 0, 1);
    return (SDL_FColor){color.r * alpha, color.g * alpha, color.b * alpha, alpha};
}

static tw_pixel_rect all_of(const tw_surface *surface) {
    return (tw_pixel_rect){0, 0, surface->width, surface->height};
}

static tw_rect as_floats(tw_pixel_rect rect) {
    return tw_xywh((float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height);
}

// With no `clear`, the target keeps what it holds.
static pass begin_pass(tw_renderer *renderer, SDL_GPUCommandBuffer *commands,
                       const tw_surface *target, tw_pixel_rect area, const SDL_FColor *clear) {
    SDL_GPUColorTargetInfo info = {
        .texture = target->texture,
        .clear_color = clear ? *clear : (SDL_FColor){0},
        .load_op = clear ? SDL_GPU_LOADOP_CLEAR : SDL_GPU_LOADOP_LOAD,
        .store_op = SDL_GPU_STOREOP_STORE,
    };
    SDL_GPURenderPass *handle = SDL_BeginGPURenderPass(commands, &info, 1, NULL);
    tw_rect port = as_floats(area);
    SDL_SetGPUViewport(handle, &(SDL_GPUViewport){port.x, port.y, port.width, port.height, 0, 1});
    return (pass){renderer, commands, handle, target, area};
}

static void set_clip(const pass *into, tw_pixel_rect clip) {
    tw_pixel_rect area = into->area;
    int x = SDL_min(clip.x, area.width);
    int y = SDL_min(clip.y, area.height);
    SDL_Rect scissor = {area.x + x, area.y + y, SDL_min(clip.width, area.width - x),
                        SDL_min(clip.height, area.height - y)};
    SDL_SetGPUScissor(into->handle, &scissor);
}

static const tw_surface *surface_of(const tw_renderer *renderer, tw_source source) {
    switch (source.kind) {
    case TW_SOURCE_SCENE: return &renderer->scene;
    case TW_SOURCE_TRANSITION:
        return source.index == TW_SIDE_OLD ? &renderer->old_side : &renderer->new_side;
    case TW_SOURCE_PAGE: return &renderer->pages[source.index];
    case TW_SOURCE_TEXTURE: return &renderer->textures.items[source.index];
    default: return &renderer->images.items[source.index].surface;
    }
}

static void bind_material(const pass *into, const tw_shading *shading) {
    const tw_renderer *renderer = into->renderer;
    SDL_GPUTextureSamplerBinding second = {surface_of(renderer, shading->second)->texture,
                                           renderer->clamped};
    SDL_BindGPUFragmentSamplers(into->handle, 1, &second, 1);
    material_uniforms uniforms = {.area = as_floats(into->area), .seconds = shading->seconds};
    SDL_memcpy(uniforms.params, shading->params, sizeof uniforms.params);
    SDL_PushGPUFragmentUniformData(into->commands, 0, &uniforms, sizeof uniforms);
}

static tw_program cheapest_program(const tw_batch *batch) {
    if (batch->has_shapes)
        return TW_PROGRAM_SHAPE;
    if (batch->state.filter == TW_FILTER_LINEAR)
        return TW_PROGRAM_IMAGE_LINEAR;
    return batch->has_rotation || batch->view.x_axis_px.y != 0 ? TW_PROGRAM_IMAGE_NEAREST
                                                               : TW_PROGRAM_SPRITE;
}

static bool draw_batch(const pass *into, const tw_batch *batch, const tw_shading *shading) {
    tw_renderer *renderer = into->renderer;
    tw_pipeline_key key = {.program =
                               shading->shader ? TW_PROGRAM_MATERIAL : cheapest_program(batch),
                           .material = shading->shader,
                           .format = into->target->format,
                           .blend = batch->state.blend};
    SDL_GPUGraphicsPipeline *pipeline = tw_gpu_pipeline(renderer, key);
    if (!pipeline)
        return false;
    SDL_BindGPUGraphicsPipeline(into->handle, pipeline);

    const tw_surface *image = surface_of(renderer, batch->state.source);
    SDL_GPUTextureSamplerBinding first = {image->texture, renderer->nearest};
    SDL_BindGPUFragmentSamplers(into->handle, 0, &first, 1);
    if (shading->shader)
        bind_material(into, shading);

    // Half floats hold every 1,024th up to 2.
    float levels =
        into->target->format == TW_HDR_FORMAT || into->target->format == TW_PRECISE_FORMAT ? 1024
                                                                                           : 255;
    view_uniforms view = {
        .viewport_px = as_floats(into->area),
        .origin = batch->view.origin,
        .origin_px =
            tw_vec2_add(batch->view.origin_px, tw_xy((float)into->area.x, (float)into->area.y)),
        .x_axis_px = batch->view.x_axis_px,
        .texels = {(float)image->width, (float)image->height},
        .texel = {1 / (float)image->width, 1 / (float)image->height},
        .levels = {levels, 1 / levels},
        .is_linear = batch->state.filter == TW_FILTER_LINEAR,
    };
    SDL_PushGPUVertexUniformData(into->commands, 0, &view, sizeof view);
    set_clip(into, batch->view.clip);
    SDL_GPUBufferBinding quads = {renderer->quads, batch->first_quad * (Uint32)sizeof(tw_quad)};
    SDL_BindGPUVertexBuffers(into->handle, 0, &quads, 1);
    SDL_DrawGPUPrimitives(into->handle, 4, batch->quad_count, 0, 0);
    return true;
}

static bool draw_batches(const pass *into, tw_batch_range range) {
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        const tw_gpu_batch *item = &into->renderer->frame.batches.items[i];
        if (!draw_batch(into, &item->batch, &item->shading))
            return false;
    }
    return true;
}

static bool draw_into(tw_renderer *renderer, SDL_GPUCommandBuffer *commands,
                      const tw_surface *target, const SDL_FColor *clear, tw_batch_range range) {
    pass into = begin_pass(renderer, commands, target, all_of(target), clear);
    bool drawn = draw_batches(&into, range);
    SDL_EndGPURenderPass(into.handle);
    return drawn;
}

// Returns the surface that holds the scene, after its material.
static const tw_surface *draw_scene(tw_renderer *renderer, SDL_GPUCommandBuffer *commands,
                                    const tw_world_pass *stage) {
    tw_pixel_rect area = renderer->frame.list.area;
    SDL_FColor clear = premultiplied(stage->look.clear);
    tw_surface *scene = &renderer->scene;
    if (!tw_surface_fit_scene(renderer, scene, area.width, area.height) ||
        !draw_into(renderer, commands, scene, &clear, stage->scene))
        return NULL;
    if (stage->post.count == 0)
        return scene;
    scene = &renderer->shaded_scene;
    if (!tw_surface_fit_scene(renderer, scene, area.width, area.height) ||
        !draw_into(renderer, commands, scene, &(SDL_FColor){0}, stage->post))
        return NULL;
    return scene;
}

static tw_program finishing_program(const tw_look *look) {
    switch (look->tone_map) {
    case TW_TONE_SOFT: return TW_PROGRAM_TONE_SOFT;
    case TW_TONE_REINHARD: return TW_PROGRAM_TONE_REINHARD;
    case TW_TONE_FILMIC: return TW_PROGRAM_TONE_FILMIC;
    default: return look->bloom > 0 ? TW_PROGRAM_TONE_CLIP : TW_PROGRAM_COPY;
    }
}

static bool finish_scene(const pass *into, const tw_surface *scene, const tw_look *look,
                         bool is_first) {
    tw_renderer *renderer = into->renderer;
    bool blooms = look->bloom > 0;
    tw_pipeline_key key = {
        .program = finishing_program(look), .format = into->target->format, .replaces = is_first};
    SDL_GPUGraphicsPipeline *pipeline = tw_gpu_pipeline(renderer, key);
    if (!pipeline)
        return false;
    SDL_BindGPUGraphicsPipeline(into->handle, pipeline);
    SDL_GPUTextureSamplerBinding inputs[] = {
        {scene->texture, renderer->clamped},
        {blooms ? renderer->bloom[0].texture : scene->texture, renderer->clamped},
    };
    SDL_BindGPUFragmentSamplers(into->handle, 0, inputs, key.program == TW_PROGRAM_COPY ? 1 : 2);
    finish_uniforms uniforms = {
        .corner_px = {(float)into->area.x, (float)into->area.y},
        .least_alpha = look->clear.a >= 1 ? 1 : 0,
        .bloom_strength = blooms ? look->bloom : 0,
    };
    SDL_PushGPUFragmentUniformData(into->commands, 0, &uniforms, sizeof uniforms);
    set_clip(into, all_of(scene));
    SDL_DrawGPUPrimitives(into->handle, 3, 1, 0, 0);
    return true;
}

static bool draw_stage(tw_renderer *renderer, SDL_GPUCommandBuffer *commands,
                       const tw_world_pass *stage, const tw_surface *output, bool is_first) {
    const tw_look *look = &stage->look;
    const tw_surface *scene = draw_scene(renderer, commands, stage);
    if (!scene ||
        (look->bloom > 0 && !tw_gpu_draw_bloom(renderer, commands, scene, look->bloom_threshold)))
        return false;
    SDL_FColor bars = {.a = premultiplied(look->clear).a};
    tw_pixel_rect area = stage->side == TW_SIDE_NONE ? renderer->frame.list.area : all_of(output);
    pass into = begin_pass(renderer, commands, output, area, is_first ? &bars : NULL);
    bool drawn = finish_scene(&into, scene, look, is_first) && draw_batches(&into, stage->ui);
    SDL_EndGPURenderPass(into.handle);
    return drawn;
}

static bool draw_transition(tw_renderer *renderer, SDL_GPUCommandBuffer *commands,
                            const tw_surface *output) {
    const tw_gpu_frame *frame = &renderer->frame;
    tw_pixel_rect area = frame->list.area;
    for (uint32_t i = 0; i < frame->worlds.count; i++) {
        const tw_world_pass *stage = &frame->worlds.items[i];
        tw_surface *side = stage->side == TW_SIDE_OLD ? &renderer->old_side : &renderer->new_side;
        bool is_first = i == 0 || stage->side != stage[-1].side;
        if (!tw_surface_fit(renderer, side, area.width, area.height, output->format) ||
            !draw_stage(renderer, commands, stage, side, is_first))
            return false;
    }
    pass into = begin_pass(renderer, commands, output, area, &(SDL_FColor){.a = 1});
    bool drawn = draw_batches(&into, frame->list.transition);
    SDL_EndGPURenderPass(into.handle);
    return drawn;
}

bool tw_gpu_draw_frame(tw_renderer *renderer, SDL_GPUCommandBuffer *commands,
                       const tw_surface *output) {
    const tw_gpu_frame *frame = &renderer->frame;
    tw_gpu_send_uploads(renderer, commands);
    tw_gpu_send_quads(renderer, commands);
    for (uint32_t i = 0; i < frame->prepasses.count; i++) {
        const tw_prepass *prepass = &frame->prepasses.items[i];
        SDL_FColor clear = premultiplied(prepass->clear);
        if (!draw_into(renderer, commands, &renderer->textures.items[prepass->texture],
                       prepass->clears ? &clear : NULL, prepass->batches))
            return false;
    }
    if (frame->list.transition.count > 0)
        return draw_transition(renderer, commands, output);
    tw_surface_free(renderer, &renderer->old_side);
    tw_surface_free(renderer, &renderer->new_side);
    if (frame->worlds.count == 0)
        return draw_into(renderer, commands, output, &(SDL_FColor){.a = 1}, (tw_batch_range){0});
    for (uint32_t i = 0; i < frame->worlds.count; i++)
        if (!draw_stage(renderer, commands, &frame->worlds.items[i], output, i == 0))
            return false;
    return true;
}

bool tw_gpu_draw_over(tw_renderer *renderer, SDL_GPUCommandBuffer *commands,
                      const tw_surface *output) {
    const tw_gpu_frame *frame = &renderer->frame;
    tw_gpu_send_uploads(renderer, commands);
    tw_gpu_send_quads(renderer, commands);
    for (uint32_t i = 0; i < frame->worlds.count; i++)
        if (!draw_into(renderer, commands, output, NULL, frame->worlds.items[i].ui))
            return false;
    return true;
}
