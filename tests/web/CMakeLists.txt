# The game that the browser tests play. They verify its replays with a native build of it.
tickwork_add_game(web_probe SOURCES web_probe.c)
tickwork_strict(web_probe)
set_target_properties(web_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

tickwork_add_game(overlay_probe ONLINE SOURCES overlay_probe.c)
tickwork_strict(overlay_probe)
set_target_properties(overlay_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

if(EMSCRIPTEN)
  tickwork_add_game(puppet SOURCES puppet/main.c DECODERS wav vorbis)
  tickwork_strict(puppet)
  add_custom_target(web_test_games)
  add_dependencies(web_test_games web_probe_page puppet_page overlay_probe_page)
endif()
