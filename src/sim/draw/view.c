// Puts a lens on a picture's grid of pixels. view.h says why.
#include "sim/draw/view.h"

#include <math.h>

// As TW_FINE_ in tickwork/glsl/region.glsl.
static const double places_in_pixel = 256;

static tw_vec2 to_pixels(tw_vec2 turn, tw_vec2 v) {
    return tw_xy(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}

static tw_vec2 from_pixels(tw_vec2 turn, tw_vec2 v_px) {
    float squared = tw_dot(turn, turn);
    return tw_xy(tw_dot(turn, v_px) / squared, tw_cross(turn, v_px) / squared);
}

tw_pixel_point tw_view_point(const tw_view *view, tw_vec2 point) {
    double x = (double)point.x - (double)view->origin.x;
    double y = (double)point.y - (double)view->origin.y;
    double along = (double)view->turn.x, across = (double)view->turn.y;
    return (tw_pixel_point){(double)view->origin_px.x + (x * along - y * across),
                            (double)view->origin_px.y + (x * across + y * along)};
}

static double round_finely(double position_px) {
    return floor(position_px * places_in_pixel + 0.5) / places_in_pixel;
}

// Halves go down, as a sprite's edge does.
static double round_to_pixel(double position_px) {
    return ceil(round_finely(position_px) - 0.5);
}

tw_lens tw_screen_lens(tw_vec2 screen_size) {
    return (tw_lens){.center = tw_vec2_scale(screen_size, 0.5f),
                     .facing = {1, 0},
                     .zoom = 1,
                     .viewport = {0, 0, screen_size.x, screen_size.y}};
}

tw_extent tw_lens_bounds(const tw_lens *lens) {
    tw_vec2 half = {lens->viewport.width / 2 / lens->zoom, lens->viewport.height / 2 / lens->zoom};
    tw_vec2 along = {tw_abs(lens->facing.x), tw_abs(lens->facing.y)};
    tw_vec2 reach = {along.x * half.x + along.y * half.y, along.y * half.x + along.x * half.y};
    return (tw_extent){tw_vec2_sub(lens->center, reach), tw_vec2_add(lens->center, reach)};
}

static int nearest_pixel(float position_px, float limit_px) {
    return position_px > 0 ? (int)tw_round(tw_min(position_px, limit_px)) : 0;
}

// Edges are rounded, not sizes, so that viewports which touch leave no gap.
static tw_pixel_rect pixels_of(tw_rect port, tw_screen_fit fit) {
    int left = nearest_pixel(port.x * fit.scale, fit.area.width);
    int top = nearest_pixel(port.y * fit.scale, fit.area.height);
    int right = nearest_pixel((port.x + port.width) * fit.scale, fit.area.width);
    int bottom = nearest_pixel((port.y + port.height) * fit.scale, fit.area.height);
    return (tw_pixel_rect){left, top, right - left, bottom - top};
}

// A point that is near enough to the centre for floats to hold the fine places between the two,
// and that seldom changes: in most games it is (0, 0).
static tw_vec2 origin_near(tw_vec2 center, float scale) {
    int exponent;
    (void)frexpf(scale, &exponent);
    double spacing = ldexp(32768, -exponent);
    return tw_xy((float)(floor((double)center.x / spacing + 0.5) * spacing),
                 (float)(floor((double)center.y / spacing + 0.5) * spacing));
}

// While a camera zooms or turns, the grid sweeps past it, and following that would be a tremble.
static bool grid_is_steady(const tw_lens *lens, float scale) {
    const float most_sweep_px = 0.125f;
    return lens->deformation == 0 ||
           lens->deformation * tw_length(lens->center) * scale < most_sweep_px;
}

static tw_vec2 pace_along(tw_vec2 axis, tw_vec2 cameras_motion) {
    // Floats tell equal motions apart, and the difference would flicker on a tie.
    const float nearly_all = 0.95f, least = 1e-9f;
    float whole = tw_dot(axis, cameras_motion) * nearly_all;
    return tw_abs(whole) > least ? tw_vec2_scale(axis, 1 / whole) : tw_xy(0, 0);
}

tw_viewer tw_viewer_through(const tw_lens *lens, tw_screen_fit fit) {
    float scale = lens->zoom * fit.scale;
    tw_rect port = lens->viewport;
    tw_view exact = {
        .origin = lens->center,
        .origin_px = {(port.x + port.width / 2) * fit.scale,
                      (port.y + port.height / 2) * fit.scale},
        .turn = {lens->facing.x * scale, -lens->facing.y * scale},
        .clip = pixels_of(port, fit),
    };
    tw_viewer viewer = {
        .view = exact,
        .center = lens->center,
        .motion = lens->motion,
        .is_on_grid = grid_is_steady(lens, scale),
        .min_layer = INT32_MIN,
        .max_layer = INT32_MAX,
    };
    tw_pixel_point zero = tw_view_point(&exact, tw_xy(0, 0)), slack = {0, 0};
    if (viewer.is_on_grid)
        slack = (tw_pixel_point){round_to_pixel(zero.x) - zero.x, round_to_pixel(zero.y) - zero.y};
    viewer.slack_px = tw_xy((float)slack.x, (float)slack.y);
    viewer.paces[0] = pace_along(lens->facing, lens->motion);
    viewer.paces[1] = pace_along(tw_xy(-lens->facing.y, lens->facing.x), lens->motion);
    viewer.ways_back[0] = from_pixels(exact.turn, tw_xy(-viewer.slack_px.x, 0));
    viewer.ways_back[1] = from_pixels(exact.turn, tw_xy(0, -viewer.slack_px.y));
    viewer.view.origin = origin_near(lens->center, scale);
    tw_pixel_point origin = tw_view_point(&exact, viewer.view.origin);
    viewer.view.origin_px =
        tw_xy((float)round_finely(origin.x + slack.x), (float)round_finely(origin.y + slack.y));

    tw_lens drawn = *lens;
    drawn.center = tw_viewer_drawn_center(&viewer);
    viewer.bounds = tw_lens_bounds(&drawn);
    return viewer;
}

tw_vec2 tw_viewer_drawn_center(const tw_viewer *viewer) {
    return tw_vec2_sub(viewer->center, from_pixels(viewer->view.turn, viewer->slack_px));
}

tw_vec2 tw_viewer_parallax(const tw_viewer *viewer, tw_vec2 home, tw_vec2 factor) {
    tw_vec2 shift =
        tw_vec2_mul(tw_vec2_sub(viewer->center, home), tw_vec2_sub(tw_xy(1, 1), factor));
    if (!viewer->is_on_grid)
        return shift;
    tw_vec2 shift_px = tw_vec2_sub(to_pixels(viewer->view.turn, shift), viewer->slack_px);
    return from_pixels(viewer->view.turn, tw_xy((float)round_to_pixel((double)shift_px.x),
                                                (float)round_to_pixel((double)shift_px.y)));
}
