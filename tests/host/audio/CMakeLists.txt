if(NOT TARGET tickwork)
  return()
endif()

add_compile_definitions("FILES=\"${CMAKE_CURRENT_SOURCE_DIR}/files/\"")
foreach(name IN ITEMS mixing following stealing)
  tickwork_test("${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.c" tickwork::tickwork SDL3::SDL3)
endforeach()
set_tests_properties(audio/following PROPERTIES LABELS threads)

if(TARGET test_process AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  tickwork_test("${CMAKE_CURRENT_SOURCE_DIR}/device_test.c" test_process SDL3::SDL3)
  set_tests_properties(audio/device PROPERTIES LABELS display)
endif()
