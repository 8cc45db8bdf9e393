include("${CMAKE_CURRENT_LIST_DIR}/Decoders.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Globs.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Identity.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Web.cmake")

# tickwork_add_game(NAME SOURCES file... [ASSETS folder] [CHECKS folder] [ICON file.png]
#                   [DECODERS name...] [PAGE file-or-folder] [TITLE text] [ONLINE])
#
# Adds the program NAME, linked with the engine. Every build brings assets/NAME/, beside the
# program, up to date with the ASSETS folder. Unless TICKWORK_SHIPPING is on, the program reads that
# folder itself for as long as it stays where it was built. CHECKS is as for tickwork_add_checks.
# ICON is a square PNG, for the window and for the program's file on Windows. A web or shipping
# build links only the decoders that its assets need, and the DECODERS. PAGE replaces the
# engine's own in a web build, and TITLE, by default NAME, is what that shows until the game starts.
# ONLINE links online play, and the libraries that it needs.
function(tickwork_add_game name)
  cmake_parse_arguments(PARSE_ARGV 1 game ONLINE "ASSETS;CHECKS;ICON;PAGE;TITLE" "SOURCES;DECODERS")
  if(NOT DEFINED game_SOURCES OR DEFINED game_UNPARSED_ARGUMENTS OR game_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "Usage: tickwork_add_game(${name} SOURCES file... [ASSETS folder] "
                        "[CHECKS folder] [ICON file.png] [DECODERS name...] [PAGE path] "
                        "[TITLE text] [ONLINE])")
  endif()
  add_executable(${name} ${game_SOURCES})
  if(game_ONLINE)
    _tickwork_add_online(${name})
  endif()
  target_link_libraries(${name} PRIVATE tickwork::tickwork)
  _tickwork_add_identity(${name} "${game_ICON}")
  if(NOT TICKWORK_SHIPPING AND NOT EMSCRIPTEN)
    _tickwork_add_development(${name})
  endif()
  if(DEFINED game_CHECKS)
    tickwork_add_checks(${name} "${game_CHECKS}")
    set_target_properties(${name} PROPERTIES TICKWORK_HAS_CHECKS ON)
  endif()
  set_target_properties(${name} PROPERTIES TICKWORK_IS_GAME TRUE TICKWORK_TITLE "${game_TITLE}")
  _tickwork_add_decoders(${name} "${game_ASSETS}" ${game_DECODERS})
  if(EMSCRIPTEN)
    _tickwork_add_web_game(${name} "${game_ASSETS}" "${game_PAGE}")
  endif()
  if(NOT DEFINED game_ASSETS)
    return()
  endif()

  get_filename_component(assets "${game_ASSETS}" ABSOLUTE)
  if(NOT IS_DIRECTORY "${assets}")
    message(FATAL_ERROR "The assets of ${name} are missing: ${assets} is not a folder")
  endif()
  if(EMSCRIPTEN) # Its page packs them, after whatever this is made to depend on.
    add_custom_target(${name}_assets)
    add_dependencies(${name} ${name}_assets)
    return()
  endif()
  set(beside "$<TARGET_FILE_DIR:${name}>")
  add_custom_target(${name}_assets
    COMMAND "${CMAKE_COMMAND}" "-DFROM=${assets}" "-DTO=${beside}/assets/${name}"
            "-DPROGRAM_FOLDER=$<$<NOT:$<BOOL:${TICKWORK_SHIPPING}>>:${beside}>"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/MirrorFolder.cmake"
    COMMENT "Checking the assets of ${name}" VERBATIM)
  add_dependencies(${name} ${name}_assets)
endfunction()

function(_tickwork_add_online name)
  get_property(missing GLOBAL PROPERTY TICKWORK_ONLINE_MISSING)
  if(missing)
    list(JOIN missing ", " missing)
    message(FATAL_ERROR "${name} is ONLINE, and pkg-config does not find what that needs: "
                        "${missing}. Install their development packages.")
  elseif(NOT TARGET tickwork::online)
    message(FATAL_ERROR "${name} is ONLINE, and this Tickwork was installed without online play. "
                        "Run `make install` in its checkout.")
  endif()
  get_property(setup GLOBAL PROPERTY TICKWORK_ONLINE_SETUP)
  if(setup)
    execute_process(COMMAND ${setup} COMMAND_ERROR_IS_FATAL ANY)
    set_property(GLOBAL PROPERTY TICKWORK_ONLINE_SETUP "")
  endif()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${name}_online.c")
  file(CONFIGURE OUTPUT "${source}" CONTENT [[
#include <tickwork/online.h>
__attribute__((constructor)) static void enable(void) {
    tw_enable_online();
}
]])
  target_sources(${name} PRIVATE "${source}")
  target_link_libraries(${name} PRIVATE tickwork::online)
  _tickwork_copy_online_dll(${name})
  set_target_properties(${name} PROPERTIES TICKWORK_ONLINE TRUE)
