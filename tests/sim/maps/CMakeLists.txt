# The maps are written as Tiled writes them, so these need the reader.
if(TARGET tickwork)
  add_compile_definitions("FIXTURES=\"${CMAKE_CURRENT_SOURCE_DIR}/fixtures\"")
  tickwork_tests(tickwork::tickwork)
endif()
