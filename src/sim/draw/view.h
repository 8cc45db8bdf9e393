// How a camera's world lies on a picture's pixels.
//
// A view is snapped: moved by up to half a pixel, so that the world's origin falls on a pixel's
// corner. As a camera scrolls, the picture then moves by whole pixels, and all that is still keeps
// its pixels exactly. What travels with the camera is unsnapped, or moved back, to keep its own.
#pragma once

#include "sim/draw/list.h"
#include "sim/physics/geometry/geometry.h"

/// A camera at one moment, on a screen of one size.
typedef struct tw_camera_pose {
    tw_vec2 center;
    tw_vec2 facing; ///< The direction in the world of the screen's x axis.
    float zoom;
    tw_rect viewport;    ///< In logical pixels.
    tw_vec2 motion;      ///< Of the centre, in the last step.
    float zoom_and_turn; ///< How much that step zoomed and turned it, as a share and in radians.
} tw_camera_pose;

/// A camera, or the screen, as one picture sees through it: its transform, and what it culls by.
typedef struct tw_viewer {
    tw_view view;
    tw_vec2 center;  ///< Where the camera truly is.
    tw_vec2 snap_px; ///< How far snapping moves the picture.
    tw_vec2 motion;  ///< Of the camera, in the last step.
    /// For each axis of the picture: what turns a motion into a share of the camera's, by a dot
    /// product; and the offset in the world that undoes the snap.
    tw_vec2 motion_shares[2], unsnap[2];
    bool is_snapped;
    tw_bounds bounds; ///< Around all of the world that it sees.
    int min_layer, max_layer;
    tw_color background;
} tw_viewer;

static inline bool tw_viewer_shows(const tw_viewer *viewer, int layer) {
    return layer >= viewer->min_layer && layer <= viewer->max_layer;
}

/// The pose in which world space is screen space.
tw_camera_pose tw_screen_pose(tw_vec2 screen_size);

/// The smallest upright box of the world that holds all that it sees.
tw_bounds tw_camera_pose_bounds(const tw_camera_pose *pose);

/// A viewer that sees all layers, in its part of `fit`'s area.
tw_viewer tw_viewer_make(const tw_camera_pose *pose, tw_screen_fit fit);

/// The camera as it is being drawn; so only while drawing. A handle that is none means the lowest.
tw_viewer tw_viewer_of(const tw_world *world, tw_entity camera);

/// Whether one camera is drawn over another: by order, and then the younger.
bool tw_is_camera_above(const tw_world *world, tw_entity camera, tw_entity other);

/// The point of the world that is drawn in the middle of the viewport.
tw_vec2 tw_viewer_drawn_center(const tw_viewer *viewer);

/// What to add to the place of a backdrop that moves `factor` times as far across the screen as the
/// world does, and is in its own place while the camera is at `home`. It moves by whole pixels too.
tw_vec2 tw_viewer_parallax(const tw_viewer *viewer, tw_vec2 home, tw_vec2 factor);

/// What to add to the place of something that moved by `motion` in the last step: nothing along an
/// axis on which it stood still, and all of the snap where it kept up with the camera.
static inline tw_vec2 tw_viewer_unsnap(const tw_viewer *viewer, tw_vec2 motion) {
    float across = tw_clamp(tw_dot(motion, viewer->motion_shares[0]), 0, 1);
    float down = tw_clamp(tw_dot(motion, viewer->motion_shares[1]), 0, 1);
    return tw_vec2_add_scaled(tw_vec2_scale(viewer->unsnap[0], across), viewer->unsnap[1], down);
}

/// The nearest whole pixel from `low` to `high`. A NaN gives `low`.
static inline int tw_pixel_within(float position_px, int low, int high) {
    return position_px > (float)low ? (int)tw_round(tw_min(position_px, (float)high)) : low;
}

/// In doubles, so that a view which moves by whole pixels leaves the fractions as they are.
typedef struct tw_pixel_point {
    double x, y;
} tw_pixel_point;
tw_pixel_point tw_view_point(const tw_view *view, tw_vec2 point);
