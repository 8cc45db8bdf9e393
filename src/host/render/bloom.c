// Bloom blurs by halving the bright light again and again, and adding the levels up on the way
// back. The first level has a fixed size, so a glow looks the same in a picture of any size, and
// costs little in a large one.
#include "host/render/internal.h"

static const float first_level_short_side = 180;
static const float first_level_longest_side = 720;

// These match the uniform blocks of bright.frag and blur.frag.
typedef struct bright_uniforms {
    tw_vec2 tap_step;
    float taps, threshold;
} bright_uniforms;

typedef struct blur_uniforms {
    tw_vec2 reach;
    float weight, padding;
} blur_uniforms;

static bool fit_levels(tw_renderer *renderer, const tw_surface *scene) {
    tw_vec2 size = {(float)scene->width, (float)scene->height};
    float scale = tw_min(first_level_short_side / tw_min(size.x, size.y),
                         first_level_longest_side / tw_max(size.x, size.y));
    int width = SDL_max((int)tw_round(size.x * scale), 1);
    int height = SDL_max((int)tw_round(size.y * scale), 1);
    for (int i = 0; i < TW_BLOOM_LEVELS; i++) {
        if (!tw_surface_fit(renderer, &renderer->bloom[i], width, height, TW_HDR_FORMAT))
            return false;
        width = (width + 1) / 2;
        height = (height + 1) / 2;
    }
    return true;
}

// The levels hold an alpha of 0, so normal blending adds.
static bool filter(tw_renderer *renderer, SDL_GPUCommandBuffer *commands, tw_program program,
                   const tw_surface *from, const tw_surface *to, bool adds) {
    SDL_GPUGraphicsPipeline *pipeline = tw_gpu_pipeline(
        renderer, (tw_pipeline_key){.program = program, .format = to->format, .replaces = !adds});
    if (!pipeline)
        return false;
    SDL_GPUColorTargetInfo target = {
        .texture = to->texture,
        .load_op = adds ? SDL_GPU_LOADOP_LOAD : SDL_GPU_LOADOP_DONT_CARE,
        .store_op = SDL_GPU_STOREOP_STORE,
    };
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(commands, &target, 1, NULL);
    SDL_BindGPUGraphicsPipeline(pass, pipeline);
    SDL_BindGPUFragmentSamplers(
        pass, 0, &(SDL_GPUTextureSamplerBinding){from->texture, renderer->clamped}, 1);
    SDL_DrawGPUPrimitives(pass, 3, 1, 0, 0);
    SDL_EndGPURenderPass(pass);
    return true;
}

static bool keep_bright(tw_renderer *renderer, SDL_GPUCommandBuffer *commands,
                        const tw_surface *scene, float threshold) {
    // A bilinear tap reads two pixels each way, and no pixel may be missed or sparks would flicker.
    const tw_surface *level = &renderer->bloom[0];
    float taps = tw_ceil((float)scene->height / (float)level->height / 2);
    bright_uniforms uniforms = {
        .tap_step = {1 / ((float)level->width * taps), 1 / ((float)level->height * taps)},
        .taps = taps,
        .threshold = threshold,
    };
    SDL_PushGPUFragmentUniformData(commands, 0, &uniforms, sizeof uniforms);
    return filter(renderer, commands, TW_PROGRAM_BRIGHT, scene, level, false);
}

static bool blur(tw_renderer *renderer, SDL_GPUCommandBuffer *commands, int from, int to) {
    const tw_surface *source = &renderer->bloom[from];
    bool goes_up = to < from;
    float reach = goes_up ? 0.6f : 0.9f;
    // The first level is not blurred yet, so the mean of the others takes its place.
    blur_uniforms uniforms = {
        .reach = {reach / (float)source->width, reach / (float)source->height},
        .weight = to == 0 ? 1.0f / (TW_BLOOM_LEVELS - 1) : 1,
    };
    SDL_PushGPUFragmentUniformData(commands, 0, &uniforms, sizeof uniforms);
    return filter(renderer, commands, TW_PROGRAM_BLUR, source, &renderer->bloom[to],
                  goes_up && to != 0);
}

bool tw_gpu_draw_bloom(tw_renderer *renderer, SDL_GPUCommandBuffer *commands,
                       const tw_surface *scene, float threshold) {
    bool drawn = fit_levels(renderer, scene) && keep_bright(renderer, commands, scene, threshold);
    for (int level = 1; drawn && level < TW_BLOOM_LEVELS; level++)
        drawn = blur(renderer, commands, level - 1, level);
    for (int level = TW_BLOOM_LEVELS - 1; drawn && level > 0; level--)
        drawn = blur(renderer, commands, level, level - 1);
    return drawn;
}
