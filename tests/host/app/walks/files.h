// The files of a test's walks.
#pragma once

#include "support/process.h"
#include <stdio.h>
#include <unistd.h>

static inline void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0 && fclose(file) == 0);
}

static inline bool exists(const char *path) {
    return access(path, F_OK) == 0;
}
