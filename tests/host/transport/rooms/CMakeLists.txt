if(NOT TARGET tickwork_online)
  return()
endif()

set(libraries tickwork::online tickwork::sodium)
tickwork_test("${CMAKE_CURRENT_SOURCE_DIR}/readers_test.c" ${libraries})
if(WIN32)
  tickwork_test("${CMAKE_CURRENT_SOURCE_DIR}/absent_test.c" ${libraries})
  return()
endif()

tickwork_test("${CMAKE_CURRENT_SOURCE_DIR}/signalling_test.c" ${libraries})
target_sources(test_rooms_signalling PRIVATE mock_network.c)
tickwork_test("${CMAKE_CURRENT_SOURCE_DIR}/layers_test.c" ${libraries})

tickwork_test("${CMAKE_CURRENT_SOURCE_DIR}/servers_test.c" ${libraries} test_process)
target_compile_definitions(test_rooms_servers PRIVATE "TOOL=\"'$<TARGET_FILE:tickwork_tool>'\"")
add_dependencies(test_rooms_servers tickwork_tool)

add_executable(room_probe room_probe.c)
tickwork_strict(room_probe)
target_include_directories(room_probe PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(room_probe PRIVATE tickwork::online SDL3::SDL3)
tickwork_shell_tests("TOOL=$<TARGET_FILE:tickwork_tool>" "ROOM_PROBE=$<TARGET_FILE:room_probe>")
