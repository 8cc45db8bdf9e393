// Draws with a program, which is a vertex and a fragment shader, and caches a pipeline for each
// program, target format and blend.
#include "host/render/internal.h"

// As instance.glsl reads them.
static const tw_gpu_attribute quad_attributes[] = {
    {TW_GPU_FLOAT4, offsetof(tw_quad, a)},      {TW_GPU_FLOAT2, offsetof(tw_quad, c)},
    {TW_GPU_FLOAT4, offsetof(tw_quad, detail)}, {TW_GPU_FLOAT4, offsetof(tw_quad, color)},
    {TW_GPU_USHORT2, offsetof(tw_quad, kind)},
};

void tw_gpu_begin_pass(tw_renderer *renderer, tw_gpu_pass pass) {
    renderer->pass = pass;
    renderer->backend->begin_pass(renderer->backend, &pass);
}

// Every draw with one fragment shader binds the same kinds of input, so the first describes them.
static tw_gpu_pipeline find_pipeline(tw_renderer *renderer, const tw_shader_desc *vertex,
                                     const tw_shader_desc *fragment, tw_gpu_blend blend,
                                     const tw_gpu_draw *draw) {
    tw_gpu_format format = renderer->pass.target.format;
    for (uint32_t i = 0; i < renderer->pipelines.count; i++) {
        const tw_gpu_pipeline_desc *known = &renderer->pipelines.items[i].desc;
        if (known->fragment == fragment && known->format == format && known->blend == blend)
            return renderer->pipelines.items[i].pipeline;
    }
    tw_gpu_pipeline_desc desc = {
        .vertex = vertex,
        .fragment = fragment,
        .attributes = quad_attributes,
        .attribute_count = draw->instances.object ? TW_COUNT(quad_attributes) : 0,
        .stride = sizeof(tw_quad),
        .texture_count = draw->textures[1].texture.object ? 2 : 1,
        .has_vertex_uniforms = draw->vertex_uniforms.size > 0,
        .has_fragment_uniforms = draw->fragment_uniforms.size > 0,
        .format = format,
        .blend = blend,
    };
    tw_gpu_pipeline pipeline = renderer->backend->make_pipeline(renderer->backend, &desc);
    if (pipeline.is_refused)
        tw_log(TW_LOG_ERROR, "render", "cannot draw with the shader \"%s\": %s", fragment->name,
               renderer->backend->error.text);
    if (pipeline.object || pipeline.is_refused)
        *TW_PUSH(renderer->pipelines) = (tw_cached_pipeline){desc, pipeline};
    return pipeline;
}

bool tw_gpu_draw_with(tw_renderer *renderer, const tw_shader_desc *vertex,
                      const tw_shader_desc *fragment, tw_gpu_blend blend, tw_gpu_draw *draw) {
    draw->pipeline = find_pipeline(renderer, vertex, fragment, blend, draw);
    if (draw->pipeline.object)
        renderer->backend->draw(renderer->backend, draw);
    return draw->pipeline.object != NULL;
}

bool tw_gpu_filter(tw_renderer *renderer, const tw_shader_desc *fragment, tw_gpu_blend blend,
                   tw_gpu_texture first, tw_gpu_texture second, tw_gpu_uniforms uniforms) {
    tw_gpu_draw draw = {
        .textures = {{first, TW_GPU_LINEAR_CLAMPED}, {second, TW_GPU_LINEAR_CLAMPED}},
        .fragment_uniforms = uniforms,
        .scissor = renderer->pass.viewport,
        .vertex_count = 3,
        .instance_count = 1,
    };
    return tw_gpu_draw_with(renderer, &tw_cover_vert, fragment, blend, &draw);
}
