# These tests make their files and processes with POSIX calls.
if(TARGET tickwork AND UNIX)
  add_compile_definitions(_XOPEN_SOURCE=700 _DARWIN_C_SOURCE)
  tickwork_tests(tickwork::tickwork)
endif()
