// The driver for `--replay`.
#pragma once

#include "host/app/app.h"

bool tw_open_replaying(tw_runner *runner, const tw_game_desc *desc, tw_failure *failure);
