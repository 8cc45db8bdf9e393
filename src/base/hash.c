// The one place that includes xxHash, whose code is inlined so that core links no library.
#include "base/hash.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t tw_hash_bytes(const void *bytes, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, size, seed);
}

uint64_t tw_hash_name(const char *name) {
    uint64_t hash = XXH3_64bits(name, strlen(name));
    return hash ? hash : 1;
}
