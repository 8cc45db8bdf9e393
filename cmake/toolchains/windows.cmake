# Windows on x86-64, through MinGW. Programs are static, so they need only the system's DLLs.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
find_program(TICKWORK_MINGW x86_64-w64-mingw32-gcc)
if(NOT TICKWORK_MINGW)
  message(FATAL_ERROR "Building for Windows takes MinGW, and x86_64-w64-mingw32-gcc is not on the "
    "PATH. Its package is gcc-mingw-w64-x86-64-win32 for apt, mingw64-gcc for dnf, mingw-w64-gcc "
    "for pacman, and mingw-w64 for Homebrew.")
endif()
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# A project finds libraries among MinGW's, in its own folders and in its CMAKE_PREFIX_PATH, and never
# this machine's.
execute_process(COMMAND "${TICKWORK_MINGW}" -print-file-name=libkernel32.a
  OUTPUT_VARIABLE _tickwork_root OUTPUT_STRIP_TRAILING_WHITESPACE)
get_filename_component(_tickwork_root "${_tickwork_root}/../.." ABSOLUTE)
list(APPEND CMAKE_FIND_ROOT_PATH "${_tickwork_root}" "${CMAKE_SOURCE_DIR}" "${CMAKE_BINARY_DIR}"
  ${CMAKE_PREFIX_PATH})
foreach(_tickwork_kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${_tickwork_kind} ONLY)
endforeach()
set(ENV{PKG_CONFIG_LIBDIR} "${_tickwork_root}/lib/pkgconfig")
unset(ENV{PKG_CONFIG_PATH})

include("${CMAKE_CURRENT_LIST_DIR}/installed.cmake" OPTIONAL)
