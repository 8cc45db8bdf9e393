# These tests start programs with POSIX calls.
if(NOT TARGET tickwork OR NOT UNIX)
  return()
endif()

add_executable(probe probe.c)
tickwork_strict(probe)
target_link_libraries(probe PRIVATE tickwork::tickwork SDL3::SDL3)

add_executable(development_probe probe.c)
tickwork_strict(development_probe)
target_link_libraries(development_probe PRIVATE tickwork::tickwork SDL3::SDL3)
_tickwork_add_development(development_probe)

add_library(test_process STATIC process.c)
tickwork_strict(test_process)
target_compile_options(test_process PRIVATE -Wno-unused-parameter)
target_include_directories(test_process PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_compile_definitions(test_process INTERFACE "PROBE=\"'$<TARGET_FILE:probe>'\""
  "DEVELOPMENT_PROBE=\"'$<TARGET_FILE:development_probe>'\"")
target_link_libraries(test_process PUBLIC tickwork::tickwork PkgConfig::cmocka)
add_dependencies(test_process probe development_probe)

file(GLOB sources CONFIGURE_DEPENDS *_test.c)
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  list(FILTER sources EXCLUDE REGEX "/(x11|wayland)_test\\.c$")
endif()
foreach(source IN LISTS sources)
  tickwork_test("${source}" test_process SDL3::SDL3)
endforeach()

tickwork_add_shaders(test_app_reloading ../gpu/shaders/swap.frag)
set_tests_properties(app/loop PROPERTIES LABELS threads)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  set_tests_properties(app/ending app/x11 app/wayland PROPERTIES LABELS display)
endif()
