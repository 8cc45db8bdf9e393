# Its own build, which generates much of its code, with little but what TLS and DTLS need today.
include(ExternalProject)
set(build "${PROJECT_BINARY_DIR}/openssl")
set(off apps docs tests shared module dso engine asm legacy autoload-config filenames thread-pool
  quic cmp cms ct ts srp srtp psk comp nextprotoneg rfc3779 ssl-trace gost ui-console
  dh dsa ec2m ml-dsa ml-kem slh-dsa sm2 sm3 sm4 aria bf camellia cast des idea rc2 rc4 seed ocb siv
  argon2 blake2 cmac md4 mdc2 rmd160 scrypt siphash whirlpool)
list(TRANSFORM off PREPEND no-)
cmake_host_system_information(RESULT jobs QUERY NUMBER_OF_LOGICAL_CORES)
# It trusts the certificates in its folder, so that is one that only an administrator can make.
ExternalProject_Add(openssl_build SOURCE_DIR "${source}" BINARY_DIR "${build}"
  CONFIGURE_COMMAND perl "${source}/Configure" mingw64 --prefix=/ --openssldir=/Windows/System32/ssl
    ${off} CFLAGS=-O1 "CC=${CMAKE_C_COMPILER}" "AR=${CMAKE_AR}" "RANLIB=${CMAKE_RANLIB}"
  BUILD_COMMAND make -j${jobs} "CC=${CMAKE_C_COMPILER_LAUNCHER} ${CMAKE_C_COMPILER}" build_libs
  INSTALL_COMMAND "")

add_library(openssl INTERFACE)
add_dependencies(openssl openssl_build)
target_include_directories(openssl INTERFACE "${build}/include" "${source}/include")
install(FILES "${build}/libssl.a" "${build}/libcrypto.a" DESTINATION lib)
install(DIRECTORY "${source}/include/openssl" "${build}/include/openssl" DESTINATION include
  FILES_MATCHING PATTERN *.h)
provide(licences/openssl LICENSE.txt)
