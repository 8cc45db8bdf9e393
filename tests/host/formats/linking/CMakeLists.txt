# One game with no assets, linked as for shipping: with no decoder named, and with two.
if(TARGET tickwork AND NOT CMAKE_CROSSCOMPILING)
  set(TICKWORK_SHIPPING ON)
  tickwork_add_game(bare_reader SOURCES reader.c)
  tickwork_add_game(kept_reader SOURCES reader.c DECODERS wav tiled)
  foreach(game bare_reader kept_reader)
    tickwork_strict(${game})
  endforeach()
  tickwork_shell_tests("CMAKE=${CMAKE_COMMAND}" "BARE=$<TARGET_FILE:bare_reader>"
    "KEPT=$<TARGET_FILE:kept_reader>")
endif()
