// The title, and the other screens with buttons.
#include "shooter.h"

TW_FONT(Title, .file = "orbit.ttf");

static bool always(const tw_world *world) {
    return true;
}

static void build_hangar(tw_world *world) {
    build_space(world, 0.45f);
    tw_entity ship =
        tw_spawn_prefab(world, "Hull", TW(tw_transform, .position = {96, 170}, .scale = {2, 2}));
    tw_do(world, ship,
          tw_forever(tw_move_by(tw_xy(0, -10), 1.6, TW_EASE_IN_OUT_SINE),
                     tw_move_by(tw_xy(0, 10), 1.6, TW_EASE_IN_OUT_SINE)));
}

// The stars go on behind the settings, which pause a battle.
TW_SCENE(Hangar, .enter = build_hangar, .runs_own_systems = always,
         .draw = TW_DRAW_SYSTEMS((draw_stars, .layer = LAYER_STARS)));

void heading(const char *text, float size, tw_color color) {
    tw_label(text, .font = tw_font("Title"), .text_size = size, .color = color, .align = TW_CENTER);
}

static void dim_the_scene(void) {
    tw_shape_box(.anchor = TW_FILL, .color = tw_fade(TW_BLACK, 0.55f), .radius = 0);
}

void title_menu(tw_world *world) {
    const Profile *profile = tw_shared(Profile);
    TW_COLUMN(.gap = 14, .align = TW_CENTER) {
        heading(tw_markup("STAR [color=cyan]TICK[/]"), 48, TW_WHITE);
        TW_COLUMN(.width = 110) {
            if (tw_button("Play"))
                tw_change_state("Playing");
            if (tw_button("Settings"))
                tw_change_state("Settings");
            if (tw_button("Quit"))
                tw_quit();
        }
    }
    if (profile->best > 0)
        tw_label(tw_markup("Best [color=yellow]%d[/] by %s", profile->best, profile->pilot),
                 .anchor = TW_BOTTOM);
}

static void bindings(const char *title, int slot) {
    static const char *const actions[][2] = {{"Left", "left"}, {"Right", "right"},
                                             {"Up", "up"},     {"Down", "down"},
                                             {"Fire", "fire"}, {"Pause", "pause"}};
    TW_COLUMN(.id = title, .grow = 1) {
        tw_label(title, .color = TW_CYAN);
        for (int i = 0; i < TW_COUNT(actions); i++)
            tw_binding_button(actions[i][0], actions[i][1], slot);
    }
}

void settings_menu(tw_world *world) {
    Profile *profile = tw_shared(Profile);
    tw_volumes *volumes = tw_shared(tw_volumes);
    bool is_fullscreen = tw_viewport().is_fullscreen;
    dim_the_scene();
    TW_PANEL(.width = 320, .height = 250) {
        heading("SETTINGS", 20, TW_WHITE);
        TW_SCROLL(.grow = 1) {
            tw_slider("Music", &volumes->buses[TW_BUS_MUSIC], .step = 0.1f);
            if (tw_slider("Effects", &volumes->buses[TW_BUS_EFFECTS], .step = 0.1f))
                tw_play_sound(tw_sound("sounds/pickup.wav"));
            tw_slider("Screen shake", &profile->shake, .step = 0.1f);
            if (tw_toggle("Fullscreen", &is_fullscreen, .tooltip = "F11 does this too"))
                tw_set_fullscreen(is_fullscreen);
            tw_text_field("Pilot", &profile->pilot);
            TW_ROW(.gap = 8) {
                bindings("Keyboard", TW_BINDING_KEY);
                bindings("Pad", TW_BINDING_PAD);
            }
        }
        TW_CELLS(2) {
            if (tw_button("Reset controls"))
                tw_reset_bindings(0);
            if (tw_button("Back") || tw_pressed(0, "back"))
                tw_change_state(tw_name_of(tw_previous_state()));
        }
    }
}

static void play_again(void) {
    tw_change_state("Playing", .transition = {.kind = TW_FADE});
    tw_restart_scene();
}

void pause_menu(tw_world *world) {
    dim_the_scene();
    TW_PANEL(.width = 140) {
        heading("PAUSED", 20, TW_WHITE);
        if (tw_button("Resume") || tw_pressed(0, "pause") || tw_pressed(0, "back"))
            tw_change_state("Playing");
        if (tw_button("Restart"))
            play_again();
        if (tw_button("Settings"))
            tw_change_state("Settings");
        if (tw_button("Title"))
            tw_change_state("Title");
    }
}

void game_over_menu(tw_world *world) {
    const Match *match = tw_single(world, Match);
    dim_the_scene();
    TW_PANEL(.width = 220, .gap = 6) {
        heading("GAME OVER", 30, TW_RED);
        tw_label(tw_format("Score %d", match->score), .align = TW_CENTER);
        if (match->score > 0 && match->score == tw_shared(Profile)->best)
            tw_label("A new best!", .color = TW_YELLOW, .align = TW_CENTER);
        TW_ROW(.anchor = TW_CENTER, .gap = 8)
            TW_EACH_IN(Tally, kills, match->kills)
                tw_label(tw_markup("[icon=%s] %d", tw_name_of(kills->key), kills->value));
        TW_CELLS(2) {
            if (tw_button("Play again"))
                play_again();
            if (tw_button("Title") || tw_pressed(0, "back"))
                tw_change_state("Title");
        }
    }
}
