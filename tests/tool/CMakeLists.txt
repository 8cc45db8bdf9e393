# The tool is tested as a person uses it, from a POSIX shell.
if(NOT TARGET tickwork_tool OR WIN32 OR CMAKE_CROSSCOMPILING)
  return()
endif()

foreach(game vault party)
  add_executable(${game} ${game}.c)
  tickwork_strict(${game})
  target_link_libraries(${game} PRIVATE tickwork::tickwork)
endforeach()

tickwork_shell_tests("CMAKE=${CMAKE_COMMAND}" "CTEST=${CMAKE_CTEST_COMMAND}"
  "TOOL=$<TARGET_FILE:tickwork_tool>" "VAULT=$<TARGET_FILE:vault>" "PARTY=$<TARGET_FILE:party>")
