# These tests use POSIX calls, of which MinGW has most.
if(NOT TARGET tickwork OR NOT (UNIX OR MINGW))
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *_test.c)
list(FILTER sources EXCLUDE REGEX "/failures_test\\.c$")
foreach(source IN LISTS sources)
  string(REGEX REPLACE ".*/(.+)_test\\.c$" "\\1" name "${source}")
  tickwork_test("${source}" tickwork::tickwork)
  target_compile_definitions(test_save_${name} PRIVATE
    "FIXTURES=\"${CMAKE_CURRENT_SOURCE_DIR}/fixtures\"")
endforeach()

find_package(Threads REQUIRED)
foreach(name copies writing)
  target_link_libraries(test_save_${name} PRIVATE Threads::Threads)
  set_tests_properties(save/${name} PROPERTIES LABELS threads)
endforeach()

if(WIN32 OR CMAKE_CROSSCOMPILING)
  return()
endif()

# Apple's linker cannot wrap a function.
if(NOT APPLE)
  tickwork_test("${CMAKE_CURRENT_SOURCE_DIR}/failures_test.c" tickwork::tickwork)
  target_link_options(test_save_failures PRIVATE "LINKER:--wrap=fsync,--wrap=close,--wrap=rename")
  # A sanitizer makes forking slow, and can see nothing of a process that is killed.
  set(kills 1000)
  if(TICKWORK_SANITIZE)
    set(kills 100)
  endif()
  target_compile_definitions(test_save_failures PRIVATE KILLS=${kills})
endif()

add_executable(tale tale.c)
tickwork_strict(tale)
target_include_directories(tale PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(tale PRIVATE tickwork::tickwork)

if(TARGET shooter AND TARGET tickwork_tool)
  tickwork_shell_tests("TALE=$<TARGET_FILE:tale>" "GAMES=$<TARGET_FILE_DIR:shooter>"
    "TOOL=$<TARGET_FILE:tickwork_tool>")
endif()
