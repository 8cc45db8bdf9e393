// Makes SDL's graphics pipelines, from SPIR-V or MSL as the device wants.
#include "host/render/sdl_gpu/internal.h"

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

static SDL_GPUColorTargetBlendState blend_state(tw_gpu_blend blend) {
    SDL_GPUColorTargetBlendState state = {
        .enable_blend = blend != TW_GPU_REPLACE,
        .color_blend_op = SDL_GPU_BLENDOP_ADD,
        .src_color_blendfactor = SDL_GPU_BLENDFACTOR_ONE,
        .dst_color_blendfactor = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
        .alpha_blend_op = SDL_GPU_BLENDOP_ADD,
        .src_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ONE,
        .dst_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
    };
    if (blend == TW_GPU_MULTIPLY) {
        state.src_color_blendfactor = SDL_GPU_BLENDFACTOR_DST_COLOR;
        state.src_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ZERO;
        state.dst_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ONE;
    } else if (blend == TW_GPU_SCREEN) {
        state.dst_color_blendfactor = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_COLOR;
    }
    return state;
}

tw_gpu_pipeline tw_sdl_make_pipeline(tw_backend *backend, const tw_gpu_pipeline_desc *desc) {
    static const SDL_GPUVertexElementFormat types[] = {
        [TW_GPU_FLOAT2] = SDL_GPU_VERTEXELEMENTFORMAT_FLOAT2,
        [TW_GPU_FLOAT4] = SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4,
        [TW_GPU_USHORT2] = SDL_GPU_VERTEXELEMENTFORMAT_USHORT2,
    };
    tw_sdl_gpu *gpu = (tw_sdl_gpu *)backend;
    SDL_GPUVertexBufferDescription buffer = {.pitch = desc->stride,
                                             .input_rate = SDL_GPU_VERTEXINPUTRATE_INSTANCE};
    SDL_GPUVertexAttribute attributes[TW_GPU_MAX_ATTRIBUTES] = {0};
    for (uint32_t i = 0; i < desc->attribute_count; i++)
        attributes[i] = (SDL_GPUVertexAttribute){i, 0, types[desc->attributes[i].type],
                                                 desc->attributes[i].offset};
    SDL_GPUColorTargetDescription target = {tw_sdl_format(desc->format), blend_state(desc->blend)};
    SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader = make_shader(gpu->device, desc->vertex, SDL_GPU_SHADERSTAGE_VERTEX, 0,
                                     desc->has_vertex_uniforms),
        .fragment_shader = make_shader(gpu->device, desc->fragment, SDL_GPU_SHADERSTAGE_FRAGMENT,
                                       desc->texture_count, desc->has_fragment_uniforms),
        .vertex_input_state = {&buffer, desc->attribute_count > 0, attributes,
                               desc->attribute_count},
        .primitive_type = SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP,
        .rasterizer_state.enable_depth_clip = true,
        .target_info = {.color_target_descriptions = &target, .num_color_targets = 1},
    };
    SDL_GPUGraphicsPipeline *pipeline = info.vertex_shader && info.fragment_shader
                                            ? SDL_CreateGPUGraphicsPipeline(gpu->device, &info)
                                            : NULL;
    if (tw_sdl_check(gpu, pipeline))
        *TW_PUSH(gpu->pipelines) = pipeline;
    SDL_ReleaseGPUShader(gpu->device, info.vertex_shader);
    SDL_ReleaseGPUShader(gpu->device, info.fragment_shader);
    return (tw_gpu_pipeline){.object = pipeline};
}
