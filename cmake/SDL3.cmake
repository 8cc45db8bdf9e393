# Provides SDL3::SDL3: the system's, else the one that scripts/setup put in .deps, else from source.

# A conda prefix also holds its own zlib, Vorbis, X11 and more. This keeps them from standing in for
# the system's when our code is compiled, linked or loaded.
function(tickwork_isolate_sdl prefix)
  set(view "${PROJECT_BINARY_DIR}/sdl3")
  file(COPY "${prefix}/include/SDL3" DESTINATION "${view}/include")
  set_target_properties(SDL3::Headers PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${view}/include")
  if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
  endif()

  # SDL finds its own dependencies beside itself, so it has to be loaded from the prefix. The loader
  # searches the view first, where each library that both have is a link to the system's.
  file(REMOVE_RECURSE "${view}/lib")
  file(MAKE_DIRECTORY "${view}/lib")
  file(GLOB libraries RELATIVE "${prefix}/lib" "${prefix}/lib/*.so.*")
  list(FILTER libraries EXCLUDE REGEX "^libSDL3")
  set(tags --enable-new-dtags)
  if(TICKWORK_SANITIZE)
    # A sanitizer calls dlopen on SDL's behalf, which loses SDL's own search path, and the system's
    # Wayland may be too old for it. The old kind of tag lends it the program's.
    set(tags --disable-new-dtags)
    list(FILTER libraries INCLUDE REGEX "^lib(png|z\\.)")
  endif()
  foreach(library IN LISTS libraries)
    foreach(folder IN LISTS CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
      if(EXISTS "${folder}/${library}")
        file(CREATE_LINK "${folder}/${library}" "${view}/lib/${library}" SYMBOLIC)
        break()
      endif()
    endforeach()
  endforeach()

  # Linking through the view leaves the order of the two folders to us.
  file(CREATE_LINK "${prefix}/lib/libSDL3.so" "${view}/lib/libSDL3.so" SYMBOLIC)
  set_target_properties(SDL3::SDL3-shared PROPERTIES
    IMPORTED_LOCATION_RELEASE "${view}/lib/libSDL3.so"
    INTERFACE_LINK_OPTIONS "LINKER:${tags};LINKER:-rpath,${view}/lib:${prefix}/lib")
endfunction()

function(tickwork_fetch_sdl)
  set(version 3.2.28)
  message(NOTICE "No SDL 3.2 or later was found, so SDL ${version} is built from source.")
  if(POLICY CMP0135)
    cmake_policy(SET CMP0135 NEW)
  endif()
  include(FetchContent)
  FetchContent_Declare(SDL3
    URL https://github.com/libsdl-org/SDL/releases/download/release-${version}/SDL3-${version}.tar.gz
    URL_HASH SHA256=1330671214d146f8aeb1ed399fc3e081873cdb38b5189d1f8bb6ab15bbc04211
    DOWNLOAD_DIR "${PROJECT_SOURCE_DIR}/.deps/downloads")
  set(SDL_SHARED OFF CACHE BOOL "")
  set(SDL_STATIC ON CACHE BOOL "")
  set(SDL_TEST_LIBRARY OFF CACHE BOOL "")
  set(SDL_INSTALL "${TICKWORK_INSTALL}" CACHE BOOL "")
  FetchContent_MakeAvailable(SDL3)
  set_property(GLOBAL APPEND PROPERTY TICKWORK_BUILT_IN "SDL3=${sdl3_SOURCE_DIR}/LICENSE.txt")

  # Our warnings are not for SDL's headers.
  get_target_property(headers SDL3::Headers ALIASED_TARGET)
  get_target_property(folders ${headers} INTERFACE_INCLUDE_DIRECTORIES)
  set_target_properties(${headers} PROPERTIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "${folders}")
endfunction()

if(TARGET SDL3::SDL3)
  return()
endif()

if(TICKWORK_LIBRARIES_DIR)
  set(SDL3_DIR "${TICKWORK_LIBRARIES_DIR}/lib/cmake/SDL3")
  find_package(SDL3 3.2 CONFIG REQUIRED)
  return()
endif()

find_package(SDL3 3.2 CONFIG QUIET PATHS "${PROJECT_SOURCE_DIR}/.deps/sdl3")
if(NOT SDL3_FOUND)
  tickwork_fetch_sdl()
elseif(EXISTS "${SDL3_DIR}/../../../conda-meta")
  get_filename_component(TICKWORK_SDL_PREFIX "${SDL3_DIR}/../../.." ABSOLUTE)
  tickwork_isolate_sdl("${TICKWORK_SDL_PREFIX}")
endif()
