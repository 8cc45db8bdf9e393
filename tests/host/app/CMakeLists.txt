if(NOT TARGET test_process)
  return()
endif()

tickwork_tests(test_process SDL3::SDL3)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  set_tests_properties(app/ending PROPERTIES LABELS display)
endif()
