# cmake -DASSETS=folder -DKEPT=name,name -DSOURCE=file.c [-DWEB=ON] -P WriteDecoders.cmake
#
# Writes the source of a game's GAME_decoders library, and touches it only if it differs.
cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/Decoders.cmake")

string(REPLACE "," ";" kept "${KEPT}")
tickwork_find_decoders(decoders "${ASSETS}" ${kept})
_tickwork_decoder_array(text tw_decoders_of_game_ ${decoders})
string(APPEND text "const struct tw_decoder *const *tw_linked_decoders = tw_decoders_of_game_;\n")
tickwork_decoders_have_sound(has_sound ${decoders})
if(NOT has_sound)
  string(APPEND text "extern const struct tw_speaker_calls tw_silent_speaker;
const struct tw_speaker_calls *const tw_linked_speaker = &tw_silent_speaker;\n")
endif()
if(NOT "${ASSETS}" STREQUAL "" AND NOT WEB)
  _tickwork_list_assets(files "${ASSETS}")
  if(NOT files STREQUAL "")
    string(APPEND text "extern const _Bool tw_has_assets;\nconst _Bool tw_has_assets = 1;\n")
  endif()
endif()
file(CONFIGURE OUTPUT "${SOURCE}" CONTENT "${text}")
