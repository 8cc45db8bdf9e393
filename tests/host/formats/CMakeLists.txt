# These tests make their files with POSIX calls, of which MinGW has most.
if(TARGET tickwork AND (UNIX OR MINGW))
  add_compile_definitions(_XOPEN_SOURCE=700 _DARWIN_C_SOURCE)
  # Where these are not installed, as on macOS, the tests that need them are skipped.
  file(GLOB_RECURSE dejavu /usr/share/fonts/DejaVuSans.ttf)
  file(GLOB_RECURSE nimbus /usr/share/fonts/NimbusSans-Regular.otf)
  list(POP_FRONT dejavu dejavu_file)
  list(POP_FRONT nimbus nimbus_file)
  add_compile_definitions("DEJAVU=\"${dejavu_file}\"" "NIMBUS=\"${nimbus_file}\""
    "ORBIT=\"${PROJECT_SOURCE_DIR}/examples/shooter/assets/orbit.ttf\"")
  tickwork_tests(tickwork::tickwork tickwork::libraries)
endif()
