/// How a world is finished (background, bloom, tone map), and a game's own shaders.
///
///     tw_spawn(world, TW(tw_look, .clear = tw_hex(0x101020), .bloom = 1));
#pragma once

#include <tickwork/ecs.h>

TW_BEGIN_C

/// A fragment shader of the game's own, and what it is given. As a component, it shades the
/// entity's sprite. See docs/drawing.md.
typedef struct tw_material {
    tw_shader_id shader; ///< With none, drawing is as usual.
    tw_image_id image;   ///< A second image, for `tw_sample_second`. Default: white.
    float params[8];     ///< The shader's `tw_param(0)` to `tw_param(7)`.
} tw_material;
TW_DECLARE_(tw_material);

/// The id of the shader that CMake's `tickwork_add_shaders` built from `NAME.frag`. An unknown name
/// is logged once when it is drawn, which is then done as if there were no shader.
tw_shader_id tw_shader(const char *name);

/// How light that is brighter than white is brought to the screen.
typedef enum tw_tone_map {
    TW_TONE_CLIP,     ///< Cuts each channel at 1, and leaves all other colours as they are.
    TW_TONE_SOFT,     ///< Leaves all but the brightest colours, and burns those toward white.
    TW_TONE_REINHARD, ///< x / (1 + x): dim, but never clips.
    TW_TONE_FILMIC,   ///< An S-curve with more contrast.
} tw_tone_map;

/// Give it to any one entity of a world. A world with none has the defaults.
typedef struct tw_look {
    /// The background. The default has an alpha of -1, which is opaque black in a scene, and in a
    /// subscene nothing, so that the worlds beneath show.
    tw_color clear;
    float bloom;           ///< How much of the light above the threshold spreads. Default: 0, off.
    float bloom_threshold; ///< The channel value above which a colour blooms. Default: 1.
    tw_tone_map tone_map;  ///< Default: clip.
    tw_material material;  ///< Shades the whole scene, before bloom and the tone map.
} tw_look;
#define tw_look_DEFAULTS (.clear = {0, 0, 0, -1}, .bloom_threshold = 1)
TW_DECLARE_(tw_look);

/// A compiled shader. `tickwork_add_shaders` writes these, and registers them before `main`. A form
/// that the program's system cannot use is NULL.
typedef struct tw_shader_desc {
    const char *name;
    const uint8_t *spirv, *msl;
    size_t spirv_size, msl_size;
    const char *recipe_; ///< How a development build compiles it again.
    tw_shader_id id_;
    const struct tw_shader_desc *next_;
    const char *glsl; ///< For GL and WebGL2, with no `#version`.
} tw_shader_desc;

/// Makes a shader known by its name. Call it before making a game or starting a thread, and keep
/// `shader` for good.
void tw_shader_register(tw_shader_desc *shader);

TW_END_C
