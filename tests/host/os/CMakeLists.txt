# These tests make their files and processes with POSIX calls, of which MinGW has most.
if(TARGET tickwork AND (UNIX OR MINGW))
  add_compile_definitions(_XOPEN_SOURCE=700 _DARWIN_C_SOURCE)
  tickwork_tests(tickwork::tickwork)
endif()
