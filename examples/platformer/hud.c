// What is shown over a level, and the pieces of text that the menus share.
#include "platformer.h"

TW_ICON(ember, .image = "sprites/icons.png", .region = {0, 0, 13, 12});
TW_ICON(star, .image = "sprites/icons.png", .region = {13, 0, 13, 12});
TW_ICON(clock, .image = "sprites/icons.png", .region = {26, 0, 13, 12});
TW_ICON(no_star, .image = "sprites/icons.png", .region = {39, 0, 13, 12});

const char *time_text(int steps) {
    int hundredths = steps * 100 / tw_time()->steps_per_second;
    return tw_format("%d:%02d.%02d", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
}

const char *stars_text(int stars) {
    const char *text = "";
    for (int i = 0; i < 3; i++)
        text = tw_markup("%s[icon=%s]", text, i < stars ? "star" : "no_star");
    return text;
}

const char *control_for(const char *action) {
    return tw_control_name(
        tw_binding(0, action, tw_player(0).uses_pad ? TW_BINDING_PAD : TW_BINDING_KEY));
}

void heading(const char *text) {
    tw_label(text, .text_size = 24, .color = FLAME, .align = TW_CENTER);
}

void hud(tw_world *world) {
    const Score *score = &tw_single(world, Run)->score;
    tw_label(tw_markup("%s [icon=ember]%d", stars_text(score->stars), score->embers),
             .anchor = TW_TOP_LEFT);
    tw_label(tw_markup("[icon=clock]%s", time_text(score->steps)), .anchor = TW_TOP_RIGHT);

    float opacity = tw_min(3 - (float)score->steps * tw_time()->delta, 1);
    if (opacity > 0 && !tw_is_paused(world))
        tw_label(Level_of(tw_shared(Journey)->level)->title, .anchor = TW_TOP, .offset = {0, 28},
                 .text_size = 24, .color = tw_fade(tw_current_theme()->text, opacity));
}
