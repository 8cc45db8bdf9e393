// The names of assets, which are paths that mean the same on every system.
#pragma once

#include <tickwork/base/macros.h>

/// Whether it starts at a root or a drive, as either Windows or the others would write one.
bool tw_name_is_absolute(const char *name);

/// Rewrites `name` with single forward slashes, no ".", and ".." only at its start.
void tw_name_tidy(char *name);

/// The length of the longest of `extensions`, such as ".tmx .tmj", that `name` ends with in any
/// letter case; or 0. `extensions` may be NULL.
size_t tw_name_extension_in(const char *name, const char *extensions);
