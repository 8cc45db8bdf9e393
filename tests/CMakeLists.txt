find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# The tests labelled `threads`, which are all that ThreadSanitizer runs.
add_custom_target(thread_tests)
function(tickwork_note_if_threaded name target)
  get_test_property(${name} LABELS labels)
  if("threads" IN_LIST labels)
    add_dependencies(thread_tests ${target})
  endif()
endfunction()

# The manifest makes a test's own fopen and mkdir take UTF-8, as they do elsewhere.
if(WIN32)
  _tickwork_compile_resources(tests "${PROJECT_SOURCE_DIR}/cmake/identity/icon.png" 256 resources)
  add_custom_target(test_resources DEPENDS "${resources}")
  set(TEST_RESOURCES "${resources}")
endif()

# GNU's linker takes 2 seconds over a static program for Windows, and LLVM's a tenth. Debian's MinGW
# ignores -fuse-ld, but not a specs file.
find_program(TICKWORK_LLD ld.lld)
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU AND TICKWORK_LLD)
  file(CONFIGURE OUTPUT lld.specs CONTENT "*linker:\nld.lld\n")
  set(TEST_LINK_OPTIONS "-specs=${CMAKE_CURRENT_BINARY_DIR}/lld.specs" -fno-use-linker-plugin)
endif()

# Adds FOLDER/NAME_test.c as the test FOLDER/NAME, linked with the given libraries. It runs through
# the script TEST_LAUNCHER, if that is set.
function(tickwork_test source)
  string(REGEX REPLACE ".*/([^/]+)/([^/]+)_test\\.c$" "\\1/\\2" name "${source}")
  string(REPLACE "/" "_" target "test_${name}")
  add_executable(${target} "${source}")
  tickwork_strict(${target})
  # Every cmocka test takes a `state`, which few need.
  target_compile_options(${target} PRIVATE -Wno-unused-parameter)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(${target} PRIVATE PkgConfig::cmocka ${ARGN})
  if(WIN32)
    target_link_libraries(${target} PRIVATE "${TEST_RESOURCES}" $<$<BOOL:${MINGW}>:pthread>)
    target_link_options(${target} PRIVATE ${TEST_LINK_OPTIONS})
    add_dependencies(${target} test_resources)
    if(tickwork::online IN_LIST ARGN)
      _tickwork_copy_online_dll(${target})
    endif()
  endif()
  # It takes far longer to optimise a test than to run it, and `make test` has done so once.
  if(CMAKE_CROSSCOMPILING OR TICKWORK_SANITIZE)
    target_compile_options(${target} PRIVATE -O0)
  endif()
  if(TEST_LAUNCHER)
    add_test(NAME ${name} COMMAND "${TEST_LAUNCHER}" $<TARGET_FILE:${target}>)
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
  else()
    add_test(NAME ${name} COMMAND ${target})
  endif()
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
  cmake_language(EVAL CODE "cmake_language(DEFER CALL tickwork_note_if_threaded ${name} ${target})")
endfunction()

# Adds every *_test.c of the current folder.
function(tickwork_tests)
  file(GLOB sources CONFIGURE_DEPENDS *_test.c)
  foreach(source IN LISTS sources)
    tickwork_test("${source}" ${ARGN})
  endforeach()
endfunction()

# Adds each function `test_NAME` in the current folder's FILE_test.sh as the test FOLDER/FILE/NAME,
# with the FOLDER as its label and the given VARIABLE=value pairs as its environment.
function(tickwork_shell_tests)
  get_filename_component(folder "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  file(GLOB scripts CONFIGURE_DEPENDS *_test.sh)
  foreach(script IN LISTS scripts)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${script}")
    string(REGEX REPLACE ".*/(.+)_test\\.sh$" "${folder}/\\1" subject "${script}")
    file(STRINGS "${script}" cases REGEX "^test_[a-zA-Z0-9_]+\\(\\)")
    list(TRANSFORM cases REPLACE "^test_([a-zA-Z0-9_]+).*" "\\1")
    foreach(case IN LISTS cases)
      add_test(NAME ${subject}/${case}
        COMMAND bash "${PROJECT_SOURCE_DIR}/tests/project/run_case.sh" "${script}" test_${case})
      set_tests_properties(${subject}/${case} PROPERTIES LABELS ${folder} SKIP_RETURN_CODE 77
        TIMEOUT 900 ENVIRONMENT "ROOT=${PROJECT_SOURCE_DIR};${ARGN}")
    endforeach()
  endforeach()
endfunction()

add_subdirectory(support)
file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CMakeLists.txt)
list(REMOVE_ITEM folders CMakeLists.txt support/CMakeLists.txt)
if(CMAKE_CROSSCOMPILING)
  # These would only repeat the native build's work, through an emulator.
  list(REMOVE_ITEM folders fuzz/CMakeLists.txt host/render/drivers/CMakeLists.txt)
endif()
foreach(folder IN LISTS folders)
  get_filename_component(folder "${folder}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
