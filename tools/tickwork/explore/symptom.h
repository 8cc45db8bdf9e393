// Tells whether two runs failed the same way.
#pragma once

#include "host/os/process.h"

/// How a run failed, without what differs between two runs that meet one bug, such as the step.
typedef struct tw_symptom {
    char text[256]; ///< Empty if it showed no fault of the game's.
} tw_symptom;

tw_symptom tw_symptom_of(const tw_process *process);
