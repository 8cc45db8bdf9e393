if(NOT TARGET tickwork_online OR EMSCRIPTEN)
  return()
endif()

tickwork_test("${CMAKE_CURRENT_SOURCE_DIR}/notices_test.c" tickwork::online)
tickwork_test("${CMAKE_CURRENT_SOURCE_DIR}/panel_test.c" tickwork::online SDL3::SDL3)
