tickwork_tests(tickwork::core)
target_compile_definitions(test_inspect_dump PRIVATE "ANY_FILE=\"${CMAKE_CURRENT_LIST_FILE}\"")
