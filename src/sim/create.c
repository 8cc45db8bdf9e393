// Putting a game together, and taking it apart. This is the one file that knows both the game and
// the layers above it, so it fills in the table through which the step calls them.
#include "sim/create.h"

#include "sim/behaviour/machine_states.h"
#include "sim/maps/linking.h"
#include "sim/paths/edits.h"
#include "sim/save/renames/renames.h"
#include "sim/save/saves.h"

static bool check(const tw_game_desc *desc, tw_failure *failure) {
    return tw_check_machines(failure) && tw_check_renames(desc, failure);
}

static const tw_game_layers layers = {
    .check = check,
    .apply_edit = tw_apply_edit,
    .reconcile_maps = tw_reconcile_any_maps,
    .reconcile_tile_sprites = tw_reconcile_any_tile_sprites,
    .saves =
        {
            .before_enter = tw_saves_receive_opening,
            .after_enter = tw_saves_receive_volumes,
            .serve = tw_saves_serve,
            .send = tw_saves_send,
            .receive = tw_saves_receive,
            .before_finish_stage = tw_saves_fork,
            .autosave = tw_saves_autosave,
            .snapshot = tw_saves_save,
            .restore = tw_saves_load,
        },
};

tw_game *tw_game_create_again(const tw_game_desc *desc, const tw_run_desc *run,
                              const tw_step_input *opening, tw_failure *failure) {
    const tw_run_desc plain_run = {0};
    run = run ? run : &plain_run;
    tw_saves *saves = tw_saves_create(run->storage);
    tw_game *game = tw_game_make(desc, run, &layers, saves, failure);
    if (!game) {
        tw_saves_destroy(saves);
        return NULL;
    }
    tw_game_enter(game, __func__, TW_IN_STEP);
    tw_saves_open(game, run);
    tw_game_start(game, opening);
    tw_game_leave(game);
    return game;
}

void tw_game_destroy(tw_game *game) {
    if (!game || !tw_saves_end_game(game))
        return;
    tw_saves *saves = tw_game_saves(game);
    tw_game_free(game);
    tw_saves_destroy(saves);
}
