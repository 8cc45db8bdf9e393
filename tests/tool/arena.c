// A small ONLINE game for four, with menus, a pause, saves and each player's pointer. It has a
// fault planted for each of its arguments, and none without one. Only a match shows them.
//
//     static  A rule reads a static counter.
//     local   A rule asks which players are local.
//     hidden  A rule keeps state outside the game, in a table with a row for each world.
//     drawn   Drawing changes what a rule reads.
//     crowd   An invariant holds only for one player.
//     loaded  Loading a slot is an error.
#include <string.h>
#include <tickwork/tickwork.h>

enum {
    SEATS = 4
};

typedef struct {
    int player, hits;
} Hero;
TW_COMPONENT(Hero, player, hits);

typedef struct {
    int best;
} Record;
TW_COMPONENT(Record, best);

static bool has_fault(const char *name) {
    return tw_argument(0) && strcmp(tw_argument(0), name) == 0;
}

TW_INVARIANT(there_is_room) {
    return !has_fault("crowd") || tw_count(world, Hero) <= 1;
}

TW_INVARIANT(hits_are_never_negative) {
    TW_EACH(world, (const Hero, hero))
        if (hero->hits < 0)
            return false;
    return true;
}

static int counter, picture_count;

static void seat_players(tw_world *world) {
    unsigned seated = 0;
    TW_EACH(world, (tw_entity, entity), (const Hero, hero)) {
        seated |= 1U << hero->player;
        if (!tw_player(hero->player).is_present)
            tw_remove(world, entity);
    }
    for (int player = 0; player < SEATS; player++)
        if (tw_player(player).is_present && !(seated >> player & 1))
            tw_set_name(world,
                        tw_spawn(world, TW(Hero, .player = player), TW(tw_transform),
                                 TW(tw_sprite, .size = {8, 8})),
                        "hero%d", player);
}

/// Each machine has its own, as it would in a process of its own.
static int *hidden_count(const tw_world *world) {
    static struct {
        const tw_world *world;
        int count;
    } rows[256];
    int i = 0;
    while (i < TW_COUNT(rows) - 1 && rows[i].world && rows[i].world != world)
        i++;
    rows[i].world = world;
    return &rows[i].count;
}

static void plant_faults(const tw_world *world, Hero *hero) {
    if (has_fault("hidden"))
        hero->hits = ++*hidden_count(world);
    if (has_fault("static"))
        hero->hits = ++counter;
    const tw_slot_result *result = has_fault("loaded") ? tw_slot_result_at(0) : NULL;
    if (result && result->action == TW_SLOT_LOAD && result->has_worked)
        tw_error("the slot %s is loaded", result->slot);
    if (has_fault("local"))
        hero->hits += tw_is_local_player(hero->player);
    if (has_fault("drawn"))
        hero->hits = picture_count;
}

static void play(tw_world *world) {
    TW_EACH(world, (Hero, hero), (tw_transform, at)) {
        at->position = tw_vec2_add(at->position, tw_movement(hero->player));
        if (tw_pressed(hero->player, "fire")) {
            hero->hits += tw_random_int(tw_stream("hits"), 1, 3);
            tw_shared(Record)->best = hero->hits;
            tw_spawn(world, TW(tw_transform, .position = at->position),
                     TW(tw_velocity, .linear = {60, 0}), TW(tw_lifetime, .seconds = 0.5f));
        }
        if (tw_pressed(hero->player, "pause"))
            tw_present("Pause");
        plant_faults(world, hero);
    }
}

static void count_picture(const tw_world *world) {
    (void)world;
    picture_count++;
}

static void title(tw_world *world) {
    (void)world;
    if (tw_button("Play"))
        tw_change_state("Playing");
}

static void pause_menu(tw_world *world) {
    if (tw_button("Resume"))
        tw_dismiss(world);
    if (tw_button("Save"))
        tw_save("quick");
    if (tw_button("Load"))
        tw_load("quick");
    if (tw_button("Quit"))
        tw_quit();
}

TW_SCENE(Porch, .view = title);
TW_SCENE(Pause, .view = pause_menu);
TW_SCENE(Ring, .systems = TW_SYSTEMS(seat_players, play), .draw = TW_DRAW_SYSTEMS(count_picture));
TW_STATE(Title, .scene = "Porch");
TW_STATE(Playing, .scene = "Ring");

static void enter(tw_world *world) {
    (void)world;
    tw_set_max_players(SEATS);
}

int main(int argc, char **argv) {
    tw_game_desc desc = {.state = "Title",
                         .enter = enter,
                         .screen = {.width = 320, .height = 180},
                         .saves.profile = TW_TYPE(Record)};
    return tw_run(&desc, argc, argv);
}
