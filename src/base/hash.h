// XXH3, for names and for the state.
#pragma once

#include <tickwork/base/macros.h>

uint64_t tw_hash_bytes(const void *bytes, size_t size, uint64_t seed);

/// Hashes a number, as a key of a `tw_map` must be. No two numbers give the same result. This is
/// the finaliser of SplitMix64.
static inline uint64_t tw_mix64(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

/// The id of a name. Never 0, which means none.
uint64_t tw_hash_name(const char *name);
