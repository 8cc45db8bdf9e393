# The tool is tested as a person uses it, from a POSIX shell.
if(NOT TARGET tickwork_tool OR WIN32 OR CMAKE_CROSSCOMPILING)
  return()
endif()

foreach(game vault party)
  add_executable(${game} ${game}.c)
  tickwork_strict(${game})
  target_link_libraries(${game} PRIVATE tickwork::tickwork)
endforeach()

tickwork_add_game(arena ONLINE SOURCES arena.c)
tickwork_strict(arena)
set_target_properties(arena PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

set(seeds 3)
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  set(seeds 150)
endif()
tickwork_shell_tests("ARENA=$<TARGET_FILE:arena>" "SEEDS=${seeds}"
  "CMAKE=${CMAKE_COMMAND}" "CTEST=${CMAKE_CTEST_COMMAND}"
  "TOOL=$<TARGET_FILE:tickwork_tool>" "VAULT=$<TARGET_FILE:vault>" "PARTY=$<TARGET_FILE:party>")
