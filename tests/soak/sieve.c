// A game for two behind a menu, with the fault that its argument names, unless MENDED is set. It
// takes two steps a second, so that an hour is soon over.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tickwork/tickwork.h>

typedef struct {
    int presses[2], quits;
    float level;
} Tally;
TW_COMPONENT(Tally, presses, quits, level);

static bool has_fault(const char *name) {
    return !getenv("MENDED") && tw_argument(0) && strcmp(tw_argument(0), name) == 0;
}

static bool is_late(void) {
    return tw_shared(Tally)->presses[1] > 20;
}

static void title(tw_world *world) {
    (void)world;
    if (tw_button("Quit")) {
        tw_shared(Tally)->quits++;
        tw_quit();
    }
    if (tw_button("Play"))
        tw_change_state("Playing");
}

static void hoard(void) {
    static struct link {
        struct link *older;
        char filling[200];
    } *volatile newest;
    struct link *link = malloc(sizeof *link);
    if (link) {
        link->older = newest;
        newest = link;
    }
}

static void play(tw_world *world) {
    (void)world;
    Tally *tally = tw_shared(Tally);
    for (int player = 0; player < 2; player++)
        tally->presses[player] += tw_pressed(player, "fire");
    if (tw_pressed(0, "jump"))
        tw_save("quick");
    if (tw_pressed(0, "pause"))
        tw_change_state("Title");

    if (has_fault("leak"))
        hoard();
    if (has_fault("error") && is_late())
        tw_error("the sieve has a hole");
    if (has_fault("nan") && is_late())
        tally->level = strtof("nan", NULL);
}

static void draw(const tw_world *world) {
    (void)world;
    tw_draw_text(tw_xy(4, 4), 12, TW_WHITE, "Step %d", (int)tw_time()->step);
    if (has_fault("picture") && is_late())
        tw_error("the picture has a hole");
}

TW_INVARIANT(the_sieve_holds) {
    (void)world;
    return !has_fault("invariant") || !is_late();
}

TW_SCENE(Yard, .systems = TW_SYSTEMS(play), .draw = TW_DRAW_SYSTEMS(draw));
TW_SCENE(Porch, .view = title);
TW_STATE(Title, .scene = "Porch");
TW_STATE(Playing, .scene = "Yard");

static void enter(tw_world *world) {
    tw_add(world, tw_game_entity(), TW(Tally));
    tw_set_max_players(2);
}

static void leave(tw_world *world) {
    (void)world;
    const Tally *tally = tw_shared(Tally);
    printf("The players fired %d and %d times, and quit %d times.\n", tally->presses[0],
           tally->presses[1], tally->quits);
    if (has_fault("last_words"))
        tw_error("the sieve was left out");
}

int main(int argc, char **argv) {
    tw_game_desc game = {.state = "Title", .steps_per_second = 2, .enter = enter, .exit = leave};
    return tw_run(&game, argc, argv);
}
