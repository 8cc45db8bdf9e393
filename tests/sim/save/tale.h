// A small game with some of everything that a slot must hold. The fixtures were saved by it, so its
// types stay as they are; versions_test.c is the same game after many changes.
#pragma once

#include <tickwork/components.h>
#include <tickwork/game.h>
#include <tickwork/physics.h>
#include <tickwork/sound.h>

typedef enum {
    CALM,
    CROSS,
    SLEEPY,
    GLAD
} Mood;
TW_ENUM(Mood, CALM, CROSS, SLEEPY, GLAD);

typedef struct {
    int damage;
} Weapon;
TW_DEFINITION(Weapon);
TW_DEFINE(Weapon, sword, .damage = 2);

typedef struct {
    uint8_t weight;
    Mood mood;
    char name[8];
} Item;
TW_STRUCT(Item, weight, (Mood, mood), name);
TW_LIST(Items, Item);
TW_GRID(Shelves, Items);
TW_MAP(Fears, Mood, int);

typedef struct {
    int16_t hp;
    float speed;
    int junk, large;
    Mood mood, night_mood;
    WeaponId weapon;
    int scores[3];
    tw_string motto;
    Shelves shelves;
    Fears fears;
    tw_any pocket;
} Player;
TW_COMPONENT(Player, hp, speed, junk, large, (Mood, mood), (Mood, night_mood), (WeaponId, weapon),
             scores, motto, (Shelves, shelves), (Fears, fears), pocket);

typedef struct {
    int turns;
} Curse;
TW_COMPONENT(Curse, turns);
TW_TAG(Crate);

typedef struct {
    int roll;
} Omen;
TW_EVENT(Omen, roll);

typedef struct {
    int best, runs;
    Items trophies;
} Profile;
TW_COMPONENT(Profile, best, runs, (Items, trophies));

static Player make_player(void) {
    Player player = {.hp = -300,
                     .speed = 1.5f,
                     .junk = 9,
                     .large = 70000,
                     .mood = CROSS,
                     .night_mood = SLEEPY,
                     .weapon = Weapon_id("sword"),
                     .scores = {10, 20, 30},
                     .motto = tw_string_make("Déjà vu"),
                     .pocket = tw_any_make(TW(Item, .weight = 4, .name = "ring"))};
    Shelves_resize(&player.shelves, 3, 2);
    Items_push(Shelves_at(player.shelves, 2, 1), (Item){200, GLAD, "lamp"});
    for (Mood mood = CALM; mood <= GLAD; mood++)
        Fears_put(&player.fears, mood, 100 + (int)mood);
    return player;
}

static void build_cave(tw_world *world) {
    Player player = make_player();
    tw_entity hero = tw_spawn(world, TW(tw_name, "hero"), TW_FROM(Player, &player),
                              TW(Curse, .turns = 3), TW(tw_transform, .position = {50, 50}),
                              TW(tw_sprite, .image = tw_image("hero.png")));
    for (int i = 0; i < 2; i++)
        tw_spawn(world, TW(tw_name, "pet"), TW(tw_transform), TW(tw_parent, hero));
    tw_do(world, hero,
          tw_forever(tw_move_by(tw_xy(0, -10), 0.4, TW_EASE_IN_OUT_SINE),
                     tw_move_by(tw_xy(0, 10), 0.4, TW_EASE_IN_OUT_SINE)));
    tw_spawn(world, TW(tw_transform, .position = {100, 100}),
             TW(tw_collider, .shape = tw_box(200, 10)));
    for (int i = 0; i < 3; i++)
        tw_spawn(world, TW(Crate), TW(tw_body), TW(tw_collider, .shape = tw_box(10, 10)),
                 TW(tw_transform, .position = {100 + 2 * (float)i, 88 - 12 * (float)i}));
}

static void play(tw_world *world) {
    TW_READ(world, Omen, omen)
        TW_EACH(world, (Player, player))
            player->junk = omen->roll;
    if (tw_time()->step % 7 == 0) {
        tw_emit(world, TW(Omen, .roll = tw_random_int(tw_stream("omens"), 0, 999)));
        tw_spawn(world, TW(Curse), TW(tw_lifetime, .seconds = 0.2f));
    }
    if (tw_pressed(0, "jump"))
        tw_shared(Profile)->best++;
    if (tw_pressed(0, "up"))
        tw_present("Chat");
    if (tw_pressed(0, "down"))
        tw_change_scene("Cave", .transition = {.kind = TW_FADE, .old_scene_runs = true},
                        .keep = true, .key = (int)tw_time()->step);
    if (tw_pressed(0, "pause"))
        tw_change_state("Paused");
}

/// With an argument, what a step learns of its saves shows in the hash.
static void use_slots(tw_world *world) {
    (void)world;
    Profile *profile = tw_shared(Profile);
    for (int i = 0; tw_slot_result_at(i); i++)
        if (tw_argument(0))
            Items_push(&profile->trophies, (Item){.weight = tw_slot_result_at(i)->has_worked,
                                                  .mood = (Mood)(tw_slot_count() % 4)});
    if (tw_argument(0) && tw_key_pressed(TW_KEY_K)) {
        profile->runs = tw_frame_cap() + (int)(tw_stick_dead_zone() * 100);
        tw_set_frame_cap(tw_frame_cap() + 1);
    }
    if (tw_key_pressed(TW_KEY_F5))
        tw_save("quick", .label = "In the cave", .resume_in = "Playing");
    if (tw_key_pressed(TW_KEY_F9))
        tw_load("quick");
    if (tw_key_pressed(TW_KEY_DELETE))
        tw_delete_slot("quick");
}

static void chat(tw_world *world) {
    TW_PANEL(.width = 100) {
        tw_label("Hello");
        if (tw_button("Bye"))
            tw_dismiss(world);
    }
}

static void pause_menu(tw_world *world) {
    (void)world;
    TW_PANEL(.width = 200) {
        for (int i = 0; i < tw_slot_count(); i++) {
            tw_image_box(tw_slot_at(i)->thumbnail, .width = 48);
            if (tw_button(tw_slot_at(i)->label))
                tw_load(tw_slot_at(i)->name);
        }
        if (tw_button("Save"))
            tw_save("menu", .label = "From the menu", .resume_in = "Playing");
        if (tw_button("Resume"))
            tw_change_state("Playing");
    }
}

TW_SCENE(Cave, .enter = build_cave, .systems = TW_SYSTEMS(play));
TW_SCENE(Chat, .view = chat);
TW_STATE(Playing, .scene = "Cave");
TW_STATE(Paused, .view = pause_menu, .pauses = true);

static inline tw_game_desc tale(void) {
    static const tw_system systems[] = {
        {.name = "use_slots", .run = use_slots, .while_paused = true}, {0}};
    return (tw_game_desc){.title = "Tale",
                          .state = "Playing",
                          .screen = {.width = 320, .height = 180},
                          .systems = systems,
                          .saves = {.profile = TW_TYPE(Profile), .version = 1}};
}
