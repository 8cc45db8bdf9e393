# A shared library, so that a player can replace it and GLib, as the LGPL requires. A system's own
# would bring UPnP, GnuTLS and dozens of libraries with it.
set(own "${PROJECT_BINARY_DIR}/libnice")
file(CONFIGURE OUTPUT "${own}/config.h" CONTENT [[
#define NICEAPI_EXPORT
#define PACKAGE_STRING "libnice"
#define HAVE_UNISTD_H 1
#ifdef _WIN32
#define USE_WIN32_CRYPTO 1
#else
#define HAVE_ARPA_INET_H 1
#define HAVE_GETIFADDRS 1
#define HAVE_IFADDRS_H 1
#define HAVE_IFR_IFINDEX 1
#define HAVE_NETDB_H 1
#define HAVE_OPENSSL 1
#define HAVE_POLL 1
#endif
]])
# Of the types that its own build would generate, it uses one.
file(CONFIGURE OUTPUT "${own}/agent-enum-types.h" CONTENT [[
static const GEnumValue nomination_modes[] = {
    {NICE_NOMINATION_MODE_REGULAR, "NICE_NOMINATION_MODE_REGULAR", "regular"},
    {NICE_NOMINATION_MODE_AGGRESSIVE, "NICE_NOMINATION_MODE_AGGRESSIVE", "aggressive"},
    {0}};
#define NICE_TYPE_NOMINATION_MODE g_enum_register_static("NiceNominationMode", nomination_modes)
]])
file(GLOB files "${source}/agent/*.c" "${source}/socket/*.c" "${source}/stun/*.c"
  "${source}/stun/usages/*.c" "${source}/random/random*.c")
add_library(nice SHARED ${files})
target_include_directories(nice PRIVATE "${own}" "${source}" "${source}/agent" "${source}/random"
  "${source}/socket" "${source}/stun")
target_compile_definitions(nice PRIVATE HAVE_CONFIG_H _GNU_SOURCE "G_LOG_DOMAIN=\"libnice\"")
target_compile_options(nice PRIVATE -O1 -fno-strict-aliasing)
if(WIN32)
  target_link_libraries(nice PRIVATE glib)
  target_link_options(nice PRIVATE -static-libgcc -s LINKER:--export-all-symbols
    LINKER:--exclude-libs,libffi.a:libpcre2.a:libz.a)
  provide(include/nice agent/address.h agent/agent.h agent/candidate.h agent/debug.h
    agent/interfaces.h)
  provide(include agent/address.h) # Where interfaces.h looks for it.
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(system REQUIRED IMPORTED_TARGET gio-2.0 libcrypto)
  target_link_libraries(nice PRIVATE PkgConfig::system)
  target_link_options(nice PRIVATE LINKER:--no-undefined
    "LINKER:--version-script=${source}/nice/libnice.ver")
  set_target_properties(nice PROPERTIES SOVERSION 10 C_VISIBILITY_PRESET default)
endif()
install(TARGETS nice RUNTIME DESTINATION lib LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
provide(licences/libnice COPYING COPYING.LGPL COPYING.MPL)
install(FILES "${source}/.origin" DESTINATION licences/libnice RENAME source.txt)
