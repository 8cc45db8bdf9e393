# Compiles for macOS with Zig's clang and its copy of the C library's headers, and links nothing:
# `make cross` finds what would not compile there. `zig cc` would take twice as long.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
find_program(TICKWORK_ZIG zig HINTS "${CMAKE_CURRENT_LIST_DIR}/../../.deps/zig/bin" REQUIRED)
# It prints paths relative to where it runs.
execute_process(COMMAND "${TICKWORK_ZIG}" env WORKING_DIRECTORY / OUTPUT_VARIABLE zig
  COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "lib_dir\"? ?[:=] \"([^\"]+)" zig "${zig}")
get_filename_component(zig "${CMAKE_MATCH_1}" ABSOLUTE BASE_DIR /)

set(CMAKE_C_COMPILER "${TICKWORK_ZIG}" clang -target arm64-apple-macos11)
set(CMAKE_C_FLAGS_INIT
  "-nostdinc -idirafter \"${zig}/include\" -idirafter \"${zig}/libc/include/any-macos-any\"")
set(CMAKE_CXX_COMPILER "")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_INSTALL_LIBDIR lib)
set(CMAKE_INSTALL_NAME_TOOL true)
foreach(rule CREATE_STATIC_LIBRARY LINK_EXECUTABLE)
  set(CMAKE_C_${rule} "<CMAKE_COMMAND> -E touch <TARGET>")
endforeach()
