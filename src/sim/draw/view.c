// Snaps a camera's pose to a picture's grid of pixels. view.h says why.
#include "sim/draw/view.h"

#include <math.h>

// The subpixel precision of corners, as TW_FINE_ in tickwork/glsl/region.glsl.
static const double subpixels = 256;

static tw_vec2 from_pixels(tw_vec2 x_axis_px, tw_vec2 v_px) {
    float squared = tw_dot(x_axis_px, x_axis_px);
    return tw_xy(tw_dot(x_axis_px, v_px) / squared, tw_cross(x_axis_px, v_px) / squared);
}

tw_pixel_point tw_view_point(const tw_view *view, tw_vec2 point) {
    double x = (double)point.x - (double)view->origin.x;
    double y = (double)point.y - (double)view->origin.y;
    double along = (double)view->x_axis_px.x, across = (double)view->x_axis_px.y;
    return (tw_pixel_point){(double)view->origin_px.x + (x * along - y * across),
                            (double)view->origin_px.y + (x * across + y * along)};
}

static double round_finely(double position_px) {
    return floor(position_px * subpixels + 0.5) / subpixels;
}

// Halves go down, as a sprite's edge does.
static double round_to_pixel(double position_px) {
    return ceil(round_finely(position_px) - 0.5);
}

tw_camera_pose tw_screen_pose(tw_vec2 screen_size) {
    return (tw_camera_pose){.center = tw_vec2_scale(screen_size, 0.5f),
                            .facing = {1, 0},
                            .zoom = 1,
                            .viewport = {0, 0, screen_size.x, screen_size.y}};
}

tw_bounds tw_camera_pose_bounds(const tw_camera_pose *pose) {
    tw_vec2 half = {pose->viewport.width / 2 / pose->zoom, pose->viewport.height / 2 / pose->zoom};
    tw_vec2 along = {tw_abs(pose->facing.x), tw_abs(pose->facing.y)};
    tw_vec2 reach = {along.x * half.x + along.y * half.y, along.y * half.x + along.x * half.y};
    return (tw_bounds){tw_vec2_sub(pose->center, reach), tw_vec2_add(pose->center, reach)};
}

// Edges are rounded, not sizes, so that viewports which touch leave no gap.
static tw_pixel_rect pixels_of(tw_rect port, tw_screen_fit fit) {
    int left = tw_pixel_within(port.x * fit.scale, 0, (int)fit.area.width);
    int top = tw_pixel_within(port.y * fit.scale, 0, (int)fit.area.height);
    int right = tw_pixel_within((port.x + port.width) * fit.scale, 0, (int)fit.area.width);
    int bottom = tw_pixel_within((port.y + port.height) * fit.scale, 0, (int)fit.area.height);
    return (tw_pixel_rect){left, top, right - left, bottom - top};
}

// A point that is near enough to the centre for floats to hold the subpixels between the two,
// and that seldom changes: in most games it is (0, 0).
static tw_vec2 origin_near(tw_vec2 center, float scale) {
    int exponent;
    (void)frexpf(scale, &exponent);
    double spacing = ldexp(32768, -exponent);
    return tw_xy((float)(floor((double)center.x / spacing + 0.5) * spacing),
                 (float)(floor((double)center.y / spacing + 0.5) * spacing));
}

// While a camera zooms or turns, the grid sweeps past it, and snapping would make it tremble.
static bool grid_is_steady(const tw_camera_pose *pose, float scale) {
    const float most_sweep_px = 0.125f;
    return pose->zoom_and_turn == 0 ||
           pose->zoom_and_turn * tw_length(pose->center) * scale < most_sweep_px;
}

static tw_vec2 share_along(tw_vec2 axis, tw_vec2 cameras_motion) {
    // Rounding makes equal motions differ a little, so nearly all counts as all.
    const float nearly_all = 0.95f, least = 1e-9f;
    float whole = tw_dot(axis, cameras_motion) * nearly_all;
    return tw_abs(whole) > least ? tw_vec2_scale(axis, 1 / whole) : tw_xy(0, 0);
}

tw_viewer tw_viewer_make(const tw_camera_pose *pose, tw_screen_fit fit) {
    float scale = pose->zoom * fit.scale;
    tw_rect port = pose->viewport;
    tw_view exact = {
        .origin = pose->center,
        .origin_px = {(port.x + port.width / 2) * fit.scale,
                      (port.y + port.height / 2) * fit.scale},
        .x_axis_px = {pose->facing.x * scale, -pose->facing.y * scale},
        .clip = pixels_of(port, fit),
    };
    tw_viewer viewer = {
        .view = exact,
        .center = pose->center,
        .motion = pose->motion,
        .is_snapped = grid_is_steady(pose, scale),
        .min_layer = INT32_MIN,
        .max_layer = INT32_MAX,
    };
    tw_pixel_point zero = tw_view_point(&exact, tw_xy(0, 0)), snap = {0, 0};
    if (viewer.is_snapped)
        snap = (tw_pixel_point){round_to_pixel(zero.x) - zero.x, round_to_pixel(zero.y) - zero.y};
    viewer.snap_px = tw_xy((float)snap.x, (float)snap.y);
    viewer.motion_shares[0] = share_along(pose->facing, pose->motion);
    viewer.motion_shares[1] = share_along(tw_xy(-pose->facing.y, pose->facing.x), pose->motion);
    viewer.unsnap[0] = from_pixels(exact.x_axis_px, tw_xy(-viewer.snap_px.x, 0));
    viewer.unsnap[1] = from_pixels(exact.x_axis_px, tw_xy(0, -viewer.snap_px.y));
    viewer.view.origin = origin_near(pose->center, scale);
    tw_pixel_point origin = tw_view_point(&exact, viewer.view.origin);
    viewer.view.origin_px =
        tw_xy((float)round_finely(origin.x + snap.x), (float)round_finely(origin.y + snap.y));

    tw_camera_pose drawn = *pose;
    drawn.center = tw_viewer_drawn_center(&viewer);
    viewer.bounds = tw_camera_pose_bounds(&drawn);
    return viewer;
}

tw_vec2 tw_viewer_drawn_center(const tw_viewer *viewer) {
    return tw_vec2_sub(viewer->center, from_pixels(viewer->view.x_axis_px, viewer->snap_px));
}

tw_vec2 tw_viewer_parallax(const tw_viewer *viewer, tw_vec2 home, tw_vec2 factor) {
    tw_vec2 shift =
        tw_vec2_mul(tw_vec2_sub(viewer->center, home), tw_vec2_sub(tw_xy(1, 1), factor));
    if (!viewer->is_snapped)
        return shift;
    tw_vec2 shift_px = tw_vec2_sub(tw_turned(viewer->view.x_axis_px, shift), viewer->snap_px);
    return from_pixels(viewer->view.x_axis_px, tw_xy((float)round_to_pixel((double)shift_px.x),
                                                     (float)round_to_pixel((double)shift_px.y)));
}
