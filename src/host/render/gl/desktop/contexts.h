// GL contexts on a desktop, whose driver is found as the program runs. Each is for OpenGL 3.3 core,
// or with `is_es` for OpenGL ES 3.0, and is NULL if the driver has no such thing.
#pragma once

#include "host/render/gl/context.h"

/// One that draws into a window from `maker`, on the main thread.
tw_gl_context *tw_gl_open_window_context(tw_window_maker maker, bool is_es, tw_failure *failure);

/// One with no window, and where a system may have no display, with no need of that either.
tw_gl_context *tw_gl_open_offscreen_context(bool is_es, tw_failure *failure);

/// Whether a graphics card, and not the CPU, would draw for such a context. It needs no window.
bool tw_gl_has_card(bool is_es);
