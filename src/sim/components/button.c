// Sprite buttons: `tw_button_looks` tints a sprite by the state of its `tw_touchable`, and the
// prefab `tw_sprite_button` puts the three together.
#include "sim/components/common.h"
#include "sim/draw/batcher.h"

TW_ENGINE_COSMETIC(tw_button_looks, tint, hover_tint, pressed_tint, disabled_tint, region,
                   hover_region, pressed_region, has_begun_);

static void show_all(tw_world *world) {
    TW_EACH(world, (tw_button_looks, looks), (const tw_touchable, shape), (tw_sprite, sprite)) {
        if (!looks->has_begun_ && !tw_has_size(looks->region))
            looks->region = sprite->region;
        looks->has_begun_ = true;
        sprite->tint = shape->disabled ? looks->disabled_tint : looks->tint;
        sprite->region = looks->region;
        if (shape->is_hovered && !shape->disabled) {
            tw_rect region = shape->is_held ? looks->pressed_region : looks->hover_region;
            sprite->tint = shape->is_held ? looks->pressed_tint : looks->hover_tint;
            sprite->region = tw_has_size(region) ? region : looks->region;
        }
    }
}

TW_HOOKS(tw_button_looks, .update = show_all, .phase = TW_PHASE_FINISH, .order = TW_ORDER_TIME,
         .needs = {TW_TYPE(tw_touchable), TW_TYPE(tw_sprite)});

static tw_vec2 size_of(const tw_sprite *sprite) {
    if (sprite->size.x != 0 || sprite->size.y != 0)
        return sprite->size;
    return tw_has_size(sprite->region) ? tw_untrimmed_size(sprite->region, sprite->trim)
                                       : tw_image_size(sprite->image);
}

tw_entity tw_build_button(tw_world *world, const tw_value *given) {
    const tw_sprite *sprite = tw_given(given, tw_sprite);
    tw_button_looks looks = TW_MAKE(tw_button_looks, .tint = sprite->tint);
    looks.hover_tint = tw_color_times(looks.hover_tint, sprite->tint);
    looks.pressed_tint = tw_color_times(looks.pressed_tint, sprite->tint);
    looks.disabled_tint = tw_color_times(looks.disabled_tint, sprite->tint);
    tw_vec2 size = tw_was_given(given, tw_touchable) ? tw_xy(0, 0) : size_of(sprite);
    return tw_spawn_given(world, given, TW(tw_transform), TW(tw_sprite),
                          TW(tw_touchable, .size = size, .layer = sprite->layer),
                          TW_FROM(tw_button_looks, &looks));
}

TW_PREFAB(tw_sprite_button, tw_build_button);
