// What the rest of the engine asks of cameras, beyond tickwork/draw/camera.h.
#pragma once

#include "sim/draw/batcher.h"

/// Whether one camera is drawn over another: by order, and then the younger.
bool tw_is_camera_above(const tw_world *world, tw_entity camera, tw_entity other);

// The rest are only for drawing.

/// The camera as it is being drawn. A handle that is none means the lowest.
tw_viewer tw_viewer_of(const tw_world *world, tw_entity camera);

/// Gives `batcher` the world's cameras from the lowest up, or the screen if it has none.
void tw_add_cameras(tw_batcher *batcher, const tw_world *world);

/// The batcher of the world that is being drawn, whose viewers are those cameras.
tw_batcher *tw_world_batcher(void);
