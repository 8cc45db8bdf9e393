if(NOT TARGET tickwork_online OR EMSCRIPTEN OR NOT (UNIX OR MINGW))
  return()
endif()

add_compile_definitions(_XOPEN_SOURCE=700 _DARWIN_C_SOURCE
  "EXAMPLES=\"${PROJECT_SOURCE_DIR}/examples\"")
tickwork_tests(tickwork::online tickwork::online_libraries SDL3::SDL3)

# Matches between real processes, on loopback.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR CMAKE_CROSSCOMPILING)
  return()
endif()
foreach(target parlour parlour_wider)
  add_executable(${target} parlour.c)
  tickwork_strict(${target})
  target_compile_definitions(${target} PRIVATE TW_NO_DETERMINISM_WARNINGS)
  target_link_libraries(${target} PRIVATE tickwork::online)
endforeach()
target_compile_definitions(parlour_wider PRIVATE WIDER)
tickwork_shell_tests("PARLOUR=$<TARGET_FILE:parlour>" "WIDER=$<TARGET_FILE:parlour_wider>")
