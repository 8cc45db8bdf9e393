provide(include xxhash.h)
provide(licences/xxhash LICENSE)
