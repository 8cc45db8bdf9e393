// What a soak looks out for: faults after each step, and memory that grows. A soak's replay is
// watched in the same way, and so fails as the soak did.
#pragma once

#include "host/app/drivers/driver.h"

typedef struct tw_soak_monitor tw_soak_monitor;

/// For a run of `steps`, whose driver holds `driver_bytes` that are not to count as the game's.
tw_soak_monitor *tw_soak_monitor_create(tw_app *app, uint64_t steps, size_t driver_bytes);

/// Call it when the game is made, and after each step. False if it has failed the run.
bool tw_soak_monitor_step(tw_soak_monitor *monitor);

/// Prints what it saw, and judges the memory of a run that has had all its steps.
void tw_soak_monitor_end(tw_soak_monitor *monitor);

/// Judges the exit hooks, and frees it. Call it once the game is gone. NULL is ignored.
void tw_soak_monitor_close(tw_soak_monitor *monitor);

/// Fails the run, and names the seed that repeats it.
void tw_soak_fail(tw_app *app, const char *cause);
