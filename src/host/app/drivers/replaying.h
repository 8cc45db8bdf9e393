// The driver for `--replay`.
#pragma once

#include "host/app/runner.h"

bool tw_open_replaying(tw_runner *runner, const tw_game_desc *desc, tw_failure *failure);
