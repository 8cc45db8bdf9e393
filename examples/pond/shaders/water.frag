// The bed of the pond, seen through water: it sways, and nets of sunlight drift over it.

// Each speed is a whole number of turns an hour, so nothing jumps when tw_seconds starts again.
float swell(float place, float turns_an_hour) {
    return tw_sin(place + tw_seconds * turns_an_hour * 6.2831853 / 3600);
}

vec4 shade(vec2 uv) {
    vec2 texel = floor(uv / tw_texel());
    vec2 sway = vec2(swell(texel.y * 0.11, 700), swell(texel.x * 0.09, 560));
    vec4 bed = tw_sample(uv + sway * tw_texel());

    vec2 p = texel * 0.085 + sway * 0.45;
    float waves = swell(p.x + p.y * 0.6, 300) + swell(p.y * 1.3 - p.x * 0.5, -260) +
                  swell(p.x * 0.37 - p.y * 0.9, 180);
    float light = step(abs(waves), 0.09) * 0.6 + step(abs(waves), 0.3) * 0.4;
    return bed + vec4(vec3(0.6, 1, 0.85) * light * tw_param(0), 0);
}
