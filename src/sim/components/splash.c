// `TW_SPLASH`: a ready-made state that fades a picture and a line of text in and out, and then
// changes to the next state.
#include "sim/components/common.h"
#include "sim/input/input.h"

static const tw_splash_desc *splash_of(const tw_world *world) {
    static const tw_splash_desc none;
    return tw_definition_or("splash", tw_scene_of(world).hash, &none);
}

void tw_splash_enter_(tw_world *world) {
    tw_add(world, tw_scene_entity(world), TW(tw_age),
           TW(tw_look, .clear = splash_of(world)->background));
}

static bool is_anything_pressed(void) {
    for (int player = 0; player < TW_MAX_PLAYERS; player++)
        if (tw_player(player).is_present &&
            (tw_pressed_control(player) != TW_NO_CONTROL || tw_pressed(player, "confirm") ||
             tw_pressed(player, "back")))
            return true;
    for (int player = 0; player < tw_pointing_player_limit(); player++)
        for (int finger = 0; finger < TW_MAX_TOUCHES; finger++)
            if (tw_player_touch(player, finger).pressed)
                return true;
    return false;
}

/// Any tap skips it, so it needs no buttons on the screen.
static bool is_skipped(void) {
    tw_input_reads games_reads = *tw_input_get_reads(tw_thread_input);
    bool is_pressed = is_anything_pressed();
    *tw_input_get_reads(tw_thread_input) = games_reads;
    return is_pressed;
}

static void wait_or_skip(tw_world *world) {
    const tw_splash_desc *splash = splash_of(world);
    if (tw_time()->scene_steps < (uint64_t)tw_steps((double)splash->seconds) && !is_skipped())
        return;
    if (splash->next)
        tw_change_state(splash->next);
    else
        tw_mistake("components", "the splash %s never ends: it names no next state",
                   tw_name_of(tw_scene_of(world)));
}

static void draw_splash(const tw_world *world) {
    const float most_of_screen = 0.9f;
    const tw_splash_desc *splash = splash_of(world);
    const tw_age *age = tw_get(world, tw_scene_entity(world), tw_age);
    float seconds = age ? tw_age_seconds(*age) : 0;
    float to_an_end = tw_min(seconds, splash->seconds - seconds);
    float opacity = splash->fade_seconds > 0 ? tw_clamp(to_an_end / splash->fade_seconds, 0, 1) : 1;
    tw_vec2 screen = tw_screen_size();
    float text_height = splash->text ? tw_text_size(splash->text_size, "%s", splash->text).y : 0;
    float text_top = (screen.y - text_height) / 2;

    if (splash->image) {
        float below = splash->text ? text_height + splash->text_size / 2 : 0;
        tw_image_id image = tw_image(splash->image);
        tw_vec2 size = tw_image_size(image);
        float fitting = tw_min(screen.x / size.x, (screen.y - below) / size.y);
        float scale =
            splash->image_scale > fitting ? fitting * most_of_screen : splash->image_scale;
        tw_draw_sprite(&TW_MAKE(tw_sprite, .image = image, .tint = tw_fade(TW_WHITE, opacity)),
                       (tw_transform){{screen.x / 2, (screen.y - below) / 2}, 0, {scale, scale}});
        text_top = (screen.y + size.y * scale + below) / 2 - text_height;
    }
    if (splash->text) {
        tw_pen_align(TW_ALIGN_CENTER);
        tw_draw_text(tw_xy(screen.x / 2, tw_round(text_top)), splash->text_size,
                     tw_fade(splash->text_color, opacity), "%s", splash->text);
    }
}

const tw_system tw_splash_systems_[] = {{.name = "tw_splash", .run = wait_or_skip}, {0}};
const tw_draw_system tw_splash_draw_[] = {
    {.name = "tw_splash", .draw = draw_splash, .space = TW_SCREEN}, {0}};
