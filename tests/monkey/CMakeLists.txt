if(NOT TARGET tickwork OR NOT UNIX OR CMAKE_CROSSCOMPILING)
  return()
endif()

tickwork_sources(sources .)
list(FILTER sources EXCLUDE REGEX "_test\\.c$")
add_library(monkey STATIC ${sources})
tickwork_strict(monkey)
target_compile_options(monkey PRIVATE -Wno-unused-parameter)
target_include_directories(monkey PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(monkey PUBLIC tickwork::tickwork)

tickwork_tests(monkey)
tickwork_shell_tests("MONKEY=$<TARGET_FILE:monkey>")
