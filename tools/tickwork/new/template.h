// The files of template/, which the build turns into C.
#pragma once

#include <stddef.h>

typedef struct tw_template_file {
    const char *name;           ///< Its path below template/.
    const unsigned char *bytes; ///< A zero follows them.
    size_t size;
} tw_template_file;

/// Up to one with no name.
extern const tw_template_file tw_template_files[];
