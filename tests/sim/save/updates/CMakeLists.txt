tickwork_tests(tickwork::core)
target_compile_definitions(test_updates_formats PRIVATE
  "FIXTURES=\"${CMAKE_CURRENT_SOURCE_DIR}/fixtures\"")
