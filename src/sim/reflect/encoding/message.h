// Messages are part of encoding.h.
#pragma once

#include "sim/reflect/encoding/encoding.h"
