// Chooses a run's driver by its flags.
#include "host/app/drivers/drivers.h"

bool tw_open_driver(tw_app *app, tw_failure *failure) {
    const tw_options *options = &app->options;
    if (options->walk_path)
        return tw_open_walk_driver(app, failure);
    if (options->explore_spec)
        return tw_open_explore_driver(app, failure);
    if (options->is_soak)
        tw_open_soak_driver(app);
    return !options->replay_path || tw_open_replay_driver(app, failure);
}
