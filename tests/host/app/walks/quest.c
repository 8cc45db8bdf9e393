// The quest as a program. Its argument plants a fault.
#include "support/quest.h"
#include <SDL3/SDL_video.h>
#include <tickwork/app.h>

static bool has_fault(const char *name) {
    return tw_argument(0) && strcmp(tw_argument(0), name) == 0;
}

static void plant_fault(tw_world *world) {
    (void)world;
    tw_world *field = tw_scene_world();
    if (tw_time()->step != 1 || !tw_in_state("Playing"))
        return;
    tw_entity player = tw_find(field, "player");
    if (has_fault("tone"))
        tw_spawn(field, TW(tw_look, .tone_map = TW_TONE_FILMIC));
    if (has_fault("pixel"))
        tw_get(field, player, tw_transform)->position.x += 1;
    if (has_fault("digit"))
        tw_shared(Progress)->score = 8;
    if (has_fault("image"))
        tw_get(field, player, tw_sprite)->image = tw_image("lost.png");
}

static void hide_window(const tw_game *game) {
    if (!has_fault("hide") || tw_game_frame_time(game)->frame != 3)
        return;
    SDL_Window **windows = SDL_GetWindows(NULL);
    SDL_MinimizeWindow(windows[0]);
    SDL_free((void *)windows);
}

static void leave(tw_world *world) {
    (void)world;
    if (has_fault("exit"))
        tw_error("the door is stuck");
}

int main(int argc, char **argv) {
    tw_game_desc game = quest_desc();
    game.systems = TW_SYSTEMS(plant_fault);
    game.exit = leave;
    game.begin_frame = hide_window;
    game.screen.scaling = TW_SCALE_EXPAND;
    return tw_run(&game, argc, argv);
}
