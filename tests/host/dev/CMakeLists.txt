if(NOT TARGET test_process)
  return()
endif()

tickwork_tests(test_process SDL3::SDL3)
tickwork_add_shaders(test_dev_hot_reload ../render/shaders/swap.frag)
