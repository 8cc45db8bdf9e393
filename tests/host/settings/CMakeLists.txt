# The test sets POSIX environment variables.
if(TARGET tickwork AND UNIX AND NOT CMAKE_CROSSCOMPILING)
  tickwork_tests(tickwork::tickwork)
endif()
