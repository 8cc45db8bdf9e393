// Game time as a function of step counts.
#pragma once

#include <tickwork/time.h>

tw_step_time tw_step_time_at(int steps_per_second, uint64_t step, uint64_t scene_steps);
