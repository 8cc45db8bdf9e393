if(NOT TARGET tickwork)
  return()
endif()

tickwork_tests(tickwork::tickwork SDL3::SDL3)
target_compile_definitions(test_render_text PRIVATE
  "ORBIT=\"${PROJECT_SOURCE_DIR}/examples/shooter/assets/orbit.ttf\"")
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.frag)
tickwork_add_shaders(test_render_materials ${shaders})
tickwork_add_shaders(test_render_pages shaders/inputs.frag)

# Wine has no validation layers.
if(WIN32)
  return()
endif()

# Vulkan's validation layers print what they find, and any message fails the test.
get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES
  ENVIRONMENT TICKWORK_GPU_DEBUG=1
  FAIL_REGULAR_EXPRESSION "Validation (Error|Warning|Performance);VUID-;Validation layers not found")
# They must not pass by falling back on GL, which has its turn in gl/.
list(REMOVE_ITEM tests render/no_gpu)
set_property(TEST ${tests} APPEND PROPERTY ENVIRONMENT TICKWORK_RENDERER=gpu)
