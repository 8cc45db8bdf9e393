// Waking and sleeping. An island is the dynamic bodies that contacts and joints connect, and it
// sleeps and wakes as one.
#pragma once

#include "sim/physics/solver/joint_solver.h"
#include "sim/physics/state.h"

/// Wakes a body and its island. One that is static or inactive, such as body 0, is left alone.
void tw_wake_body(tw_sim *sim, uint32_t body);

/// Puts one body to sleep, whatever it touches.
void tw_sleep_body(tw_sim *sim, uint32_t body);

/// Adds the body's pairs to `live` or `sensing`, so that the narrow phase looks at them.
void tw_activate_pairs(tw_sim *sim, uint32_t body);

/// Wakes each dynamic body that joints and islands connect to one that is awake.
void tw_spread_waking(tw_sim *sim, const tw_joint_jobs *joints);

/// Puts the islands that have come to rest to sleep. `awake` is in the solver's order.
void tw_sleep_islands(tw_sim *sim, tw_slots awake, const tw_joint_jobs *joints);
