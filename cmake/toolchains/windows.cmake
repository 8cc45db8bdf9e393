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
include("${CMAKE_CURRENT_LIST_DIR}/installed.cmake" OPTIONAL)
