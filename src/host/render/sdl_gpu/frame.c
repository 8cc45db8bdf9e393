// A frame's commands, recorded in one of SDL's command buffers.
#include "host/render/sdl_gpu/internal.h"

#include <assert.h>

static const SDL_GPULoadOp load_ops[] = {[TW_GPU_LOAD] = SDL_GPU_LOADOP_LOAD,
                                         [TW_GPU_CLEAR] = SDL_GPU_LOADOP_CLEAR,
                                         [TW_GPU_DISCARD] = SDL_GPU_LOADOP_DONT_CARE};

bool tw_sdl_begin_frame(tw_backend *backend, tw_gpu_texture *window) {
    tw_sdl_gpu *gpu = (tw_sdl_gpu *)backend;
    assert(!gpu->commands);
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(gpu->device);
    if (!tw_sdl_check(gpu, commands))
        return false;
    if (window) {
        SDL_GPUTexture *texture = NULL;
        Uint32 width = 0, height = 0;
        if (!tw_sdl_check(gpu, SDL_WaitAndAcquireGPUSwapchainTexture(commands, gpu->window,
                                                                     &texture, &width, &height))) {
            SDL_CancelGPUCommandBuffer(commands);
            return false;
        }
        // An SDR swap chain has one of these two formats.
        SDL_GPUTextureFormat format = SDL_GetGPUSwapchainTextureFormat(gpu->device, gpu->window);
        *window =
            (tw_gpu_texture){texture, (int)width, (int)height,
                             format == tw_sdl_format(TW_GPU_RGBA8) ? TW_GPU_RGBA8 : TW_GPU_DISPLAY};
    }
    gpu->commands = commands;
    tw_sdl_flush_uploads(gpu);
    return true;
}

static void end_pass(tw_sdl_gpu *gpu) {
    assert(gpu->commands);
    if (gpu->pass)
        SDL_EndGPURenderPass(gpu->pass);
    gpu->pass = NULL;
}

void tw_sdl_upload_buffer(tw_backend *backend, tw_gpu_buffer buffer, const tw_gpu_range *ranges,
                          uint32_t count) {
    tw_sdl_gpu *gpu = (tw_sdl_gpu *)backend;
    tw_sdl_buffer *own = buffer.object;
    end_pass(gpu);
    tw_sdl_unmap_buffer(gpu, own);
    SDL_GPUCopyPass *copy = SDL_BeginGPUCopyPass(gpu->commands);
    for (uint32_t i = 0, offset = 0; i < count; offset += ranges[i++].size)
        SDL_UploadToGPUBuffer(copy,
                              &(SDL_GPUTransferBufferLocation){own->staging, ranges[i].offset},
                              &(SDL_GPUBufferRegion){own->vertices, offset, ranges[i].size},
                              i == 0); // The first cycles, to leave frames in flight their own.
    SDL_EndGPUCopyPass(copy);
}

void tw_sdl_begin_pass(tw_backend *backend, const tw_gpu_pass *pass) {
    tw_sdl_gpu *gpu = (tw_sdl_gpu *)backend;
    end_pass(gpu);
    SDL_GPUColorTargetInfo target = {
        .texture = pass->target.object,
        .clear_color = {pass->clear.r, pass->clear.g, pass->clear.b, pass->clear.a},
        .load_op = load_ops[pass->load],
        .store_op = SDL_GPU_STOREOP_STORE,
    };
    gpu->pass = SDL_BeginGPURenderPass(gpu->commands, &target, 1, NULL);
    tw_pixel_rect port = pass->viewport;
    SDL_SetGPUViewport(gpu->pass, &(SDL_GPUViewport){(float)port.x, (float)port.y,
                                                     (float)port.width, (float)port.height, 0, 1});
}

void tw_sdl_draw(tw_backend *backend, const tw_gpu_draw *draw) {
    const tw_sdl_gpu *gpu = (tw_sdl_gpu *)backend;
    assert(gpu->pass);
    SDL_BindGPUGraphicsPipeline(gpu->pass, draw->pipeline.object);
    for (uint32_t i = 0; i < TW_GPU_MAX_TEXTURES && draw->textures[i].texture.object; i++) {
        SDL_GPUTextureSamplerBinding binding = {
            draw->textures[i].texture.object,
            draw->textures[i].sampler == TW_GPU_LINEAR_CLAMPED ? gpu->linear : gpu->nearest};
        SDL_BindGPUFragmentSamplers(gpu->pass, i, &binding, 1);
    }
    tw_gpu_uniforms vertex = draw->vertex_uniforms, fragment = draw->fragment_uniforms;
    if (vertex.size > 0)
        SDL_PushGPUVertexUniformData(gpu->commands, 0, vertex.bytes, vertex.size);
    if (fragment.size > 0)
        SDL_PushGPUFragmentUniformData(gpu->commands, 0, fragment.bytes, fragment.size);
    tw_pixel_rect scissor = draw->scissor;
    SDL_SetGPUScissor(gpu->pass, &(SDL_Rect){scissor.x, scissor.y, scissor.width, scissor.height});
    const tw_sdl_buffer *instances = draw->instances.object;
    if (instances)
        SDL_BindGPUVertexBuffers(gpu->pass, 0,
                                 &(SDL_GPUBufferBinding){instances->vertices, draw->offset}, 1);
    SDL_DrawGPUPrimitives(gpu->pass, draw->vertex_count, draw->instance_count, 0, 0);
}

bool tw_sdl_wait(tw_sdl_gpu *gpu, SDL_GPUFence *fence) {
    bool finished = tw_sdl_check(gpu, fence && SDL_WaitForGPUFences(gpu->device, true, &fence, 1));
    SDL_ReleaseGPUFence(gpu->device, fence);
    return finished;
}

bool tw_sdl_end_frame(tw_backend *backend, bool waits_for_gpu) {
    tw_sdl_gpu *gpu = (tw_sdl_gpu *)backend;
    end_pass(gpu);
    SDL_GPUCommandBuffer *commands = gpu->commands;
    gpu->commands = NULL;
    return waits_for_gpu ? tw_sdl_wait(gpu, SDL_SubmitGPUCommandBufferAndAcquireFence(commands))
                         : tw_sdl_check(gpu, SDL_SubmitGPUCommandBuffer(commands));
}
