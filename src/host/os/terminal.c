// terminal.h on systems where arguments and streams are plain bytes.
#include "host/os/terminal.h"

#ifndef _WIN32

#include "base/memory.h"

char *tw_argument_in_utf8(char *const *argv, int index) {
    return tw_copy_string(argv[index]);
}

#endif
