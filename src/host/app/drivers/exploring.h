// `--explore JOURNAL`: one round of `tickwork explore`, which plays at random until the game fails.
//
// A game that crashes or hangs can say nothing, so before each move the journal is brought up to
// date. It holds the lines of the walk from the start to that move, a zero byte, and a line with
// the numbers of steps and places so far. What follows that is left over from earlier.
#pragma once

#include "host/app/drivers/driver.h"

bool tw_open_exploration(tw_runner *runner, const tw_game_desc *desc, tw_failure *failure);
