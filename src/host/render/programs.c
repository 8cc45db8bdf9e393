// The engine's shader programs, and a cache of the pipelines that are made from them.
#include "host/render/internal.h"

// Built from the files in shaders/.
extern const tw_shader_desc tw_sprite_vert, tw_sprite_frag, tw_shape_vert, tw_shape_frag,
    tw_image_nearest_frag, tw_image_linear_frag, tw_cover_vert, tw_bright_frag, tw_blur_frag,
    tw_copy_frag, tw_tone_clip_frag, tw_tone_soft_frag, tw_tone_reinhard_frag, tw_tone_filmic_frag;

static const struct {
    const tw_shader_desc *vertex, *fragment;
} programs[] = {
    [TW_PROGRAM_SPRITE] = {&tw_sprite_vert, &tw_sprite_frag},
    [TW_PROGRAM_IMAGE_NEAREST] = {&tw_shape_vert, &tw_image_nearest_frag},
    [TW_PROGRAM_IMAGE_LINEAR] = {&tw_shape_vert, &tw_image_linear_frag},
    [TW_PROGRAM_SHAPE] = {&tw_shape_vert, &tw_shape_frag},
    [TW_PROGRAM_MATERIAL] = {&tw_shape_vert, NULL},
    [TW_PROGRAM_BRIGHT] = {&tw_cover_vert, &tw_bright_frag},
    [TW_PROGRAM_BLUR] = {&tw_cover_vert, &tw_blur_frag},
    [TW_PROGRAM_COPY] = {&tw_cover_vert, &tw_copy_frag},
    [TW_PROGRAM_TONE_CLIP] = {&tw_cover_vert, &tw_tone_clip_frag},
    [TW_PROGRAM_TONE_SOFT] = {&tw_cover_vert, &tw_tone_soft_frag},
    [TW_PROGRAM_TONE_REINHARD] = {&tw_cover_vert, &tw_tone_reinhard_frag},
    [TW_PROGRAM_TONE_FILMIC] = {&tw_cover_vert, &tw_tone_filmic_frag},
};

// As instance.glsl reads it.
static const tw_gpu_layout quad_layout = {
    .stride = sizeof(tw_quad),
    .attribute_count = 5,
    .attributes = {{TW_GPU_FLOAT4, offsetof(tw_quad, a)},
                   {TW_GPU_FLOAT2, offsetof(tw_quad, c)},
                   {TW_GPU_FLOAT4, offsetof(tw_quad, detail)},
                   {TW_GPU_FLOAT4, offsetof(tw_quad, color)},
                   {TW_GPU_USHORT2, offsetof(tw_quad, kind)}},
};

// Every draw with one program binds the same kinds of input, so the first describes them.
static tw_gpu_pipeline make_pipeline(tw_backend *backend, tw_pipeline_key key,
                                     const tw_gpu_draw *draw) {
    tw_gpu_pipeline_desc desc = {
        .vertex = programs[key.program].vertex,
        .fragment = key.material ? key.material : programs[key.program].fragment,
        .layout = draw->instances.object ? &quad_layout : NULL,
        .texture_count = draw->textures[1].texture.object ? 2 : 1,
        .has_vertex_uniforms = draw->vertex_uniforms.size > 0,
        .has_fragment_uniforms = draw->fragment_uniforms.size > 0,
        .format = key.format,
        .blend = key.blend,
    };
    return backend->make_pipeline(backend, &desc);
}

static tw_gpu_pipeline find_pipeline(tw_renderer *renderer, tw_pipeline_key key,
                                     const tw_gpu_draw *draw) {
    for (uint32_t i = 0; i < renderer->pipelines.count; i++) {
        const tw_cached_pipeline *cached = &renderer->pipelines.items[i];
        if (cached->key.program == key.program && cached->key.material == key.material &&
            cached->key.format == key.format && cached->key.blend == key.blend)
            return cached->pipeline;
    }
    tw_gpu_pipeline pipeline = make_pipeline(renderer->backend, key, draw);
    if (pipeline.object)
        *TW_PUSH(renderer->pipelines) = (tw_cached_pipeline){key, pipeline};
    return pipeline;
}

bool tw_gpu_draw_with(tw_renderer *renderer, tw_pipeline_key key, tw_gpu_draw *draw) {
    draw->pipeline = find_pipeline(renderer, key, draw);
    if (draw->pipeline.object)
        renderer->backend->draw(renderer->backend, draw);
    return draw->pipeline.object != NULL;
}
