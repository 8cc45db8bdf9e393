// The message log, and what is shown over a floor.
#include "roguelike.h"

enum {
    MESSAGES_SHOWN = 4
};

void tell_text(const char *text) {
    Journal *journal = tw_shared(Journal);
    Messages_push(&journal->messages, (Message){tw_string_make("%s", text), journal->turns});
    if (Messages_count(journal->messages) > MESSAGES_SHOWN)
        Messages_remove(&journal->messages, 0);
}

static void status(tw_world *world) {
    const Hero *hero = tw_single(world, Hero);
    const Creature *own = hero_body(world);
    TW_PANEL(.anchor = TW_TOP_LEFT, .padding = 4) {
        TW_ROW() {
            tw_label(tw_format("%d/%d", own->health, own->max_health), .width = 34);
            tw_progress_bar((float)own->health, .max = (float)own->max_health, .width = 60,
                            .color = TW_RED);
        }
        TW_ROW() {
            tw_label(tw_format("Floor %d", tw_single(world, Floor)->depth + 1), .grow = 1);
            if (hero->hasted_turns > 0)
                tw_image_box(tw_image("sprites.png"), .region = Item_of(Item_id("haste"))->art);
            tw_image_box(tw_image("sprites.png"), .region = Item_of(hero->weapon)->art);
            tw_image_box(tw_image("sprites.png"), .region = Item_of(hero->armour)->art);
        }
    }
}

void hud(tw_world *world) {
    const Journal *journal = tw_shared(Journal);
    if (!tw_single(world, Hero))
        return;
    status(world);
    TW_COLUMN(.anchor = TW_BOTTOM_LEFT, .gap = 0) {
        TW_EACH_IN(Messages, message, journal->messages)
            tw_label(tw_trusted_markup(tw_string_text(message->text)),
                     .color = tw_fade(TW_WHITE, message->turn == journal->turns ? 1 : 0.5f));
    }
    if (!tw_in_state("Playing"))
        return;
    // With no focus, these leave the arrows to the hero.
    TW_ROW(.anchor = TW_BOTTOM_RIGHT, .no_focus = true) {
        if (tw_button("Pack"))
            tw_present("Pack");
        if (tw_button("Menu") || tw_pressed(0, "pause"))
            tw_change_state("Paused");
    }
    if (tw_pressed(0, "save"))
        save_as("quick");
    if (tw_pressed(0, "load"))
        tw_load("quick");
}
