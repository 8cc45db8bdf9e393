if(NOT TARGET tickwork_online OR EMSCRIPTEN)
  return()
endif()

tickwork_test("${CMAKE_CURRENT_SOURCE_DIR}/notices_test.c" tickwork::online)
tickwork_test("${CMAKE_CURRENT_SOURCE_DIR}/panel_test.c" tickwork::online SDL3::SDL3)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  tickwork_test("${CMAKE_CURRENT_SOURCE_DIR}/x11_test.c" test_process)
  add_dependencies(test_overlay_x11 overlay_probe)
  target_compile_definitions(test_overlay_x11 PRIVATE "GAME=\"'$<TARGET_FILE:overlay_probe>'\"")
  set_tests_properties(overlay/x11 PROPERTIES LABELS display)
endif()
