// The game's states, and saving and loading. A slot holds everything, dormant floors included, so
// there is no code here for what is in one.
#include "roguelike.h"
#include <string.h>

// ---- Saving and loading ------------------------------------------------------------------------

void save_as(const char *slot) {
    int depth = tw_single(tw_scene_world(), Floor)->depth;
    tw_save(slot, .label = tw_format("Floor %d, turn %d", depth + 1, tw_shared(Journal)->turns),
            .resume_in = "Playing");
}

// There are twenty. Once all are used, the oldest gives way.
static const char *next_slot(void) {
    for (int number = 1; number <= 20; number++)
        if (!tw_slot_named(tw_format("game-%d", number)))
            return tw_format("game-%d", number);
    int oldest = tw_slot_count() - 1;
    while (strncmp(tw_slot_at(oldest)->name, "game-", 5) != 0)
        oldest--;
    return tw_slot_at(oldest)->name;
}

void report_saves(tw_world *world) {
    for (int i = 0; tw_slot_result_at(i); i++) {
        const tw_slot_result *result = tw_slot_result_at(i);
        if (result->message[0])
            tell("[color=red]%s[/]", result->message);
        else if (result->action != TW_SLOT_DELETE)
            tell("[color=gray]Game %s.[/]", result->action == TW_SLOT_SAVE ? "saved" : "loaded");
    }
}

static void heading(const char *text) {
    tw_label(text, .align = TW_CENTER, .text_size = 24, .color = tw_current_theme()->accent);
}

static void slot_row(const tw_slot_info *slot) {
    bool is_usable = !slot->is_damaged && !slot->is_newer;
    TW_ROW(.id = slot->name, .gap = 6) {
        tw_image_box(slot->thumbnail, .width = 80, .height = 45);
        TW_COLUMN(.grow = 1) {
            tw_label(is_usable ? slot->label : slot->name);
            tw_label(is_usable ? slot->date : "Cannot be loaded",
                     .color = tw_current_theme()->faint_text);
        }
        if (tw_button("Resume", .disabled = !is_usable))
            tw_load(slot->name);
        if (tw_button("Delete"))
            tw_delete_slot(slot->name);
    }
}

static void load_menu(tw_world *world) {
    TW_PANEL(.width = 330) {
        heading("Load");
        TW_SCROLL() {
            for (int i = 0; i < tw_slot_count(); i++)
                slot_row(tw_slot_at(i));
        }
        if (tw_button("Back") || tw_pressed(0, "back"))
            tw_change_state(tw_name_of(tw_previous_state()));
    }
}
TW_STATE(Loading, .view = load_menu, .pauses = true);

static void load_button(void) {
    if (tw_button("Load", .disabled = tw_slot_count() == 0))
        tw_change_state("Loading");
}

static void start_anew(void) {
    tw_discard_dormant_scenes();
    tw_change_state("Playing");
    tw_change_scene("Floor", .transition = {.kind = TW_FADE});
}

// ---- The title, over a floor that nobody plays -------------------------------------------------

static void dig_backdrop(tw_world *world) {
    tw_add(world, tw_scene_entity(world), TW(Floor, .depth = 2));
    Floor *floor = tw_single(world, Floor);
    dig(floor, tw_stream("backdrop"));
    TW_EACH_IN(Tiles, tile, floor->tiles)
        tile->is_known = tile->is_in_sight = true;
    tw_entity camera = tw_spawn(world, TW(tw_camera), TW(tw_transform, .position = {250, 190}));
    tw_do(world, camera,
          tw_forever(tw_move_by(tw_xy(140, 70), 20, TW_EASE_IN_OUT_SINE),
                     tw_move_by(tw_xy(-140, -70), 20, TW_EASE_IN_OUT_SINE)));
}
TW_SCENE(Backdrop, .enter = dig_backdrop, .draw = TW_DRAW_SYSTEMS(draw_tiles));

static void title_menu(tw_world *world) {
    TW_PANEL(.width = 150) {
        tw_image_box(tw_image("sprites.png"), .region = Item_of(Item_id("sunstone"))->art,
                     .width = 32, .anchor = TW_CENTER);
        heading("DELVE");
        if (tw_button("New game"))
            start_anew();
        load_button();
        if (tw_button("Quit"))
            tw_quit();
    }
    tw_label("Arrows or click: move, fight   Space: wait   I: pack   F5: save",
             .anchor = TW_BOTTOM);
}
TW_STATE(Title, .scene = "Backdrop", .view = title_menu, .transition = {.kind = TW_FADE});

// ---- In a game ---------------------------------------------------------------------------------

TW_STATE(Playing, .scene = "Floor");

static void pause_menu(tw_world *world) {
    TW_PANEL(.width = 150) {
        heading("Paused");
        if (tw_button("Continue") || tw_pressed(0, "pause") || tw_pressed(0, "back"))
            tw_change_state("Playing");
        if (tw_button("Save")) {
            tw_change_state("Playing");
            save_as(next_slot());
        }
        load_button();
        tw_slider("Volume", &tw_shared(tw_volumes)->master);
        if (tw_button("Give up"))
            tw_change_state("Title");
    }
}
TW_STATE(Paused, .view = pause_menu, .pauses = true);

static void ending(tw_world *world) {
    const Journal *journal = tw_shared(Journal);
    TW_PANEL(.width = 190, .anchor = TW_TOP, .offset = {0, 8}) {
        heading(tw_in_state("Won") ? "Daylight!" : "You died");
        tw_label(tw_format("Turns %d    Kills %d", journal->turns, journal->kills),
                 .align = TW_CENTER);
        if (tw_button("New game"))
            start_anew();
        if (tw_button("To the title"))
            tw_change_state("Title");
        load_button();
    }
}

static void play_ending(tw_world *world, tw_state_id from) {
    if (tw_is(from, "Playing"))
        tw_play_sound(tw_sound(tw_in_state("Won") ? "sounds/won.wav" : "sounds/dead.wav"));
}
TW_STATE(Won, .view = ending, .enter = play_ending);
TW_STATE(Dead, .view = ending, .enter = play_ending);
