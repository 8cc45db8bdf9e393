# For GLib, which makes calls through it and no closures. This is only x86-64 Windows.
set(VERSION 3)
set(TARGET X86_WIN64)
set(HAVE_LONG_DOUBLE 1)
set(HAVE_LONG_DOUBLE_VARIANT 0)
set(FFI_EXEC_TRAMPOLINE_TABLE 0)
configure_file("${source}/include/ffi.h.in" "${PROJECT_BINARY_DIR}/for_glib/ffi.h" @ONLY)
file(COPY "${source}/src/x86/ffitarget.h" DESTINATION "${PROJECT_BINARY_DIR}/for_glib")
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/for_glib/fficonfig.h" CONTENT [[
#define HAVE_AS_CFI_PSEUDO_OP 1
#define HAVE_MEMCPY 1
#define STDC_HEADERS 1
#ifdef LIBFFI_ASM
#define FFI_HIDDEN(name)
#else
#define FFI_HIDDEN
#endif
]])
add_library(ffi STATIC "${source}/src/prep_cif.c" "${source}/src/types.c"
  "${source}/src/x86/ffiw64.c" "${source}/src/x86/win64.S")
set_source_files_properties("${source}/src/x86/win64.S" PROPERTIES
  LANGUAGE C COMPILE_OPTIONS -xassembler-with-cpp)
target_include_directories(ffi PRIVATE "${PROJECT_BINARY_DIR}/for_glib" "${source}/include")
target_compile_definitions(ffi PRIVATE FFI_STATIC_BUILD)
provide(licences/libffi LICENSE)
