# GLib does not link without it. Nothing calls it, so it is built as quickly as it can be.
set(own "${PROJECT_BINARY_DIR}/pcre2")
configure_file("${source}/src/pcre2.h.generic" "${PROJECT_BINARY_DIR}/for_glib/pcre2.h" COPYONLY)
configure_file("${source}/src/config.h.generic" "${own}/config.h" COPYONLY)
configure_file("${source}/src/pcre2_chartables.c.dist" "${own}/chartables.c" COPYONLY)
file(GLOB files "${source}/src/pcre2_*.c")
list(FILTER files EXCLUDE REGEX
  "_(convert|dftables|fuzzsupport|jit_(match|misc|test)|printint|serialize|substitute|ucptables)\\.c$")
add_library(pcre2 STATIC ${files} "${own}/chartables.c")
target_include_directories(pcre2 PRIVATE "${own}" "${PROJECT_BINARY_DIR}/for_glib" "${source}/src")
target_compile_definitions(pcre2 PRIVATE HAVE_CONFIG_H PCRE2_CODE_UNIT_WIDTH=8 PCRE2_STATIC)
target_compile_options(pcre2 PRIVATE -O0)
provide(licences/pcre2 LICENCE.md)
