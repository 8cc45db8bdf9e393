// What opening a GPU needs to know about the operating system.
#pragma once

#include <tickwork/base.h>

/// A window, as host/platform opens it and a renderer's back end draws into it.
typedef struct SDL_Window tw_native_window;

/// A desktop's window is made for one graphics API, so each API that is tried asks for its own.
typedef struct tw_window_maker {
    /// Closes the window that it made before, if any. The caller of the renderer closes the last.
    tw_native_window *(*make)(void *user, bool is_for_gl, tw_failure *failure);
    void *user;
} tw_window_maker;

/// What `--renderer` chooses.
typedef enum tw_graphics_api {
    TW_API_ANY,  ///< What TICKWORK_RENDERER names, or else the best of the others that works.
    TW_API_GPU,  ///< SDL's GPU API.
    TW_API_GL,   ///< OpenGL 3.3, or else the next.
    TW_API_GLES, ///< OpenGL ES 3.0, which in a browser is WebGL2.
} tw_graphics_api;

// TW_GPU_NAME is what SDL's GPU API draws with, and TW_GPU_ADVICE tells a player with no usable GPU
// what to do. TW_DISPLAY_IS_OPTIONAL is 1 where a program may find no window system, as on a
// server, and must draw pictures without one. TW_GL_CALL is how GL's functions are called.
#if defined(__APPLE__)
#define TW_GPU_NAME "Metal"
#define TW_GPU_ADVICE "Tickwork needs a Mac that supports Metal or OpenGL 3.3."
#define TW_DISPLAY_IS_OPTIONAL 0
#define TW_GL_CALL
#elif defined(_WIN32)
#define TW_GPU_NAME "Vulkan"
#define TW_GPU_ADVICE \
    "Install your graphics card's current driver, which brings Vulkan or OpenGL 3.3."
#define TW_DISPLAY_IS_OPTIONAL 0
#define TW_GL_CALL __stdcall
#else
#define TW_GPU_NAME "Vulkan"
#define TW_GPU_ADVICE                                                                           \
    "Install Mesa, which works even with no graphics card: mesa-vulkan-drivers, or libegl1, "   \
    "libgl1 and libgl1-mesa-dri, on Debian and Ubuntu; mesa-vulkan-drivers on Fedora; mesa on " \
    "Arch."
#define TW_DISPLAY_IS_OPTIONAL 1
#define TW_GL_CALL
#endif
