// Runs each test in an empty folder of its own.
#pragma once

#include "support/posix.h"
#include <ftw.h>
#include <tickwork/formats.h>

static inline int enter_scratch(void **state) {
    char *name = *state = strdup("scratch-XXXXXX");
    return name && mkdtemp(name) ? chdir(name) : -1;
}

static inline int remove_entry(const char *path, const struct stat *status, int type,
                               struct FTW *place) {
    return type == FTW_DP ? rmdir(path) : unlink(path);
}

static inline int leave_scratch(void **state) {
    int result = chdir("..") == 0 ? nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS) : -1;
    free(*state);
    return result;
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, enter_scratch, leave_scratch)

static inline void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

/// Tests tell their files apart by width.
static inline void write_png(const char *path, int width) {
    tw_pixels pixels = tw_pixels_make(width, 1);
    assert_true(tw_png_write(path, &pixels, NULL));
    tw_pixels_free(&pixels);
}
