# The maps are written as Tiled writes them, so these need the reader.
if(TARGET tickwork)
  tickwork_tests(tickwork::tickwork)
endif()
