// A guest's clock. It runs ahead of the steps that it has heard of by about a round trip, so that
// its input reaches the host just in time:
//
//     closed ........ shown ........ the step that new input is for
//             lead            delay
//
// The lead is prediction, which has a limit; the rest of the round trip is delay. The lead is kept
// by stretching time, and the delay makes up at once for what the lead lacks. All lengths are in
// steps.
#pragma once

#include <tickwork/base/macros.h>

/// All zeros has yet to start.
typedef struct tw_pacing {
    bool has_started;
    bool is_watching;
    float lead;    ///< Its mean, as packets come early and late.
    float margin;  ///< How far the lead rises above its mean, about once in 3,000 steps.
    float stretch; ///< Of the pace: 0.01 runs 1% fast.
    int delay;
} tw_pacing;

typedef struct tw_link_timing {
    float round_trip, deviation;
    float steps_per_second; ///< With the time scale.
    int limit;              ///< Of the lead. With 0, as for a spectator, there is no input.
} tw_link_timing;

/// Whether the clock is so far behind that it should jump. That is so at its start, and when a
/// spectator gets a seat.
bool tw_pacing_is_lost(const tw_pacing *pacing, const tw_link_timing *link, int64_t lead);

/// Starts anew, and returns the lead to jump to.
int tw_pacing_jump(tw_pacing *pacing, const tw_link_timing *link);

/// Call it when a step is due, with the lead before that step. False if the step must wait.
bool tw_pacing_tick(tw_pacing *pacing, const tw_link_timing *link, int64_t lead);
