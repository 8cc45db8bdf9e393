# For libnice, whose DLL it becomes a part of. It has hundreds of settings to find, so this is its
# own build.
include(ExternalProject)
set(build "${PROJECT_BINARY_DIR}/glib")
set(needs "${PROJECT_BINARY_DIR}/for_glib")

# It cannot be built without gettext, and no player sees its messages.
file(CONFIGURE OUTPUT "${needs}/libintl.h" CONTENT [[
#pragma once
#define LC_MESSAGES 1729
#define dcgettext(domain, text, category) ((char *)(text))
#define dgettext(domain, text) ((char *)(text))
#define gettext(text) ((char *)(text))
#define dngettext(domain, one, many, count) ngettext(one, many, count)
#define textdomain(domain) "messages"
#define bindtextdomain(domain, folder) ((void)0)
#define bind_textdomain_codeset(domain, name) ((char *)(name))
static inline char *ngettext(const char *one, const char *many, unsigned long count) {
    return (char *)(count == 1 ? one : many);
}
]])
foreach(module libffi libpcre2-8 zlib)
  file(CONFIGURE OUTPUT "${needs}/${module}.pc"
    CONTENT "Name: ${module}\nDescription: Linked later\nVersion: 99\n")
endforeach()
set(compiler ${CMAKE_C_COMPILER_LAUNCHER} "${CMAKE_C_COMPILER}")
set(flags -w "-I${needs}" "-I${SOURCES}/zlib" -DFFI_STATIC_BUILD -DPCRE2_STATIC
  "-ffile-prefix-map=${SOURCES}/=")
list(JOIN compiler "', '" compiler)
list(JOIN flags "', '" flags)
file(CONFIGURE OUTPUT "${needs}/cross.ini" CONTENT [=[
[binaries]
c = ['@compiler@']
ar = '@CMAKE_AR@'
windres = '@CMAKE_RC_COMPILER@'
pkg-config = 'pkg-config'
[properties]
needs_exe_wrapper = true
pkg_config_libdir = '@needs@'
[built-in options]
c_args = ['@flags@']
[host_machine]
system = 'windows'
cpu_family = 'x86_64'
cpu = 'x86_64'
endian = 'little'
]=] @ONLY)

set(archives gio/libgio-2.0.a gobject/libgobject-2.0.a gmodule/libgmodule-2.0.a glib/libglib-2.0.a)
list(TRANSFORM archives PREPEND "${build}/" OUTPUT_VARIABLE files)
cmake_host_system_information(RESULT jobs QUERY NUMBER_OF_LOGICAL_CORES)
ExternalProject_Add(glib_build SOURCE_DIR "${source}" BINARY_DIR "${build}"
  CONFIGURE_COMMAND ${MESON} setup . "${source}" --cross-file "${needs}/cross.ini"
    --wrap-mode nodownload --default-library static -Doptimization=1 -Ddebug=false
    -Dtests=false -Dnls=disabled -Dglib_debug=disabled -Dintrospection=disabled -Dsysprof=disabled
  BUILD_COMMAND ninja -j${jobs} ${archives} BUILD_BYPRODUCTS ${files} INSTALL_COMMAND "")

add_library(glib INTERFACE)
add_dependencies(glib glib_build)
target_include_directories(glib INTERFACE "${source}" "${source}/glib" "${source}/gmodule"
  "${build}" "${build}/glib")
# All of the lowest, as the engine calls parts of it that libnice does not.
list(POP_BACK files lowest)
target_link_libraries(glib INTERFACE ${files} -Wl,--whole-archive "${lowest}" -Wl,--no-whole-archive
  ffi pcre2 z ws2_32 winmm iphlpapi dnsapi shlwapi ole32 uuid)

foreach(part glib gobject gmodule gio)
  install(DIRECTORY "${source}/${part}" "${build}/${part}" DESTINATION include
    FILES_MATCHING PATTERN *.h PATTERN tests EXCLUDE PATTERN *.p EXCLUDE)
endforeach()
provide(include glib/glib.h glib/glib-object.h gmodule/gmodule.h)
install(FILES "${build}/glib/glibconfig.h" DESTINATION include)
provide(licences/glib LICENSES/LGPL-2.1-or-later.txt)
install(FILES "${source}/.origin" DESTINATION licences/glib RENAME source.txt)
