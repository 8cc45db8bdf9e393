# scripts/cross configures this folder alone, once for each target, and so needs no cmocka.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.21)
  project(tickwork_cross C)
  set(TICKWORK_CORE_ONLY ON CACHE BOOL "")
  add_subdirectory(../.. tickwork)
  separate_arguments(CROSS_FLAGS)
  target_compile_options(tickwork_core PUBLIC ${CROSS_FLAGS})
endif()

tickwork_sources(sources .)
add_executable(cross_scenario ${sources})
set_target_properties(cross_scenario PROPERTIES TICKWORK_IS_GAME TRUE)
tickwork_strict(cross_scenario)
target_include_directories(cross_scenario PRIVATE ../../src)
target_link_libraries(cross_scenario PRIVATE tickwork::core)

add_executable(cross_files ../host/os/every_system.c)
tickwork_strict(cross_files)
target_include_directories(cross_files PRIVATE ../../src)
target_link_libraries(cross_files PRIVATE tickwork::core)
if(EMSCRIPTEN)
  # Both run in Node. The scenario reads the real pins; the other has files in memory, as a page does.
  foreach(program cross_scenario cross_files)
    target_link_options(${program} PRIVATE
      -sENVIRONMENT=node -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB)
    set_target_properties(${program} PROPERTIES SUFFIX .cjs
      RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  endforeach()
  target_link_options(cross_scenario PRIVATE -sNODERAWFS)
  return()
endif()

add_test(NAME cross/files COMMAND cross_files)

add_test(NAME cross/scenario
  COMMAND cross_scenario check "${CMAKE_CURRENT_SOURCE_DIR}/pins.txt" dump.json)

# The check can fail: one step's mark is spoilt.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS pins.txt)
file(READ pins.txt pins)
string(REPEAT "." 36 marks)
string(REGEX REPLACE "\n(  200 [^ ]+ [^ ]+ [^ ]+ ${marks})." "\n\\1?" pins "${pins}")
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/spoilt.txt" "${pins}")
add_test(NAME cross/a_difference_names_its_step COMMAND cross_scenario check spoilt.txt spoilt.json)
set_tests_properties(cross/a_difference_names_its_step PROPERTIES
  PASS_REGULAR_EXPRESSION "^step 137 is the first that differs")
