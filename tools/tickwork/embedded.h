// The folders that the build turns into C, so that the tool is one file.
#pragma once

#include <stddef.h>

typedef struct tw_embedded_file {
    const char *name;           ///< Its path below the folder.
    const unsigned char *bytes; ///< A zero follows them.
    size_t size;
} tw_embedded_file;

// Each goes up to a file with no name.
extern const tw_embedded_file tw_template_files[]; ///< template/: what `tickwork new` writes.
extern const tw_embedded_file tw_node_files[];     ///< node/: the scripts that Node runs.
