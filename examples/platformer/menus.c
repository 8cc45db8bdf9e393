// The title, and the other screens with buttons.
#include "platformer.h"

static void build_hillside(tw_world *world) {
    build_place(world, "maps/title.tmx", "sounds/title.ogg", FLAME);
    tw_spawn(world, TW(tw_transform, .position = {74, 176}), LOOKS("hero", "idle", LAYER_HERO),
             TW(Light));
}

TW_SCENE(Hillside, .enter = build_hillside,
         .draw = TW_DRAW_SYSTEMS((draw_lights, .into = "light"),
                                 (draw_halos, .layer = LAYER_EFFECTS)));

static bool beep_if(bool is_pressed) {
    if (is_pressed)
        tw_play_sound(SOUND("select"));
    return is_pressed;
}

bool button(const char *label) {
    return beep_if(tw_button(label));
}

void dim_the_scene(void) {
    tw_shape_box(.anchor = TW_FILL, .color = tw_fade(INK, 0.6f), .radius = 0);
}

void title_menu(tw_world *world) {
    TW_COLUMN(.gap = 12, .align = TW_CENTER) {
        tw_image_box(tw_image("sprites/logo.png"));
        TW_COLUMN(.width = 84) {
            if (button("Play"))
                play(tw_shared(Journey)->level);
            if (button("Levels"))
                tw_change_state("Levels");
            if (button("Options"))
                tw_change_state("Options");
            if (button("Quit"))
                tw_quit();
        }
    }
    tw_label(tw_format("%s: jump", control_for("jump")), .anchor = TW_BOTTOM_LEFT,
             .color = tw_current_theme()->faint_text);
}

/// Returns whether the level has been finished.
static bool level_row(LevelId level, bool is_open) {
    const Score *best = Records_get(tw_shared(Profile)->best, level);
    TW_ROW(.gap = 8) {
        if (beep_if(tw_button(Level_of(level)->title, .width = 104, .disabled = !is_open && !best)))
            play(level);
        if (best)
            tw_label(tw_markup("[icon=clock]%s  %s [icon=ember]%d", time_text(best->steps),
                               stars_text(best->stars), best->embers));
        else
            tw_label(is_open ? "No time yet" : "Locked", .color = tw_current_theme()->faint_text);
    }
    return best;
}

void level_menu(tw_world *world) {
    TW_PANEL(.width = 270, .gap = 5) {
        heading("Levels");
        bool is_open = true;
        for (const char *name = FIRST_LEVEL; name; name = Level_of(Level_id(name))->next)
            is_open = level_row(Level_id(name), is_open);
        if (button("Back") || tw_pressed(0, "back"))
            tw_change_state("Title");
    }
}

void pause_menu(tw_world *world) {
    dim_the_scene();
    TW_PANEL(.width = 130) {
        heading("Paused");
        if (button("Resume") || tw_pressed(0, "pause") || tw_pressed(0, "back"))
            tw_change_state("Playing");
        if (button("Last lamp")) {
            hurt_hero(world);
            tw_change_state("Playing");
        }
        if (button("Restart"))
            play(tw_shared(Journey)->level);
        if (button("Options"))
            tw_change_state("Options");
        if (button("Title"))
            tw_change_state("Title");
    }
}

static void result(const char *what, const char *value) {
    TW_ROW() {
        tw_label(what, .grow = 1, .color = tw_current_theme()->faint_text);
        tw_label(value);
    }
}

void cleared_menu(tw_world *world) {
    const Run *run = tw_single(world, Run);
    LevelId level = tw_shared(Journey)->level;
    const char *next = Level_of(level)->next;
    const Score *best = Records_get(tw_shared(Profile)->best, level);
    TW_PANEL(.anchor = TW_LEFT, .offset = {12, 0}, .width = 140, .gap = 2) {
        heading("Alight!");
        result("Time", time_text(run->score.steps));
        result("Best", run->is_best_time ? tw_markup("[color=yellow]New best![/]")
                                         : time_text(best->steps));
        result("Embers", tw_format("%d of %d", run->score.embers,
                                   run->score.embers + tw_count(world, Ember)));
        result("Stars", stars_text(run->score.stars));
        result("Falls", tw_format("%d", run->falls));
        if (next && button("Onward"))
            play(Level_id(next));
        if (!next && button("Look out"))
            tw_change_state("Ending");
        TW_CELLS(2) {
            if (button("Again"))
                play(level);
            if (button("Title"))
                tw_change_state("Title");
        }
    }
}

void ending(tw_world *world) {
    Score total = {0};
    TW_EACH_IN(Records, record, tw_shared(Profile)->best) {
        total.steps += record->value.steps;
        total.stars += record->value.stars;
    }
    TW_COLUMN(.anchor = TW_TOP)
        heading("The beacon burns again");
    TW_PANEL(.anchor = TW_BOTTOM, .width = 270) {
        tw_label("All down the valley, people find their way home.");
        TW_ROW(.gap = 10) {
            tw_label(tw_markup("[icon=clock]%s  [icon=star]%d of %d", time_text(total.steps),
                               total.stars, 3 * Level_count()),
                     .grow = 1);
            if (button("The end"))
                tw_change_state("Title");
        }
    }
}
