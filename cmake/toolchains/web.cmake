# The browser, through Emscripten.
include("${CMAKE_CURRENT_LIST_DIR}/installed.cmake" OPTIONAL)
include("${CMAKE_CURRENT_LIST_DIR}/emscripten.cmake")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TICKWORK_EMCC TICKWORK_DIRECT_CLANG)
get_filename_component(_tickwork_emscripten "${TICKWORK_EMCC}" REALPATH)
get_filename_component(_tickwork_emscripten "${_tickwork_emscripten}" DIRECTORY)
include("${_tickwork_emscripten}/cmake/Modules/Platform/Emscripten.cmake")

# libpng and FreeType use longjmp. WebAssembly's own is smaller and faster than one through
# JavaScript, and all of a program must use the same kind.
set(_tickwork_longjmp -sSUPPORT_LONGJMP=wasm)
# conda-forge has no Binaryen of just the version that its Emscripten expects; 121 works.
set(CMAKE_EXE_LINKER_FLAGS_INIT "${_tickwork_longjmp} -sDEFAULT_TO_CXX=0 -Wno-version-check")

# emcc is a Python program, whose start takes longer than compiling a small file, and which ccache
# does not understand. With TICKWORK_DIRECT_CLANG, files go straight to the clang that it would run.
# Flags that only emcc knows, such as -sSETTING, then serve only for linking.
if(TICKWORK_DIRECT_CLANG STREQUAL "ON")
  execute_process(COMMAND "${_tickwork_emscripten}/em-config" LLVM_ROOT
    OUTPUT_VARIABLE _tickwork_llvm OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND "${CMAKE_C_COMPILER}" --cflags ${_tickwork_longjmp}
    OUTPUT_VARIABLE _tickwork_flags OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(TICKWORK_DIRECT_CLANG "\"${_tickwork_llvm}/clang\" ${_tickwork_flags}")
endif()
foreach(_tickwork_language C CXX)
  if(TICKWORK_DIRECT_CLANG)
    set(_tickwork_compiler "${TICKWORK_DIRECT_CLANG}")
  else()
    set(_tickwork_compiler "<CMAKE_${_tickwork_language}_COMPILER> ${_tickwork_longjmp}")
  endif()
  set(CMAKE_${_tickwork_language}_COMPILE_OBJECT
    "${_tickwork_compiler} -msimd128 <DEFINES> <INCLUDES> <FLAGS> -o <OBJECT> -c <SOURCE>")
  # ccache takes no file of options.
  set(CMAKE_${_tickwork_language}_USE_RESPONSE_FILE_FOR_INCLUDES 0)
endforeach()
