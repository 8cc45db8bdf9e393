#include "host/app/drivers/exploring.h"
#include "host/app/drivers/replaying.h"
#include "host/app/drivers/soaking.h"
#include "host/app/drivers/walking.h"

bool tw_open_driver(tw_runner *runner, const tw_game_desc *desc, tw_failure *failure) {
    const tw_options *options = &runner->options;
    if (options->walk_path)
        return tw_open_walk(runner, desc, failure);

    if (options->explore_spec)
        return tw_open_exploration(runner, desc, failure);

    if (options->is_soak)
        tw_open_soak(runner, desc);

    return !options->replay_path || tw_open_replaying(runner, desc, failure);
}
