// A quad with no material.
#include "tickwork/glsl/quad.glsl"

void main() {
    vec2 uv = tw_uv_();
    tw_finish_(tw_sample(uv) * tw_tint, uv);
}
