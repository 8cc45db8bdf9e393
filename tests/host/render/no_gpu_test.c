// What a machine with no GPU driver is told.
#include "support/test.h"
#include <SDL3/SDL.h>
#include <tickwork/gpu.h>

static void with_no_driver_the_failure_says_what_to_install(void **state) {
#ifdef __linux__
    // Newer Vulkan loaders read the first of these, and older ones the second.
    SDL_setenv_unsafe("VK_DRIVER_FILES", "no-such-driver.json", 1);
    SDL_setenv_unsafe("VK_ICD_FILENAMES", "no-such-driver.json", 1);
    SDL_setenv_unsafe("__EGL_VENDOR_LIBRARY_FILENAMES", "no-such-driver.json", 1);
    tw_failure failure;
    assert_null(tw_renderer_create(&failure));
    assert_contains(failure.text, "mesa-vulkan-drivers");
    assert_contains(failure.text, "OpenGL: EGL has no driver");
    assert_contains(failure.text, "on Arch.");

    SDL_setenv_unsafe("TICKWORK_RENDERER", "metal", 1);
    assert_null(tw_renderer_create(&failure));
    assert_string_equal(failure.text, "TICKWORK_RENDERER must be gpu, gl or gles, not \"metal\"");
#else
    skip();
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_driver_the_failure_says_what_to_install),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
