# What the tests of whole programs share. They start those with POSIX calls.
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
