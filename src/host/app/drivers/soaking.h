// `--soak`: random play straight on, which leaves a replay if the game fails.
#pragma once

#include "host/app/drivers/driver.h"

void tw_open_soak(tw_runner *runner, const tw_game_desc *desc);