endfunction()

# It is a library of its own so that tickwork_package_game can link the game again without it.
function(_tickwork_add_development name)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${name}_development.c")
  file(CONFIGURE OUTPUT "${source}" CONTENT [[
void tw_enable_development(void);
void tw_set_checks_folder(const char *path);
__attribute__((constructor)) static void enable(void) {
    tw_enable_development();
#ifdef CHECKS_FOLDER
    static const unsigned char folder[] = {CHECKS_FOLDER};
    tw_set_checks_folder((const char *)folder);
#endif
}
]])
  add_library(${name}_development OBJECT "${source}")
  target_link_libraries(${name} PRIVATE ${name}_development)
endfunction()

function(_tickwork_save_walks_in development folder)
  get_target_property(definitions ${development} COMPILE_DEFINITIONS)
  if(NOT definitions MATCHES "CHECKS_FOLDER=")
    # As numbers, so that no path needs escaping.
    string(HEX "${folder}" bytes)
    string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
    target_compile_definitions(${development} PRIVATE "CHECKS_FOLDER=${bytes}0")
  endif()
endfunction()

# tickwork_add_checks(GAME folder [SYNC_TEST depth | ONLINE machines [SEEDS count]])
#
# Adds each walk and replay in and below the folder as the test GAME/FILE, with the label `checks`.
# With SYNC_TEST they run under --sync-test, as GAME/sync/FILE. With ONLINE each walk is played as
# a simulated match, once for each seed, as GAME/online/FILE.seed-S. The project's top
# CMakeLists.txt must call enable_testing(). What a failure leaves goes to checks/ in the build
# folder. The inspector saves walks in the first folder that a game is given.
function(tickwork_add_checks game folder)
  cmake_parse_arguments(PARSE_ARGV 2 checks "" "SYNC_TEST;ONLINE;SEEDS" "")
  if(DEFINED checks_UNPARSED_ARGUMENTS OR checks_KEYWORDS_MISSING_VALUES
     OR (DEFINED checks_ONLINE AND DEFINED checks_SYNC_TEST)
     OR (DEFINED checks_SEEDS AND NOT (DEFINED checks_ONLINE AND checks_SEEDS GREATER 0)))
    message(FATAL_ERROR "Usage: tickwork_add_checks(${game} folder "
                        "[SYNC_TEST depth | ONLINE machines [SEEDS count]])")
  endif()
  get_filename_component(folder "${folder}" ABSOLUTE)
  if(NOT IS_DIRECTORY "${folder}")
    message(FATAL_ERROR "The checks of ${game} are missing: ${folder} is not a folder")
  endif()
  if(TARGET ${game}_development)
    _tickwork_save_walks_in(${game}_development "${folder}")
  endif()
  set(prefix ${game})
  set(flags)
  set(kinds walk replay)
  if(NOT DEFINED checks_SEEDS)
    set(checks_SEEDS 1)
  endif()
  if(DEFINED checks_ONLINE)
    set(prefix ${game}/online)
    set(kinds walk)
  elseif(DEFINED checks_SYNC_TEST)
    set(prefix ${game}/sync)
    set(flags --sync-test ${checks_SYNC_TEST})
  endif()

  set(endings_walk "[wW][aA][lL][kK]")
  set(endings_replay "[rR][eE][pP][lL][aA][yY]")
  _tickwork_escape_glob(pattern "${folder}")
  foreach(kind IN LISTS kinds)
    file(GLOB_RECURSE files FOLLOW_SYMLINKS CONFIGURE_DEPENDS RELATIVE "${folder}"
      "${pattern}/*.${endings_${kind}}")
    list(FILTER files EXCLUDE REGEX "(^|/)\\.")
    foreach(file IN LISTS files)
      foreach(seed RANGE 1 ${checks_SEEDS})
        set(test "${prefix}/${file}")
        if(DEFINED checks_ONLINE)
          string(APPEND test .seed-${seed})
          set(flags --check-online ${checks_ONLINE} --seed ${seed})
        endif()
        set(artifacts "${CMAKE_CURRENT_BINARY_DIR}/checks/${test}.out")
        file(MAKE_DIRECTORY "${artifacts}")
        add_test(NAME "${test}"
          COMMAND ${game} --headless --${kind} "${folder}/${file}" --artifacts "${artifacts}"
                  ${flags})
        set_tests_properties("${test}" PROPERTIES LABELS checks TIMEOUT 300
          ENVIRONMENT TICKWORK_CHECK=1)
      endforeach()
    endforeach()
  endforeach()
endfunction()
