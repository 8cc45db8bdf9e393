# Sets TICKWORK_EMCC, unless it is given, to the first emcc that is new enough of those on the PATH,
# in $EMSDK, and where scripts/setup puts one. Run as a script, it prints that one's version.
if(NOT DEFINED _tickwork_emscripten_hints)
  set(_tickwork_emscripten_hints "${CMAKE_CURRENT_LIST_DIR}/../../.deps/emscripten/bin"
    "${CMAKE_CURRENT_LIST_DIR}/../../.deps/emsdk/upstream/emscripten")
endif()

function(_tickwork_find_emcc)
  cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST folders)
  list(APPEND folders "$ENV{EMSDK}/upstream/emscripten" ${_tickwork_emscripten_hints})
  foreach(folder IN LISTS folders)
    if(NOT EXISTS "${folder}/emcc")
      continue()
    endif()
    get_filename_component(emcc "${folder}/emcc" REALPATH)
    get_filename_component(home "${emcc}" DIRECTORY)
    # Homebrew and Debian put a script of their own on the PATH.
    foreach(root "${home}" "${home}/../libexec" "${home}/../share/emscripten")
      if(EXISTS "${root}/emscripten-version.txt")
        file(STRINGS "${root}/emscripten-version.txt" version)
        string(REGEX MATCH "[0-9.]+" version "${version}")
        if(version VERSION_GREATER_EQUAL 4.0.9)
          set(TICKWORK_EMCC "${root}/emcc" CACHE FILEPATH "Emscripten's compiler" FORCE)
          set(_tickwork_emcc_version ${version} PARENT_SCOPE)
          return()
        endif()
      endif()
    endforeach()
  endforeach()
  message(FATAL_ERROR "Building for the web takes Emscripten 4.0.9 or later, and no such emcc is "
    "on the PATH. Get it with emsdk (https://emscripten.org/docs/getting_started/downloads.html), "
    "or in the engine's checkout with: make install PREFIX=DIR TARGETS=web")
endfunction()

if(NOT EXISTS "${TICKWORK_EMCC}")
  _tickwork_find_emcc()
endif()
if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  message(STATUS "Emscripten ${_tickwork_emcc_version}")
endif()
