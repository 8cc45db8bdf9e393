// A small game with one of everything that a walk can reach.
#pragma once

#include <string.h>
#include <tickwork/game.h>

typedef enum {
    CALM,
    ANGRY
} Mood;
TW_ENUM(Mood, CALM, ANGRY);

typedef struct {
    int damage;
} Weapon;
TW_DEFINITION(Weapon);
TW_DEFINE(Weapon, sword, .damage = 2);
TW_DEFINE(Weapon, bow, .damage = 1);

typedef struct {
    int weight;
} Item;
TW_STRUCT(Item, weight);
TW_LIST(Items, Item);
TW_GRID(Cells, int);
TW_MAP(Purse, tw_string, int);
TW_MAP(Fears, Mood, float);

typedef struct {
    double luck;
    uint64_t big;
    WeaponId weapon;
    tw_image_id portrait;
    tw_entity foe;
    tw_string motto;
    tw_any prize;
    Items items;
    Cells cells;
    Purse purse;
    Fears fears;
    Mood mood;
    float speed;
    int16_t slots[3];
    uint8_t level;
    bool is_brave;
    char title[8];
} Hero;
TW_COMPONENT(Hero, luck, big, (WeaponId, weapon), portrait, foe, motto, prize, (Items, items),
             (Cells, cells), (Purse, purse), (Fears, fears), (Mood, mood), speed, slots, level,
             is_brave, title);

typedef struct {
    int health;
} Enemy;
TW_COMPONENT(Enemy, health);

typedef struct {
    int score, chosen, bought;
    float volume;
    char name[16];
} Progress;
TW_COMPONENT(Progress, score, chosen, bought, volume, name);

TW_MACHINE(Tactics, (Asleep, .lasts = 1, .then = "Awake"), Awake);

static void quest_fill_bag(Hero *hero) {
    Items_push(&hero->items, (Item){3});
    Items_push(&hero->items, (Item){5});
    Cells_resize(&hero->cells, 3, 2);
    *Cells_at(hero->cells, 2, 1) = 9;
    Purse_put(&hero->purse, tw_string_make("gold coins"), 12);
    Fears_put(&hero->fears, ANGRY, 0.25f);
    hero->prize = tw_any_make(TW(Item, 7));
}

static void quest_enter_field(tw_world *world) {
    tw_entity boss = tw_spawn(world, TW(tw_name, "Big Boss"), TW(Enemy, 10));
    tw_start_machine(world, boss, "Tactics");
    tw_spawn(world, TW(tw_name, "camera"), TW(tw_camera), TW(tw_transform, .position = {160, 90}));
    tw_entity player =
        tw_spawn(world, TW(tw_name, "player"), TW(tw_transform, .position = {100, 90}),
                 TW(tw_sprite, .size = {16, 16}, .tint = TW_ORANGE),
                 TW(Hero, .luck = 0.1, .big = UINT64_MAX, .weapon = Weapon_id("sword"), .foe = boss,
                    .motto = tw_string_make("Say \"hi\" #1"), .speed = 2, .slots = {-1, 0, 4},
                    .level = 3, .title = "Sir"));
    quest_fill_bag(tw_get(world, player, Hero));
}

static void quest_play(tw_world *world) {
    TW_EACH(world, (const Hero, hero), (tw_transform, at))
        at->position.x += tw_axis(0, "left", "right") * hero->speed;
    TW_EACH(world, (tw_entity, entity), (Enemy, enemy))
        if (tw_held_steps(0, "fire") == 100 || enemy->health <= 0)
            tw_shared(Progress)->score += 100 * tw_remove(world, entity);
    if (tw_count(world, Enemy) == 0 && tw_time()->step >= 200)
        tw_change_state("Won");
    if (tw_key_pressed(TW_KEY_S))
        tw_present("Shop");
    if (tw_key_pressed(TW_KEY_Q))
        tw_quit();
    if (tw_key_pressed(TW_KEY_E))
        tw_error("the bridge is out");
}

static void quest_draw_score(const tw_world *world) {
    (void)world;
    tw_draw_text(tw_xy(4, 4), 12, TW_WHITE, "Score %d", tw_shared(Progress)->score);
    tw_draw_text(tw_xy(400, 4), 12, TW_WHITE, "Offstage");
    tw_draw_text(tw_xy(4, 40), 12, tw_fade(TW_WHITE, 0), "Faded");
}

static void quest_title(tw_world *world) {
    (void)world;
    tw_label("Quest");
    if (tw_button(tw_markup("[color=#ff0000]Play[/color]")))
        tw_change_state("Playing");
    tw_button("Continue", .disabled = true);
    tw_slider("Volume", &tw_shared(Progress)->volume, .width = 200);
    tw_text_field("Name", &tw_shared(Progress)->name, .width = 200);
    if (tw_button("Levels"))
        tw_change_state("Levels");
}

static void quest_level_button(int level) {
    if (tw_button(tw_format("Level %d", level)))
        tw_shared(Progress)->chosen = level;
}

static void quest_levels(tw_world *world) {
    (void)world;
    TW_SCROLL(.height = 100, .width = 150) {
        for (int level = 1; level <= 30; level++)
            quest_level_button(level);
        TW_SCROLL(.height = 60, .id = "bonus") {
            for (int level = 31; level <= 50; level++)
                quest_level_button(level);
        }
    }
}

static void quest_enter_shop(tw_world *world) {
    tw_spawn(world, TW(tw_name, "camera"), TW(Enemy, 77));
}

static void quest_shop(tw_world *world) {
    for (int i = 1; i <= 2; i++)
        if (tw_button("Buy", .id = tw_format("%d", i)))
            tw_shared(Progress)->bought = i;
    if (tw_button("Leave"))
        tw_dismiss(world);
}

static void quest_hud(tw_world *world) {
    (void)world;
    tw_button("Map", .anchor = TW_BOTTOM_RIGHT, .no_focus = true);
}

static void quest_enter(tw_world *world) {
    tw_add(world, tw_game_entity(), TW(Progress));
}

TW_SCENE(Lobby, .enter = NULL);
TW_SCENE(Field, .enter = quest_enter_field, .systems = TW_SYSTEMS(quest_play), .view = quest_hud,
         .draw = TW_DRAW_SYSTEMS((quest_draw_score, .space = TW_SCREEN)));
TW_SCENE(Shop, .enter = quest_enter_shop, .view = quest_shop);
TW_STATE(Boot, .scene = "Lobby");
TW_STATE(Title, .scene = "Lobby", .view = quest_title);
TW_STATE(Levels, .scene = "Lobby", .view = quest_levels);
TW_STATE(Playing, .scene = "Field");
TW_STATE(Won, .pauses = true);

static inline tw_game_desc quest_desc(void) {
    return (tw_game_desc){.title = "Quest", .state = "Playing", .enter = quest_enter};
}
