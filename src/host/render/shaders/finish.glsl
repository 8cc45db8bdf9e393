// What every pass from the scene to the picture has.

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
layout(set = 2, binding = 0) uniform sampler2D scene;
layout(set = 3, binding = 0) uniform Finish {
    vec2 corner_px;
    float least_alpha; // 1 over an opaque background, whatever rounding has done to it.
    float bloom_strength;
};

vec4 scene_here() {
    vec4 color = texelFetch(scene, ivec2(gl_FragCoord.xy - corner_px), 0);
    return vec4(color.rgb, clamp(color.a, least_alpha, 1));
}
