// Which back end a machine gets by default. Vulkan is Mesa's in software; so is GL, but it can pose
// as a graphics card.
#include "host/render/internal.h"
#include "support/test.h"
#include <SDL3/SDL.h>

typedef SDL_FunctionPointer finder(const char *name);
typedef const char *string_getter(uint32_t which);

static finder *find_real;

static struct pose {
    bool is_card;         ///< EGL does not call its device one of software.
    const char *renderer; ///< NULL for its real name.
    int names_read;
} pose;

static const char *device_extensions(void *device, int32_t which) {
    return "EGL_EXT_device_drm";
}

static const char *renderer_name(uint32_t which) {
    pose.names_read++;
    return pose.renderer ? pose.renderer : ((string_getter *)find_real("glGetString"))(which);
}

static SDL_FunctionPointer find_posing(const char *name) {
    if (pose.is_card && SDL_strcmp(name, "eglQueryDeviceStringEXT") == 0)
        return (SDL_FunctionPointer)device_extensions;
    return SDL_strcmp(name, "glGetString") == 0 ? (SDL_FunctionPointer)renderer_name
                                                : find_real(name);
}

// The linker gives the engine this in place of SDL's function.
// NOLINTBEGIN(*-reserved-identifier,cert-dcl*,readability-identifier-naming)
SDL_FunctionPointer __real_SDL_LoadFunction(SDL_SharedObject *library, const char *name);
SDL_FunctionPointer __wrap_SDL_LoadFunction(SDL_SharedObject *library, const char *name);

SDL_FunctionPointer __wrap_SDL_LoadFunction(SDL_SharedObject *library, const char *name) {
    SDL_FunctionPointer real = __real_SDL_LoadFunction(library, name);
    if (SDL_strcmp(name, "eglGetProcAddress") != 0)
        return real;
    find_real = (finder *)real;
    return (SDL_FunctionPointer)find_posing;
}
// NOLINTEND(*-reserved-identifier,cert-dcl*,readability-identifier-naming)

static bool chooses_gl(tw_graphics_api api, struct pose wanted) {
    pose = wanted;
    tw_backend *backend = tw_backend_open(&(tw_renderer_desc){.api = api}, NULL);
    assert_non_null(backend);
    bool is_gl = backend->keep_texture != NULL; // Only GL's is ever brought back.
    backend->destroy(backend);
    return is_gl;
}

static void gl_on_a_card_is_preferred_to_vulkan_in_software(void **state) {
    struct pose card = {.is_card = true, .renderer = "Mesa Intel(R) HD Graphics 3000 (SNB GT2)"};
    assert_true(chooses_gl(TW_API_ANY, card));
    assert_false(chooses_gl(TW_API_GPU, card));
}

static void where_both_are_software_vulkan_is_kept(void **state) {
    if (SDL_GetPathInfo("/dev/dri", NULL) || SDL_GetPathInfo("/dev/nvidiactl", NULL))
        skip();
    assert_false(chooses_gl(TW_API_ANY, (struct pose){0}));
    assert_int_equal(pose.names_read, 0); // No time went on a GL context.
    // As with a card that only shows pictures, for which Mesa draws them on the CPU.
    assert_false(chooses_gl(TW_API_ANY, (struct pose){.is_card = true}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gl_on_a_card_is_preferred_to_vulkan_in_software),
        cmocka_unit_test(where_both_are_software_vulkan_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
