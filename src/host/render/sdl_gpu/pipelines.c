#include "host/render/internal.h"

// Built from the files in shaders/.
extern const tw_shader_desc tw_sprite_vert, tw_sprite_frag, tw_shape_vert, tw_shape_frag,
    tw_image_nearest_frag, tw_image_linear_frag, tw_cover_vert, tw_bright_frag, tw_blur_frag,
    tw_copy_frag, tw_tone_clip_frag, tw_tone_soft_frag, tw_tone_reinhard_frag, tw_tone_filmic_frag;

typedef struct program {
    const tw_shader_desc *vertex, *fragment;
    uint32_t samplers, fragment_uniforms;
    bool draws_quads;
} program;

static const program programs[] = {
    [TW_PROGRAM_SPRITE] = {&tw_sprite_vert, &tw_sprite_frag, 1, 0, true},
    [TW_PROGRAM_IMAGE_NEAREST] = {&tw_shape_vert, &tw_image_nearest_frag, 1, 0, true},
    [TW_PROGRAM_IMAGE_LINEAR] = {&tw_shape_vert, &tw_image_linear_frag, 1, 0, true},
    [TW_PROGRAM_SHAPE] = {&tw_shape_vert, &tw_shape_frag, 1, 0, true},
    [TW_PROGRAM_MATERIAL] = {&tw_shape_vert, NULL, 2, 1, true},
    [TW_PROGRAM_BRIGHT] = {&tw_cover_vert, &tw_bright_frag, 1, 1, false},
    [TW_PROGRAM_BLUR] = {&tw_cover_vert, &tw_blur_frag, 1, 1, false},
    [TW_PROGRAM_COPY] = {&tw_cover_vert, &tw_copy_frag, 1, 1, false},
    [TW_PROGRAM_TONE_CLIP] = {&tw_cover_vert, &tw_tone_clip_frag, 2, 1, false},
    [TW_PROGRAM_TONE_SOFT] = {&tw_cover_vert, &tw_tone_soft_frag, 2, 1, false},
    [TW_PROGRAM_TONE_REINHARD] = {&tw_cover_vert, &tw_tone_reinhard_frag, 2, 1, false},
    [TW_PROGRAM_TONE_FILMIC] = {&tw_cover_vert, &tw_tone_filmic_frag, 2, 1, false},
};

static const SDL_GPUVertexBufferDescription quad_buffer = {
    .pitch = sizeof(tw_quad), .input_rate = SDL_GPU_VERTEXINPUTRATE_INSTANCE};

static const SDL_GPUVertexAttribute quad_attributes[] = {
    {0, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(tw_quad, a)},
    {1, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT2, offsetof(tw_quad, c)},
    {2, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(tw_quad, detail)},
    {3, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(tw_quad, color)},
    {4, 0, SDL_GPU_VERTEXELEMENTFORMAT_USHORT2, offsetof(tw_quad, kind)},
};

static SDL_GPUShader *make_shader(SDL_GPUDevice *device, const tw_shader_desc *shader,
                                  SDL_GPUShaderStage stage, uint32_t samplers, uint32_t uniforms) {
    bool is_spirv = SDL_GetGPUShaderFormats(device) & SDL_GPU_SHADERFORMAT_SPIRV;
    SDL_GPUShaderCreateInfo info = {
        .code = is_spirv ? shader->spirv : shader->msl,
        .code_size = is_spirv ? shader->spirv_size : shader->msl_size,
        .entrypoint = is_spirv ? "main" : "main0",
        .format = is_spirv ? SDL_GPU_SHADERFORMAT_SPIRV : SDL_GPU_SHADERFORMAT_MSL,
        .stage = stage,
        .num_samplers = samplers,
        .num_uniform_buffers = uniforms,
    };
    return SDL_CreateGPUShader(device, &info);
}

// Colours are premultiplied.
static SDL_GPUColorTargetBlendState blend_state(tw_pipeline_key key) {
    SDL_GPUColorTargetBlendState state = {
        .enable_blend = !key.replaces,
        .color_blend_op = SDL_GPU_BLENDOP_ADD,
        .src_color_blendfactor = SDL_GPU_BLENDFACTOR_ONE,
        .dst_color_blendfactor = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
        .alpha_blend_op = SDL_GPU_BLENDOP_ADD,
        .src_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ONE,
        .dst_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
    };
    if (key.blend == TW_BLEND_MULTIPLY) {
        state.src_color_blendfactor = SDL_GPU_BLENDFACTOR_DST_COLOR;
        state.src_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ZERO;
        state.dst_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ONE;
    } else if (key.blend == TW_BLEND_SCREEN) {
        state.dst_color_blendfactor = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_COLOR;
    }
    return state;
}

static SDL_GPUGraphicsPipeline *make_pipeline(SDL_GPUDevice *device, tw_pipeline_key key) {
    const program *parts = &programs[key.program];
    SDL_GPUColorTargetDescription target = {.format = key.format, .blend_state = blend_state(key)};
    SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader =
            make_shader(device, parts->vertex, SDL_GPU_SHADERSTAGE_VERTEX, 0, parts->draws_quads),
        .fragment_shader =
            make_shader(device, parts->fragment ? parts->fragment : key.material,
                        SDL_GPU_SHADERSTAGE_FRAGMENT, parts->samplers, parts->fragment_uniforms),
        .primitive_type = SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP,
        .rasterizer_state.enable_depth_clip = true,
        .target_info = {.color_target_descriptions = &target, .num_color_targets = 1},
    };
    if (parts->draws_quads)
        info.vertex_input_state =
            (SDL_GPUVertexInputState){&quad_buffer, 1, quad_attributes, TW_COUNT(quad_attributes)};
    SDL_GPUGraphicsPipeline *pipeline = info.vertex_shader && info.fragment_shader
                                            ? SDL_CreateGPUGraphicsPipeline(device, &info)
                                            : NULL;
    SDL_ReleaseGPUShader(device, info.vertex_shader);
    SDL_ReleaseGPUShader(device, info.fragment_shader);
    return pipeline;
}

static bool same_key(tw_pipeline_key a, tw_pipeline_key b) {
    return a.program == b.program && a.material == b.material && a.format == b.format &&
           a.blend == b.blend && a.replaces == b.replaces;
}

SDL_GPUGraphicsPipeline *tw_gpu_pipeline(tw_renderer *renderer, tw_pipeline_key key) {
    for (uint32_t i = 0; i < renderer->pipelines.count; i++)
        if (same_key(renderer->pipelines.items[i].key, key))
            return renderer->pipelines.items[i].pipeline;
    SDL_GPUGraphicsPipeline *pipeline = make_pipeline(renderer->device, key);
    if (pipeline)
        *TW_PUSH(renderer->pipelines) = (tw_pipeline){key, pipeline};
    return pipeline;
}
