// A game of four seats for matches between processes. It logs who comes and goes, and which seat is
// this machine's. A test works it through files in the working folder:
//
//     $NAME.ACTION  this machine's player presses ACTION, and the file is removed
//     $NAME.stray   this machine's rules go wrong once
//
// "fire" saves a slot and changes the profile, "jump" loads that slot, and "pause" quits.
#include <stdio.h>
#include <stdlib.h>
#include <tickwork/online.h>
#include <tickwork/tickwork.h>

typedef struct Purse {
    int coins;
} Purse;
TW_COMPONENT(Purse, coins);

typedef struct Trophies {
    int count;
} Trophies;
TW_COMPONENT(Trophies, count);

#ifdef WIDER
TW_TAG(Extra);
#endif

typedef struct Rules {
    int first_byte;
} Rules;
TW_ASSET(Rules);

static bool load_rules(tw_loader *loader, const char *name, Rules *rules, tw_failure *failure) {
    tw_bytes bytes;
    if (!tw_loader_file(loader, name, &bytes, failure))
        return false;
    rules->first_byte = bytes.size > 0 ? bytes.data[0] : 0;
    return true;
}
TW_LOADER(Rules, .load = load_rules);

static bool is_told_to(const char *verb) {
    char path[64];
    (void)snprintf(path, sizeof path, "%s.%s", getenv("NAME") ? getenv("NAME") : "", verb);
    return remove(path) == 0;
}

static int stray_coins;

static void play(tw_world *world) {
    (void)world;
    (void)Rules_of(Rules_id("rules.txt"));
    tw_shared(Purse)->coins += stray_coins;
    for (int player = 0; player < 4; player++) {
        if (tw_player(player).joined)
            tw_log(TW_LOG_INFO, "parlour", "player %d is greeted by %s", player,
                   tw_argument(0) ? tw_argument(0) : "nobody");
        if (tw_player(player).left)
            tw_log(TW_LOG_INFO, "parlour", "player %d has left", player);
        if (tw_pressed(player, "fire")) {
            tw_shared(Trophies)->count++;
            tw_save("shared");
        }
        if (tw_pressed(player, "jump"))
            tw_load("shared");
        if (tw_pressed(player, "pause"))
            tw_quit();
    }
    for (int i = 0; tw_slot_result_at(i); i++)
        tw_log(TW_LOG_INFO, "parlour", "%s %s",
               tw_slot_result_at(i)->action == TW_SLOT_LOAD ? "loading" : "saving",
               tw_slot_result_at(i)->has_worked ? "has worked" : "has failed");
}

static void tell_seat(void) {
    static unsigned told;
    const tw_match_status *match = tw_match_now();
    for (int i = 0; i < match->machine_count; i++) {
        if (match->machines[i].is_local && match->machines[i].players != told) {
            told = match->machines[i].players;
            tw_log(TW_LOG_INFO, "parlour", "my seat is %d", told ? __builtin_ctz(told) : -1);
        }
    }
}

static void obey(const tw_game *game) {
    (void)game;
    static const char *const actions[] = {"fire", "jump", "pause"};
    for (int i = 0; i < TW_COUNT(actions); i++) {
        if (is_told_to(actions[i])) {
            tw_post(&(tw_input_event){.kind = TW_INPUT_ACTION, .action = actions[i], .value = 1});
            tw_post(&(tw_input_event){.kind = TW_INPUT_ACTION, .action = actions[i]});
        }
    }
    if (is_told_to("stray") || stray_coins)
        stray_coins = tw_shared(Purse)->coins == 0;
    tell_seat();
}

static void enter(tw_world *world) {
    tw_add(world, tw_game_entity(), TW(Purse));
    tw_set_max_players(4);
}

TW_SCENE(Parlour, .systems = TW_SYSTEMS(play));
TW_STATE(Sitting, .scene = "Parlour");

int main(int argc, char **argv) {
    tw_enable_online();
    return tw_run(&(tw_game_desc){.title = "Parlour",
                                  .state = "Sitting",
                                  .enter = enter,
                                  .begin_frame = obey,
                                  .saves.profile = TW_TYPE(Trophies)},
                  argc, argv);
}
