// The calls of POSIX with which tests make their files. On Windows, each is a stand-in, or skips
// the test that needs it.
#pragma once

#include "support/test.h"
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32

#define ONLY_ON_POSIX() skip()
#define O_NONBLOCK 0
#define mkdir(path, permissions) mkdir(path)
#define realpath(path, buffer) _fullpath(buffer, path, 0)
#define link(target, path) (skip(), -1)
#define symlink(target, path) (skip(), -1)
#define mkfifo(path, permissions) (skip(), -1)

static inline char *mkdtemp(char *pattern) {
    char *digits = pattern + strlen(pattern) - strlen("XXXXXX");
    for (unsigned number = (unsigned)getpid(), tries = 0; tries < 1000; number++, tries++) {
        (void)snprintf(digits, sizeof "XXXXXX", "%06u", number % 1000000);
        if (mkdir(pattern, 0700) == 0)
            return pattern;
    }
    return NULL;
}

#else

#include <sys/resource.h>
#include <sys/wait.h>

#define ONLY_ON_POSIX() (void)0

#endif
