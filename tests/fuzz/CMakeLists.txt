# NAME_fuzz.c is the target fuzz_NAME, which starts from the files in seeds/NAME/ and the words in
# NAME.dict, if there is one. The preset "fuzz" links it with libFuzzer. Any other build gives it a
# main that runs each seed once.
set(TICKWORK_FUZZ_RUNS 10000 CACHE STRING "How many inputs a fuzzer tries when it runs as a test")

add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS *_fuzz.c)
foreach(source IN LISTS sources)
  string(REGEX REPLACE ".*/([^/]+)_fuzz\\.c$" "\\1" name "${source}")
  set(target fuzz_${name})
  set(seeds "${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name}")
  add_executable(${target} "${source}")
  add_dependencies(fuzzers ${target})
  tickwork_strict(${target})
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(${target} PRIVATE tickwork::online tickwork::online_libraries)

  if(NOT TICKWORK_SANITIZE MATCHES fuzzer)
    target_sources(${target} PRIVATE run_seeds.c)
    file(GLOB files CONFIGURE_DEPENDS "${seeds}/*")
    add_test(NAME fuzz/${name} COMMAND ${target} ${files})
    continue()
  endif()

  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  set(flags -timeout=20 -max_len=4096)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${name}.dict")
    list(APPEND flags "-dict=${CMAKE_CURRENT_SOURCE_DIR}/${name}.dict")
  endif()

  # libFuzzer adds to the first folder that it is given, so the brief run, which should start from
  # the same inputs each time, gets the seeds as a list.
  file(GLOB files CONFIGURE_DEPENDS "${seeds}/*")
  list(JOIN files "," files)
  add_test(NAME fuzz/${name} COMMAND ${target} ${flags} -seed=1 -runs=${TICKWORK_FUZZ_RUNS}
    -max_total_time=20 "-seed_inputs=${files}")
  set_tests_properties(fuzz/${name} PROPERTIES LABELS fuzz)

  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/corpus/${name}")
  add_custom_target(run_${target} USES_TERMINAL VERBATIM COMMAND sh -c
    "exec \"$@\" -max_total_time=\"\${FUZZ_SECONDS:-600}\"" sh
    $<TARGET_FILE:${target}> ${flags} -print_final_stats=1 corpus/${name} "${seeds}")
  add_dependencies(run_${target} ${target})
endforeach()
