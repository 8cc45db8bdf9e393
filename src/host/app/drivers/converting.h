// The driver for `--to-walk`.
#pragma once

#include "host/app/app.h"

/// It takes over the replay, which must be at its start.
tw_driver tw_converting_driver(tw_replay *replay);
