# What draws is run again on a second Vulkan driver, which `scripts/setup drivers` installs.
find_file(TICKWORK_SWIFTSHADER vk_swiftshader_icd.json
  PATHS /usr/lib/chromium /usr/lib64/chromium-browser NO_DEFAULT_PATH)
if(NOT TARGET tickwork OR NOT TICKWORK_SWIFTSHADER OR TICKWORK_SANITIZE)
  return()
endif()

tickwork_tests(tickwork::tickwork SDL3::SDL3)
target_compile_definitions(test_drivers_agreement PRIVATE "SWIFTSHADER=\"${TICKWORK_SWIFTSHADER}\"")
tickwork_add_shaders(test_drivers_agreement bands.frag)
add_test(NAME drivers/agreement_with_gl COMMAND test_drivers_agreement gl)

function(add_swiftshader_test name)
  add_test(NAME drivers/${name} COMMAND ${ARGN})
  set_tests_properties(drivers/${name} PROPERTIES TIMEOUT 300 ENVIRONMENT
    "TICKWORK_RENDERER=gpu;VK_DRIVER_FILES=${TICKWORK_SWIFTSHADER};VK_ICD_FILENAMES=${TICKWORK_SWIFTSHADER}")
endfunction()

foreach(subject coverage scrolling)
  add_swiftshader_test(${subject} test_render_${subject})
endforeach()

file(GLOB walks CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/examples/*/checks/*.walk")
foreach(walk IN LISTS walks)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${walk}")
  file(STRINGS "${walk}" frames REGEX "^frame ")
  if(frames AND TICKWORK_PROGRAMS AND walk MATCHES "/([^/]+)/checks/([^/]+)$")
    set(check ${CMAKE_MATCH_1}/${CMAKE_MATCH_2})
    add_swiftshader_test(${check} ${CMAKE_MATCH_1} --headless --walk "${walk}"
      --artifacts "${CMAKE_CURRENT_BINARY_DIR}/${check}.out")
  endif()
endforeach()

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES LABELS drivers)
