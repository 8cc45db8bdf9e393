# Replays, crashes and `tickwork diverge` as a person uses them, from a POSIX shell.
if(NOT TARGET tickwork_tool OR WIN32 OR CMAKE_CROSSCOMPILING)
  return()
endif()

foreach(target lab lab_wider)
  add_executable(${target} lab.c)
  tickwork_strict(${target})
  target_compile_definitions(${target} PRIVATE TW_NO_DETERMINISM_WARNINGS)
  target_link_libraries(${target} PRIVATE tickwork::tickwork)
endforeach()
target_compile_definitions(lab_wider PRIVATE WIDER)

tickwork_shell_tests("TOOL=$<TARGET_FILE:tickwork_tool>" "LAB=$<TARGET_FILE:lab>"
  "WIDER=$<TARGET_FILE:lab_wider>" "SANITIZE=${TICKWORK_SANITIZE}")
