# Checks of the project itself: its layers, its headers and its build. They need a POSIX shell.
if(WIN32 OR CMAKE_CROSSCOMPILING)
  return()
endif()

set(objects "$<TARGET_OBJECTS:tickwork_core>;$<TARGET_OBJECTS:tickwork_files>")
if(TARGET tickwork)
  string(APPEND objects ";$<TARGET_OBJECTS:tickwork>")
endif()
if(TARGET tickwork_online)
  string(APPEND objects ";$<TARGET_OBJECTS:tickwork_online>")
endif()
file(GENERATE OUTPUT objects.txt CONTENT "$<JOIN:${objects},\n>\n")

tickwork_shell_tests("CC=${CMAKE_C_COMPILER}" "CMAKE=${CMAKE_COMMAND}" "CORE=$<TARGET_FILE:tickwork_core>"
  "OBJECTS=${CMAKE_CURRENT_BINARY_DIR}/objects.txt")
