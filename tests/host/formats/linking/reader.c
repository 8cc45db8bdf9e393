// A game that uses one file of each kind, none of which its build has seen. With `-- quiet`, it
// uses none.
#include <string.h>
#include <tickwork/tickwork.h>

static void enter(tw_world *world) {
    tw_spawn(world, TW(tw_music, .sound = tw_sound("tune.ogg")));
    tw_preload(world, "map.tmj", "face.ttf", "lost.tmx");
}

static void beep(tw_world *world) {
    tw_play_sound(tw_sound("beep.wav"));
}

int main(int argc, char **argv) {
    tw_scene_desc scene = {.enter = enter, .systems = TW_SYSTEMS(beep)};
    if (strcmp(argv[argc - 1], "quiet") == 0)
        scene = (tw_scene_desc){0};
    return tw_run(&(tw_game_desc){.title = "Reader", .scene = &scene}, argc, argv);
}
