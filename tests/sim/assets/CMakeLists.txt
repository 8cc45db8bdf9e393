tickwork_tests(tickwork::core)

# The engine takes all its memory through realloc, which this linker can stand in for.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_compile_definitions(test_assets_loading PRIVATE WRAPS_REALLOC)
  target_link_options(test_assets_loading PRIVATE LINKER:--wrap=realloc,--wrap=malloc)
endif()
