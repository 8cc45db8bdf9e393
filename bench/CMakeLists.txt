# They measure with POSIX calls, and race this machine's peers.
if(WIN32 OR CMAKE_CROSSCOMPILING)
  return()
endif()

tickwork_sources(sources . scaling)
add_executable(bench ${sources})
tickwork_strict(bench)
# The cases use the public API. Only the counting of allocations looks inside the engine and SDL.
target_include_directories(bench PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(bench PRIVATE tickwork::tickwork SDL3::SDL3)

if(TARGET tickwork_online)
  add_executable(bench_rooms rooms/crowd.c)
  tickwork_strict(bench_rooms)
  target_include_directories(bench_rooms PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(bench_rooms PRIVATE tickwork::online SDL3::SDL3)
endif()

# See online/online.h.
function(add_online_case name source example)
  if(NOT TARGET ${example})
    return()
  endif()
  file(GLOB rules CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/examples/${example}/*.c")
  set_source_files_properties(${rules} PROPERTIES COMPILE_DEFINITIONS tw_run=bench_run)
  add_executable(bench_${name} ${source} measure.c ${rules})
  tickwork_strict(bench_${name})
  target_compile_options(bench_${name} PRIVATE -Wno-unused-parameter) # As for any game.
  target_include_directories(bench_${name} PRIVATE . "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(bench_${name} PRIVATE tickwork::online SDL3::SDL3)
  add_dependencies(bench_${name} ${example}) # For its assets.
  add_dependencies(bench bench_${name})
endfunction()
add_online_case(online online/match.c sandbox)
add_online_case(online_join online/join.c horde)

# `make bench` installs the peers. Without one, the cases that race it say so.
find_package(PkgConfig QUIET)
pkg_check_modules(box2d QUIET IMPORTED_TARGET box2d>=2.4 box2d<3)
find_path(ENTT_INCLUDE_DIR entt/entt.hpp PATHS "${PROJECT_SOURCE_DIR}/.deps/entt/include"
  NO_DEFAULT_PATH)
if(NOT box2d_FOUND AND NOT ENTT_INCLUDE_DIR)
  return()
endif()
include(CheckLanguage)
check_language(CXX)
if(NOT CMAKE_CXX_COMPILER)
  return()
endif()
enable_language(CXX)

if(box2d_FOUND)
  add_library(box2d_peer STATIC box2d_peer.cpp)
  target_link_libraries(box2d_peer PRIVATE PkgConfig::box2d)
  target_link_libraries(bench PRIVATE box2d_peer)
  target_compile_definitions(bench PRIVATE HAS_BOX2D)
endif()

if(ENTT_INCLUDE_DIR)
  add_library(entt_peer STATIC entt_crowd.cpp)
  target_compile_features(entt_peer PRIVATE cxx_std_20)
  target_include_directories(entt_peer SYSTEM PRIVATE "${ENTT_INCLUDE_DIR}")
  target_link_libraries(bench PRIVATE entt_peer)
  target_compile_definitions(bench PRIVATE HAS_ENTT)
endif()
