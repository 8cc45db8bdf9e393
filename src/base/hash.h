// XXH3, for names and for the state.
#pragma once

#include <tickwork/base/macros.h>

uint64_t tw_hash_bytes(const void *bytes, size_t size, uint64_t seed);

/// The id of a name. Never 0, which means none.
uint64_t tw_hash_name(const char *name);
