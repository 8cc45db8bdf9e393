/// Cameras. In a world with none, world space is screen space.
///
///     tw_spawn(world, TW(tw_camera, .zoom = 2), TW(tw_transform), TW(tw_parent, player));
#pragma once

#include <tickwork/ecs.h>

TW_BEGIN_C

/// Shows the world with its entity's position in the middle of its viewport, turned by the entity's
/// angle. The transform's scale is ignored, so a camera does not flip with its parent.
typedef struct tw_camera {
    float zoom;               ///< Logical pixels to a unit of the world; above zero. Default: 1.
    tw_rect viewport;         ///< Its part of the screen, in fractions. Default: {0, 0, 1, 1}.
    int order;                ///< Higher is drawn over lower, and then younger over older.
    int min_layer, max_layer; ///< The layers that it sees. Default: all.
    tw_color background; ///< Fills the viewport first, in the scene only. Default: transparent.
    bool disabled;
    float zooms_[2]; ///< After the last step but one, and after the last.
} tw_camera;
#define tw_camera_DEFAULTS \
    (.zoom = 1, .viewport = {0, 0, 1, 1}, .min_layer = INT32_MIN, .max_layer = INT32_MAX)
TW_DECLARE_(tw_camera);

/// Makes a camera one player's own: `TW(tw_owner, player)`. It is shown only on that player's
/// machine, and its `viewport` is in fractions of `tw_player_screen`. While the player is absent it
/// is shown nowhere. A machine whose players own none, such as a spectator's, shows those of the
/// first player who does, unless a camera with no owner fills the screen. A game may put it on
/// anything else of a player's too.
typedef struct tw_owner {
    int player;
} tw_owner;
TW_DECLARE_(tw_owner);

/// A player's part of their machine's screen, in logical pixels. Those there who own a camera in
/// `world` share it equally. For a player who owns none, it is shared among all who are there.
tw_rect tw_player_screen(const tw_world *world, int player);

/// Shakes a camera's picture. It is cosmetic: a step sees the camera as if it were still.
typedef struct tw_shake {
    float strength;  ///< How far the picture moves, in logical pixels.
    float decay;     ///< It falls to 37% in 1 / `decay` seconds; 0 shakes on. Default: 6.
    float frequency; ///< Swings a second. Default: 14.
    float roll;      ///< Radians of turn for each pixel of strength. Default: 0.
    double swings_;
} tw_shake;
#define tw_shake_DEFAULTS (.decay = 6, .frequency = 14)
TW_DECLARE_(tw_shake);

// While drawing, the functions below see each camera where it is drawn: between two steps, and
// moved by up to half a pixel of the picture, so that still things keep their pixels as it glides.
// Those that name no player mean this machine's screen, but in a step that of player 0.

/// The camera that shows a point of the screen: the top one there, or else the lowest in order.
/// None if the world has no camera.
tw_entity tw_camera_at(const tw_world *world, tw_vec2 screen_point);

/// The same, but an inset such as a minimap gives way to the view that it lies on: of the cameras
/// at that point, this is the one with the most of the screen that no higher camera takes.
tw_entity tw_main_camera_at(const tw_world *world, tw_vec2 screen_point);

/// The same, on the screen of this player's machine.
tw_entity tw_player_camera_at(const tw_world *world, int player, tw_vec2 screen_point);

/// The point of the world under the pointer, through the main camera there.
tw_vec2 tw_pointer_in_world(const tw_world *world);

/// The same for `tw_player_pointer`, through the cameras of that player's machine.
tw_vec2 tw_player_pointer_in_world(const tw_world *world, int player);

// For these, a handle that is none or has no `tw_camera` means the camera that is lowest in order.

tw_vec2 tw_screen_to_world(const tw_world *world, tw_entity camera, tw_vec2 screen_point);
tw_vec2 tw_world_to_screen(const tw_world *world, tw_entity camera, tw_vec2 world_point);

/// The smallest rectangle of the world that holds all that a camera sees.
tw_rect tw_camera_bounds(const tw_world *world, tw_entity camera);

/// Raises the camera's shake to at least this strength, and adds a `tw_shake` if it has none. A
/// world with no camera cannot shake, which is logged once.
void tw_shake_camera(tw_world *world, tw_entity camera, float strength);

TW_END_C
