// The driver of `--walk`.
#pragma once

#include "host/app/drivers/driver.h"

/// An opener; see `tw_open_driver`.
bool tw_open_walk(tw_runner *runner, const tw_game_desc *desc, tw_failure *failure);
