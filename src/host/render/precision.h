// How precisely a scene is blended. Each driver rounds a blend to half floats in its own way, which
// adds up under hundreds of sparks or faint layers. Whole floats take twice the bandwidth.
#pragma once

#include <tickwork/gpu.h>

/// Has scenes and pre-passes blended in whole floats, for pictures that drivers must agree on.
void tw_renderer_blend_precisely(tw_renderer *renderer, bool on);
