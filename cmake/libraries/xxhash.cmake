# The engine compiles it from its header.
provide(include xxhash.h)
provide(licences/xxhash LICENSE)
