// The library through which SDL reads pads, on a system where it must stay loaded; or NULL. Wine's
// and Proton's XInput keeps a thread, which crashes if it wakes after SDL has unloaded its code.
#pragma once

#include <stddef.h>

#ifdef _WIN32
#define TW_RESIDENT_PAD_DRIVER "xinput1_4.dll"
#else
#define TW_RESIDENT_PAD_DRIVER NULL
#endif
