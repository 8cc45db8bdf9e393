# What draws is run again on GL, by the same programs and against the same frames.
if(NOT TARGET tickwork)
  return()
endif()

# `api` is gl or gles; or fallback, which is what a machine with no Vulkan chooses.
function(add_gl_test api name)
  set(choice TICKWORK_RENDERER=${api})
  if(api STREQUAL fallback)
    set(choice VK_DRIVER_FILES=none.json VK_ICD_FILENAMES=none.json)
  endif()
  add_test(NAME ${api}/${name} COMMAND ${ARGN})
  set_tests_properties(${api}/${name} PROPERTIES TIMEOUT 300 LABELS gl
    ENVIRONMENT "${choice};TICKWORK_GPU_DEBUG=1" FAIL_REGULAR_EXPRESSION "GL Validation Error")
endfunction()

# There a renderer with no window has a hidden one.
if(WIN32 AND TICKWORK_PROGRAMS)
  add_gl_test(fallback hello/move.walk hello --headless --artifacts "${CMAKE_CURRENT_BINARY_DIR}"
    --walk "${PROJECT_SOURCE_DIR}/examples/hello/checks/move.walk")
endif()
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

tickwork_tests(tickwork::tickwork SDL3::SDL3)
tickwork_add_shaders(test_gl_context ../shaders/swap.frag)
set_tests_properties(gl/context PROPERTIES ENVIRONMENT TICKWORK_GPU_DEBUG=1 LABELS gl
  FAIL_REGULAR_EXPRESSION "GL Validation Error")
target_link_options(test_gl_choice PRIVATE LINKER:--wrap=SDL_LoadFunction)
# Older Vulkan loaders cannot select drivers, but may find only the one.
set_tests_properties(gl/choice PROPERTIES LABELS gl
  ENVIRONMENT "TICKWORK_RENDERER=;VK_LOADER_DRIVERS_SELECT=lvp_*")
# That has shown all of the back end to the sanitizers.
if(TICKWORK_SANITIZE)
  return()
endif()

foreach(subject clip coverage materials pages passes scenes scrolling shapes sprites text)
  add_gl_test(gl ${subject} test_render_${subject})
endforeach()
foreach(subject materials passes sprites)
  add_gl_test(gles ${subject} test_render_${subject})
endforeach()

if(TARGET test_process)
  add_gl_test(gl hot_reload test_dev_hot_reload)
  # The timer thread draws the last frame of the first and the last.
  add_gl_test(fallback x11/never_shown test_platform_x11 a_window_that_is_never_shown*)
  add_gl_test(fallback x11/capture test_platform_x11 the_frame_matches*)
  add_gl_test(gles x11/capture test_platform_x11 the_frame_matches*)
  add_gl_test(fallback wayland/minimized test_platform_wayland a_minimized_game_keeps_time*)
  set_property(TEST fallback/x11/never_shown fallback/x11/capture gles/x11/capture
    fallback/wayland/minimized APPEND PROPERTY LABELS display)
endif()

file(GLOB walks CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/examples/*/checks/*.walk")
foreach(walk IN LISTS walks)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${walk}")
  file(STRINGS "${walk}" frames REGEX "^frame ")
  if(NOT frames OR NOT TICKWORK_PROGRAMS OR NOT walk MATCHES "/([^/]+)/checks/([^/]+)$")
    continue()
  endif()
  set(game ${CMAKE_MATCH_1})
  set(check ${CMAKE_MATCH_1}/${CMAKE_MATCH_2})
  set(apis gl)
  # Between them these have shaders, pre-passes, bloom and text.
  if(check MATCHES "^(pond/|platformer/cavern|shooter/boss)")
    list(APPEND apis gles)
  endif()
  foreach(api IN LISTS apis)
    add_gl_test(${api} ${check} ${game} --headless --walk "${walk}"
      --artifacts "${CMAKE_CURRENT_BINARY_DIR}/${api}/${check}.out")
  endforeach()
endforeach()
