# Its portable code alone, which seals a packet in microseconds. The files for particular
# processors are empty without the macros that its own build would define.
file(STRINGS "${source}/configure.ac" settings REGEX "^(AC_INIT|SODIUM_LIBRARY_VERSION_M[A-Z]+=)")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" VERSION "${settings}")
foreach(part MAJOR MINOR)
  string(REGEX MATCH "VERSION_${part}=([0-9]+)" found "${settings}")
  set(SODIUM_LIBRARY_VERSION_${part} ${CMAKE_MATCH_1})
endforeach()
set(headers src/libsodium/include)
configure_file("${source}/${headers}/sodium/version.h.in" "${generated}/sodium/version.h" @ONLY)

set(features CONFIGURED=1 SODIUM_STATIC NATIVE_LITTLE_ENDIAN HAVE_C_VARARRAYS)
if(NOT EMSCRIPTEN)
  list(APPEND features HAVE_INLINE_ASM $<$<EQUAL:${CMAKE_SIZEOF_VOID_P},8>:HAVE_TI_MODE>)
endif()
if(NOT EMSCRIPTEN AND NOT WIN32)
  list(APPEND features _GNU_SOURCE HAVE_PTHREAD HAVE_EXPLICIT_BZERO HAVE_SYS_RANDOM_H HAVE_GETRANDOM)
endif()
library(sodium FILES src/libsodium/*/*.c src/libsodium/*/*/*.c src/libsodium/*/*/*/*.c
  INCLUDE ${headers}/sodium DEFINE ${features})
target_include_directories(sodium PRIVATE "${generated}/sodium")
target_compile_options(sodium PRIVATE -fno-strict-aliasing -fno-strict-overflow)
provide(include ${headers}/sodium.h)
install(DIRECTORY "${source}/${headers}/sodium" DESTINATION include
  FILES_MATCHING PATTERN *.h PATTERN private EXCLUDE)
provide(licences/libsodium LICENSE)
