# What a game's project does when `tickwork ship` configures it, with TICKWORK_SHIP naming a system
# and TICKWORK_SHIPPING on. No developer uses such a build, so each game's own target is the shipped
# program. The tool builds the target tickwork_games, and then runs tickwork_archives.cmake.

# _tickwork_ship_game(NAME keeps_flags file...)
function(_tickwork_ship_game name keeps_flags)
  _tickwork_make_shipped(${name} ${keeps_flags})
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME tickwork_${name})
  _tickwork_install_to_run_anywhere(${name} ${name} ${ARGN})
  set_property(GLOBAL APPEND PROPERTY TICKWORK_SHIPPED_GAMES ${name})
endfunction()

function(_tickwork_list_targets folder result)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  get_directory_property(folders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(below IN LISTS folders)
    _tickwork_list_targets("${below}" more)
    list(APPEND targets ${more})
  endforeach()
  set(${result} ${targets} PARENT_SCOPE)
endfunction()

# At the end of the project's top CMakeLists.txt. If it has packaged no game, all are shipped.
function(_tickwork_ship_project)
  _tickwork_list_targets("${CMAKE_SOURCE_DIR}" targets)
  _tickwork_hide_folders(-ffile-prefix-map "${targets}")
  get_property(packaged GLOBAL PROPERTY TICKWORK_SHIPPED_GAMES)
  foreach(target IN LISTS targets)
    get_target_property(is_game ${target} TICKWORK_IS_GAME)
    get_target_property(type ${target} TYPE)
    if(is_game AND type STREQUAL "EXECUTABLE" AND "${packaged}" STREQUAL "")
      _tickwork_ship_game(${target} FALSE)
    endif()
  endforeach()
  get_property(games GLOBAL PROPERTY TICKWORK_SHIPPED_GAMES)
  if("${games}" STREQUAL "")
    message(FATAL_ERROR "There is no game to ship: the project calls neither tickwork_add_game nor "
                        "tickwork_package_game.")
  endif()

  add_custom_target(tickwork_games)
  set(script "include([[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Archive.cmake]])\n")
  foreach(game IN LISTS games)
    add_dependencies(tickwork_games ${game})
    if(TARGET ${game}_page)
      add_dependencies(tickwork_games ${game}_page)
    endif()
    get_target_property(has_other_rules ${game} TICKWORK_SHIPS_OTHER_RULES)
    string(APPEND script
      "tickwork_archive([[${CMAKE_BINARY_DIR}]] ${game} ${TICKWORK_SHIP} ${has_other_rules})\n")
  endforeach()
  file(WRITE "${CMAKE_BINARY_DIR}/tickwork_archives.cmake" "${script}")
endfunction()

get_property(_tickwork_is_deferred GLOBAL PROPERTY TICKWORK_SHIPPED_GAMES SET)
if(TICKWORK_SHIP AND NOT _tickwork_is_deferred)
  set_property(GLOBAL PROPERTY TICKWORK_SHIPPED_GAMES "")
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _tickwork_ship_project)
endif()
