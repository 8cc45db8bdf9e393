// A WebGL2 context, as the GL back end needs it.
#pragma once

#include "host/render/gl/context.h"

/// On the page's canvas, or else on one of its own that is never shown. NULL with no WebGL2.
tw_gl_context *tw_gl_open_canvas_context(bool has_window, tw_failure *failure);
