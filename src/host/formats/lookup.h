// Finding a file as Windows and macOS do, on every system.
#pragma once

#include <tickwork/base.h>

/// Whether two names differ only in letter case, or in whether accents are characters of their own.
bool tw_names_match(const char *a, const char *b);

typedef enum tw_lookup {
    TW_LOOKUP_MISSING,
    TW_LOOKUP_FOUND,
    TW_LOOKUP_AMBIGUOUS, ///< Several files match, and none is spelt that way.
} tw_lookup;

/// Looks for `name`, which is tidy, in `folder`, which is "" or ends with a slash. Each part of the
/// name takes its exact spelling if that leads to a file, and otherwise any that matches. When it
/// is found, `path` is set, for the caller to free; when it is ambiguous, `failure` is.
tw_lookup tw_file_look_up(const char *folder, const char *name, char **path, tw_failure *failure);
