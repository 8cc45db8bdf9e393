// The check of an output's path, which the tool makes too.
#pragma once

#include <tickwork/base.h>

/// Finds the commonest faults in a path before a long run, without touching the file. A NULL path
/// is fine.
bool tw_check_output_path(const char *flag, const char *path, tw_failure *failure);
