// What opening a GPU needs to know about the operating system.
#pragma once

/// A window, as host/platform opens it and a renderer's back end draws into it.
typedef struct SDL_Window tw_native_window;

// TW_GPU_ADVICE tells a player with no usable GPU what to do. TW_DISPLAY_IS_OPTIONAL is 1 where a
// program may find no window system, as on a server, and must draw pictures without one.
#if defined(__APPLE__)
#define TW_GPU_ADVICE "Tickwork needs a Mac that supports Metal."
#define TW_DISPLAY_IS_OPTIONAL 0
#elif defined(_WIN32)
#define TW_GPU_ADVICE "Install your graphics card's current driver, which brings Vulkan."
#define TW_DISPLAY_IS_OPTIONAL 0
#else
#define TW_GPU_ADVICE                                                                              \
    "Install a Vulkan driver: mesa-vulkan-drivers on Debian, Ubuntu and Fedora, or vulkan-intel, " \
    "vulkan-radeon or vulkan-swrast on Arch. Mesa's works even with no graphics card."
#define TW_DISPLAY_IS_OPTIONAL 1
#endif
