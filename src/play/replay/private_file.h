// A file for what a player typed and saved, which other users of the machine must not read.
#pragma once

#include <stdio.h>

/// As `fopen(path, "wb")`, but only the file's owner can read it, from before its first byte. On
/// Windows the folder decides who can, and in WebAssembly the host.
FILE *tw_create_private_file(const char *path);
