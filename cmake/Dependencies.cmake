# Finds the libraries that the engine links, and lists in the global property TICKWORK_BUILT_IN the
# licences of all that is compiled into a game.

# Sets `result` to the prefix that scripts/libraries fills for `target`. In a checkout, make keeps it
# up to date; a project that fetched the engine has only this.
function(tickwork_build_libraries target result)
  set(prefix "${PROJECT_SOURCE_DIR}/.deps/${target}")
  if(NOT EXISTS "${prefix}" OR NOT PROJECT_IS_TOP_LEVEL)
    execute_process(COMMAND bash "${PROJECT_SOURCE_DIR}/scripts/libraries" ${target}
      COMMAND_ERROR_IS_FATAL ANY)
  endif()
  set(${result} "${prefix}" PARENT_SCOPE)
endfunction()

# Builds the prefix TARGET-online, which lies beside TARGET's. A project that fetched the engine may
# have no game that is ONLINE, so there it is left to the first that is.
function(tickwork_build_online_libraries target)
  if(PROJECT_IS_TOP_LEVEL OR TICKWORK_INSTALL)
    tickwork_build_libraries(${target}-online prefix)
  else()
    set_property(GLOBAL PROPERTY TICKWORK_ONLINE_SETUP
      bash "${PROJECT_SOURCE_DIR}/scripts/libraries" ${target}-online)
  endif()
endfunction()

set_property(GLOBAL PROPERTY TICKWORK_BUILT_IN "tickwork=${PROJECT_SOURCE_DIR}/LICENSE")
if(NOT TICKWORK_CORE_ONLY AND NOT TICKWORK_LIBRARIES_DIR)
  if(EMSCRIPTEN)
    tickwork_build_libraries(web TICKWORK_LIBRARIES_DIR)
    tickwork_build_online_libraries(web)
  elseif(TICKWORK_MINGW)
    tickwork_build_libraries(windows TICKWORK_LIBRARIES_DIR)
    tickwork_build_online_libraries(windows)
  endif()
endif()

# What a game for Linux links when it is shipped, in place of the system's libraries.
unset(TICKWORK_STATIC_DIR CACHE)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING AND NOT TICKWORK_CORE_ONLY
   AND (TICKWORK_SHIP OR EXISTS "${PROJECT_SOURCE_DIR}/.deps/linux"))
  tickwork_build_libraries(linux static_prefix)
  tickwork_build_online_libraries(linux)
  set(TICKWORK_STATIC_DIR "${static_prefix}" CACHE INTERNAL "")
endif()

if(TICKWORK_LIBRARIES_DIR)
  set(XXHASH_INCLUDE_DIR "${TICKWORK_LIBRARIES_DIR}/include")
  # For the tests' pkg-config. Its own variables are the tool chain file's, which sets them again in
  # each trial compilation.
  list(PREPEND CMAKE_PREFIX_PATH "${TICKWORK_LIBRARIES_DIR}")
  list(APPEND CMAKE_FIND_ROOT_PATH "${TICKWORK_LIBRARIES_DIR}")
  set_property(GLOBAL APPEND PROPERTY TICKWORK_BUILT_IN "${TICKWORK_LIBRARIES_DIR}/licences/")
else()
  find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
  set_property(GLOBAL APPEND PROPERTY TICKWORK_BUILT_IN "${XXHASH_INCLUDE_DIR}/xxhash.h")
endif()

if(NOT TICKWORK_CORE_ONLY)
  include("${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/SDL3.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/Online.cmake")
endif()
