# Compiles for macOS with Zig, which has its C library's headers, and links nothing: `make cross`
# finds what would not compile there.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
find_program(TICKWORK_ZIG zig HINTS "${CMAKE_CURRENT_LIST_DIR}/../../.deps/zig/bin" REQUIRED)
set(CMAKE_C_COMPILER "${TICKWORK_ZIG}" cc -target aarch64-macos)
set(CMAKE_C_FLAGS_INIT "-g0 -fno-sanitize=undefined")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_INSTALL_NAME_TOOL true)
foreach(rule CREATE_STATIC_LIBRARY LINK_EXECUTABLE)
  set(CMAKE_C_${rule} "<CMAKE_COMMAND> -E touch <TARGET>")
endforeach()
