/// Blinking and backdrops. Both are cosmetic.
#pragma once

#include <tickwork/components/lifetime.h>
#include <tickwork/draw/sprite.h>

TW_BEGIN_C

/// Hides and shows the entity's `tw_sprite`. The sprite is left visible when this is dropped.
typedef struct tw_blink {
    float period;  ///< Seconds from one showing to the next. Default: 0.2.
    float shown;   ///< The part of each period in which it is visible. Default: 0.5.
    float seconds; ///< After this long it stays visible. Default: it never stops.
    tw_age age;
} tw_blink;
#define tw_blink_DEFAULTS (.period = 0.2f, .shown = 0.5f)
TW_DECLARE_(tw_blink);

/// An image that seems far away, or near. It draws itself, so its entity needs no sprite.
///
///     tw_spawn(world, TW(tw_parallax, .image = tw_image("stars.png"), .drift = {0, 20},
///                        .repeat_x = true, .repeat_y = true));
///
/// While the camera looks at the middle of the screen, as it does where there is none, the image's
/// top left corner is at the entity's position, or (0, 0). It takes the transform's scale too.
typedef struct tw_parallax {
    tw_image_id image;
    tw_rect region;          ///< Default: the whole image.
    tw_vec2 factor;          ///< 0 stays with the camera, and 1 with the world. Default: 0.5.
    tw_vec2 drift;           ///< Its own motion, in pixels a second.
    bool repeat_x, repeat_y; ///< Repeat it without end.
    tw_vec2 gap;             ///< Pixels between repeats.
    tw_color tint;           ///< Default: white.
    int layer;               ///< Default: -100.
    tw_blend blend;
    tw_filter filter;
    tw_entity camera;  ///< The one that it is placed for. Default: each sees it in its own place.
    double drifted[2]; ///< How far it has drifted, in x and y.
} tw_parallax;
#define tw_parallax_DEFAULTS (.factor = {0.5f, 0.5f}, .tint = {1, 1, 1, 1}, .layer = -100)
TW_DECLARE_(tw_parallax);

TW_END_C
