/// Entities that answer the pointer and fingers. Each of these needs a `tw_transform`.
///
///     tw_spawn(world, TW(tw_transform), TW(tw_sprite, .image = card),
///              TW(tw_touchable, .size = {32, 48}), TW(tw_draggable));
#pragma once

#include <tickwork/draw/sprite.h>
#include <tickwork/game/prefabs.h>

TW_BEGIN_C

enum {
    /// Where a finger's number is wanted: the pointer and its left button, or the lowest finger
    /// that is down.
    TW_POINTER = -1
};

// ---- Going to the pointer ----------------------------------------------------------------------

/// Puts the entity under the pointer or a finger.
typedef struct tw_at_pointer {
    int finger;      ///< Default: `TW_POINTER`.
    bool while_held; ///< Only while the button is down. A finger counts only while it is down.
    tw_vec2 offset;
    tw_entity camera; ///< Default: `tw_main_camera_at` the pointer.
    int player;       ///< Whose pointer or finger. Only online is there any but player 0's.
} tw_at_pointer;
#define tw_at_pointer_DEFAULTS (.finger = TW_POINTER)
TW_DECLARE_(tw_at_pointer);

/// Pushes the entity's `tw_velocity` so that it comes to rest there. The fields are as above.
typedef struct tw_seek_pointer {
    int finger;
    bool while_held;
    tw_vec2 offset;
    tw_entity camera;
    float speed;        ///< Pixels a second. Default: 200.
    float acceleration; ///< Pixels a second squared. Default: 2000.
    bool disabled;
    int player;
} tw_seek_pointer;
#define tw_seek_pointer_DEFAULTS (.finger = TW_POINTER, .speed = 200, .acceleration = 2000)
TW_DECLARE_(tw_seek_pointer);

// ---- Hovering, clicking and dragging -----------------------------------------------------------

/// A shape, centred on the entity, that the pointer or a finger can take hold of. Only the topmost
/// one is hit: by camera, then by layer, then the youngest. Each finger holds its own, and online,
/// so does each player.
/// Sprites are cosmetic, so their size and layer are not used.
typedef struct tw_touchable {
    tw_vec2 size;  ///< Of a box, before the transform. Default: 16 by 16.
    float radius;  ///< If given, it is a circle instead.
    int layer;     ///< It is hit only through a camera that sees this layer.
    bool disabled; ///< It is not hit, and is let go with no click.

    // To read.
    bool is_hovered; ///< A pointer, or the finger that holds it, is over it.
    bool is_held;
    int finger;       ///< That holds it.
    tw_entity camera; ///< Through which it is held.
    tw_vec2 grip;     ///< From that finger to the entity's position, when it took hold.
    int player;       ///< Who holds it, or last did.
} tw_touchable;
#define tw_touchable_DEFAULTS (.size = {16, 16})
TW_DECLARE_(tw_touchable);

/// The topmost touchable at a point of the screen, or none.
tw_entity tw_touchable_at(const tw_world *world, tw_vec2 screen_point);

/// Makes a `tw_touchable` move with the finger that holds it, and zeroes its `tw_velocity`.
typedef struct tw_draggable {
    /// When it is let go, its velocity becomes this much of the finger's. Default: 0.
    float fling;
    tw_vec2 velocity_;
} tw_draggable;
TW_DECLARE_(tw_draggable);

/// The events of a touchable. Every grab is followed by one release, unless the touchable goes. A
/// click is a release over one that is not draggable, or that was moved by under 4 pixels.
typedef struct tw_grabbed {
    tw_entity entity;
    int finger;
    tw_vec2 point; ///< In the world.
    int player;    ///< Whose finger. Offline it is 0.
} tw_grabbed;
TW_DECLARE_(tw_grabbed);

typedef struct tw_let_go {
    tw_entity entity;
    int finger;
    tw_vec2 point;
    int player;
} tw_let_go;
TW_DECLARE_(tw_let_go);

typedef struct tw_clicked {
    tw_entity entity;
    int finger;
    tw_vec2 point;
    int player;
} tw_clicked;
TW_DECLARE_(tw_clicked);

/// A click on the entity emits this event too: `TW(tw_on_click, tw_any_make(TW(Buy, .item = 3)))`.
typedef struct tw_on_click {
    tw_any event;
} tw_on_click;
TW_DECLARE_(tw_on_click);

// ---- Sprite buttons ----------------------------------------------------------------------------

/// Sets the tint and region of a `tw_touchable`'s sprite. It is cosmetic.
typedef struct tw_button_looks {
    tw_color tint, hover_tint, pressed_tint,
        disabled_tint;                    ///< Default: white, lighter, darker, faint.
    tw_rect region;                       ///< Default: the sprite's.
    tw_rect hover_region, pressed_region; ///< Default: `region`.
    bool has_begun_;
} tw_button_looks;
#define tw_button_looks_DEFAULTS                                \
    (.tint = {1, 1, 1, 1}, .hover_tint = {1.2f, 1.2f, 1.2f, 1}, \
     .pressed_tint = {0.75f, 0.75f, 0.75f, 1}, .disabled_tint = {1, 1, 1, 0.4f})
TW_DECLARE_(tw_button_looks);

/// Builds the prefab "tw_sprite_button" from `TW` values: a transform, a sprite, a touchable and
/// looks. Unless they are given, the touchable takes the sprite's size and layer, which so become
/// part of the rules, and the looks take its tint.
///
///     tw_spawn_button(world, TW(tw_transform, .position = {160, 90}),
///                     TW(tw_sprite, .image = play), TW(tw_on_click, tw_any_make(TW(Start))));
#define tw_spawn_button(world, ...) tw_build_button(world, TW_VALUES(__VA_ARGS__))
tw_entity tw_build_button(tw_world *world, const tw_value *given);

TW_END_C
