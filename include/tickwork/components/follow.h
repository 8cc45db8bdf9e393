/// Moving a camera. Each of these needs a `tw_camera` and a `tw_transform`.
///
///     tw_spawn(world, TW(tw_camera), TW(tw_transform),
///              TW(tw_follow, .targets = {hero}, .bounds = {0, 0, 2000, 360}));
#pragma once

#include <tickwork/draw/camera.h>
#include <tickwork/input/controls.h>

TW_BEGIN_C

enum {
    TW_MAX_FOLLOWED = 8
};

/// Looks at the middle of the box around its targets. It starts there, and when they all jump (see
/// `tw_has_jumped`) it jumps too. With no target alive it stays where it is, inside its bounds,
/// and it glides to one that is given later.
typedef struct tw_follow {
    tw_entity targets[TW_MAX_FOLLOWED];
    tw_vec2 pan;       ///< Added to the point that it looks at.
    float smoothing;   ///< Seconds to make up 63% of the way; 0 is rigid. Default: 0.15.
    tw_vec2 dead_zone; ///< The size of a box in which that point moves without moving the camera.
    tw_rect bounds;    ///< The view stays inside, or is centred if it is larger. Default: none.

    float zoom; ///< The camera's zoom is eased toward this. Default: it is left alone.
    /// Zoom out as far as it takes to show every target, from `zoom` or 1 down to `min_zoom`.
    bool fits;
    float margin;   ///< Kept in view around the targets when fitting. Default: 32.
    float min_zoom; ///< Default: 0.25.
} tw_follow;
#define tw_follow_DEFAULTS (.smoothing = 0.15f, .margin = 32, .min_zoom = 0.25f)
TW_DECLARE_(tw_follow);

/// Lets the player pan by dragging, and zoom about the pointer with the wheel; or do both with two
/// fingers. On a camera with a `tw_follow`, it changes that one's `pan` and `zoom` too. Online, it
/// answers each player whose screen shows the camera.
typedef struct tw_pan_zoom {
    tw_control button;        ///< The mouse button that drags, or none. Default: the right one.
    float zoom_per_notch;     ///< Default: 1.2.
    float min_zoom, max_zoom; ///< Default: 0.25 and 4.
    tw_vec2 fingers_[2];
    bool is_pinching_;
    int pincher_;
} tw_pan_zoom;
#define tw_pan_zoom_DEFAULTS \
    (.button = TW_MOUSE_RIGHT, .zoom_per_notch = 1.2f, .min_zoom = 0.25f, .max_zoom = 4)
TW_DECLARE_(tw_pan_zoom);

TW_END_C
