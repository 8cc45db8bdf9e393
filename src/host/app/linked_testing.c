// Defines `tw_linked_testing`. Nothing else here may be seen outside, or a shipped game, which has
// its own, would link this file too.
#include "host/app/drivers/drivers.h"

static bool open_driver(tw_app *app, tw_failure *failure) {
    const tw_options *options = &app->options;
    if (options->walk_path)
        return tw_open_walk_driver(app, failure);
    if (options->explore_spec)
        return tw_open_explore_driver(app, failure);
    if (options->is_soak)
        tw_open_soak_driver(app);
    return !options->replay_path || tw_open_replay_driver(app, failure);
}

const tw_testing_calls *const tw_linked_testing = &(const tw_testing_calls){
    .add_flags = tw_testing_add_flags,
    .check_flags = tw_testing_check_flags,
    .open_driver = open_driver,
    .watch_errors = tw_watch_errors,
    .create_sync_test = tw_sync_test_create,
    .step_sync_test = tw_sync_test_step,
    .destroy_sync_test = tw_sync_test_destroy,
    .dump = tw_game_dump,
};
