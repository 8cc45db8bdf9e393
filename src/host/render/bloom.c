// Bloom blurs by halving the bright light again and again, and adding the levels up on the way
// back. The first level has a fixed size, so a glow looks the same in a picture of any size, and
// costs little in a large one.
#include "base/math/integers.h"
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

static bool fit_levels(tw_renderer *renderer, tw_gpu_texture scene) {
    tw_vec2 size = {(float)scene.width, (float)scene.height};
    float scale = tw_min(first_level_short_side / tw_min(size.x, size.y),
                         first_level_longest_side / tw_max(size.x, size.y));
    int width = tw_greater((int)tw_round(size.x * scale), 1);
    int height = tw_greater((int)tw_round(size.y * scale), 1);
    for (int i = 0; i < TW_BLOOM_LEVELS; i++) {
        if (!tw_gpu_fit_target(renderer, &renderer->bloom[i], width, height, TW_GPU_RGBA16F))
            return false;
        width = (width + 1) / 2;
        height = (height + 1) / 2;
    }
    return true;
}

// A pass that draws `from` over all of `to`. The levels hold an alpha of 0, so blending adds.
static bool filter(tw_renderer *renderer, const tw_shader_desc *shader, tw_gpu_uniforms uniforms,
                   tw_gpu_texture from, tw_gpu_texture to, bool adds) {
    tw_gpu_begin_pass(renderer, (tw_gpu_pass){to, tw_gpu_all_of(to),
                                              .load = adds ? TW_GPU_LOAD : TW_GPU_DISCARD});
    return tw_gpu_filter(renderer, shader, adds ? TW_GPU_OVER : TW_GPU_REPLACE, from,
                         (tw_gpu_texture){0}, uniforms);
}

static bool keep_bright(tw_renderer *renderer, tw_gpu_texture scene, float threshold) {
    // A bilinear tap reads two pixels each way, and no pixel may be missed or sparks would flicker.
    tw_gpu_texture level = renderer->bloom[0];
    float taps = tw_ceil((float)scene.height / (float)level.height / 2);
    bright_uniforms uniforms = {
        .tap_step = {1 / ((float)level.width * taps), 1 / ((float)level.height * taps)},
        .taps = taps,
        .threshold = threshold,
    };
    return filter(renderer, &tw_bright_frag, (tw_gpu_uniforms){&uniforms, sizeof uniforms}, scene,
                  level, false);
}

static bool blur(tw_renderer *renderer, int from, int to) {
    tw_gpu_texture source = renderer->bloom[from];
    bool goes_up = to < from;
    float reach = goes_up ? 0.6f : 0.9f;
    // The first level is not blurred yet, so the mean of the others takes its place.
    blur_uniforms uniforms = {
        .reach = {reach / (float)source.width, reach / (float)source.height},
        .weight = to == 0 ? 1.0f / (TW_BLOOM_LEVELS - 1) : 1,
    };
    return filter(renderer, &tw_blur_frag, (tw_gpu_uniforms){&uniforms, sizeof uniforms}, source,
                  renderer->bloom[to], goes_up && to != 0);
}

bool tw_gpu_draw_bloom(tw_renderer *renderer, tw_gpu_texture scene, float threshold) {
    bool drawn = fit_levels(renderer, scene) && keep_bright(renderer, scene, threshold);
    for (int level = 1; drawn && level < TW_BLOOM_LEVELS; level++)
        drawn = blur(renderer, level - 1, level);
    for (int level = TW_BLOOM_LEVELS - 1; drawn && level > 0; level--)
        drawn = blur(renderer, level, level - 1);
    return drawn;
}
