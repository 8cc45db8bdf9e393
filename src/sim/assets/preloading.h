// Loading a file by its name alone, before anything asks for it.
#pragma once

#include "sim/assets/assets.h"

/// Loads `name`, which must outlive the assets, as an image or as the type that has its extension,
/// with the images that it uses. What fails is logged once. False if no type has the extension.
bool tw_assets_preload(tw_assets *assets, const char *name);
