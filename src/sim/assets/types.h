// Every type of asset in the program. They are registered before `main`, and only read afterwards.
#pragma once

#include <tickwork/assets.h>

/// In the order of their names. NULL past the last one.
const tw_asset_type *tw_asset_type_at(uint32_t index);
