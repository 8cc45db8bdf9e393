// What is shown over the night.
#include "horde.h"

const char *clock_text(int seconds) {
    return tw_format("%d:%02d", seconds / 60, seconds % 60);
}

static tw_color shade(void) {
    return tw_fade(tw_current_theme()->panel, 0.85f);
}

static void skill_row(const Hero *hero, tw_anchor corner) {
    TW_ROW(.anchor = corner, .gap = 2, .padding = 2, .fill = shade(),
           .color = MAGES[hero->player].color) {
        TW_EACH_IN(Skills, skill, hero->skills)
            tw_label(tw_markup("[image=%s]%d", Power_of(skill->power)->icon, skill->rank));
    }
}

void hud(tw_world *world) {
    const Night *night = tw_single(world, Night);
    TW_COLUMN(.anchor = TW_TOP, .width = 240, .gap = 1, .padding = 3, .fill = shade()) {
        tw_progress_bar((float)night->experience, .max = (float)experience_needed(world),
                        .height = 4, .color = TW_CYAN);
        TW_OVERLAY() {
            tw_label(tw_format("Level %d", night->level), .anchor = TW_LEFT);
            tw_label(clock_text(night->seconds), .anchor = TW_CENTER);
            tw_label(tw_format("%d banished", night->kills), .anchor = TW_RIGHT);
        }
        TW_EACH(world, (const Monster, king), TW_WITH(King)) {
            tw_progress_bar((float)king->health, .max = (float)Breed_of(king->breed)->health,
                            .height = 6, .color = TW_ORANGE);
        }
    }
    TW_EACH(world, (const Hero, hero))
        skill_row(hero, hero->player == 0 ? TW_BOTTOM_LEFT : TW_BOTTOM_RIGHT);
    if (tw_count(world, Hero) < PLAYERS)
        tw_label("Return or a free pad joins", .anchor = TW_BOTTOM_RIGHT, .padding = 2,
                 .fill = shade(), .color = MAGES[1].color);

    for (int player = 0; player < PLAYERS; player++)
        if (tw_pressed(player, "pause"))
            tw_change_state("Paused");
}

void draw_health(const tw_world *world) {
    tw_pen_layer(LAYER_MAGIC);
    TW_EACH(world, (tw_entity, entity), (const Hero, hero), TW_WITHOUT(Fallen)) {
        tw_vec2 at = tw_drawn_transform(world, entity).position;
        float share = (float)hero->health / (float)full_health(hero);
        tw_draw_rect(tw_xywh(at.x - 9, at.y + 9, 18, 4), tw_hex(0x140f22));
        tw_draw_rect(tw_xywh(at.x - 8, at.y + 10, 16 * share, 2), MAGES[hero->player].color);
    }
}
