// Compares what two builds did in one step, stage by stage. A stage is one system, and
// play/compare/trace.h describes the input.
#pragma once

#include "base/buffer.h"

/// Prints the system, the place and both values. False, with nothing printed, if the step ends with
/// the same values in both.
bool tw_print_first_difference(const tw_buffer traces[2]);
