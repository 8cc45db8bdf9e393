// Decodes the icon that the build put in the program, and gives it to the window system.
#include "host/platform/icon.h"

#include <tickwork/formats.h>

enum {
    LEAST_SIDE = 128
};

// It is set before `main`, when there is no app to keep it.
static struct {
    const unsigned char *png;
    size_t size;
} icon;

void tw_set_icon(const unsigned char *png, size_t size) {
    icon.png = png;
    icon.size = size;
}

void tw_show_icon(SDL_Window *window) {
    if (!icon.png)
        return;
    tw_pixels pixels;
    tw_failure failure;
    if (!tw_png_decode(icon.png, icon.size, "the game's icon", &pixels, &failure)) {
        tw_log(TW_LOG_WARNING, "window", "%s", failure.text);
        return;
    }
    SDL_Surface *small = SDL_CreateSurfaceFrom(pixels.width, pixels.height, SDL_PIXELFORMAT_RGBA32,
                                               pixels.rgba, 4 * pixels.width);
    // A window system would blur pixel art as it enlarged it.
    int scale = (LEAST_SIDE + pixels.width - 1) / pixels.width;
    SDL_Surface *large =
        SDL_ScaleSurface(small, scale * pixels.width, scale * pixels.height, SDL_SCALEMODE_NEAREST);
    SDL_SetWindowIcon(window, large); // Some window systems have no icons.
    SDL_DestroySurface(large);
    SDL_DestroySurface(small);
    tw_pixels_free(&pixels);
}
