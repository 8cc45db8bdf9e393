# The formats that the engine reads, and how a build tells which of them a game's assets need.
# Scripts include this too.
include("${CMAKE_CURRENT_LIST_DIR}/Globs.cmake")

# _tickwork_decoder(NAME [ALWAYS] [SOUND] [NAMED regex] [STARTS regex] [TEXT_WITH word])
#
# Declares the decoder tw_NAME_decoder of src/host/formats. A file needs it if its path in lower case
# matches NAMED, if its first bytes in hexadecimal match STARTS, or if it is XML or JSON that holds
# the word. The engine tells formats by their contents, so the last two must find every file that
# the decoder can read, under any name. A SOUND decoder brings the mixer with it.
function(_tickwork_decoder name)
  cmake_parse_arguments(PARSE_ARGV 1 row "ALWAYS;SOUND" "NAMED;STARTS;TEXT_WITH" "")
  set_property(GLOBAL APPEND PROPERTY TICKWORK_DECODERS ${name})
  foreach(column ALWAYS SOUND NAMED STARTS TEXT_WITH)
    set_property(GLOBAL PROPERTY TICKWORK_DECODER_${name}_${column} "${row_${column}}")
  endforeach()
endfunction()

set_property(GLOBAL PROPERTY TICKWORK_DECODERS)
_tickwork_decoder(png ALWAYS)
_tickwork_decoder(font NAMED "[.](ttf|otf|ttc)$"
  STARTS "00010000|4f54544f|74727565|74746366|74797031|0000010000")
_tickwork_decoder(wav SOUND NAMED "[.]wav$" STARTS "52494646........57415645")
_tickwork_decoder(vorbis SOUND NAMED "[.]og[ga]$" STARTS "4f676753")
_tickwork_decoder(tiled NAMED "[.]tm[xj]$" TEXT_WITH tilewidth)
_tickwork_decoder(aseprite TEXT_WITH "\"frames\"")
_tickwork_decoder(accents NAMED "[^ -~]")

# Sets `result` to whether the file, which starts with the hexadecimal `start`, needs the decoder.
function(_tickwork_file_needs result decoder folder file start)
  foreach(column NAMED STARTS TEXT_WITH)
    get_property(${column} GLOBAL PROPERTY TICKWORK_DECODER_${decoder}_${column})
  endforeach()
  string(TOLOWER "${file}" name)
  set(blank "20|09|0a|0d")
  set(needs FALSE)
  if(NAMED AND name MATCHES "${NAMED}")
    set(needs TRUE)
  elseif(STARTS AND start MATCHES "^(${STARTS})")
    set(needs TRUE)
  elseif(TEXT_WITH AND start MATCHES "^(fffe|feff)?(00)?(${blank}|3c|7b)00(..00)(..00)")
    set(needs TRUE) # UTF-16, which CMake cannot always search.
  elseif(TEXT_WITH AND start MATCHES "^(efbbbf)?(${blank})*(3c|7b|$)")
    file(STRINGS "${folder}/${file}" found REGEX "${TEXT_WITH}" LIMIT_COUNT 1 NO_HEX_CONVERSION)
    if(NOT found STREQUAL "")
      set(needs TRUE)
    endif()
  endif()
  set(${result} ${needs} PARENT_SCOPE)
endfunction()

# Sets `result` to the decoders that the files in and below `folder` need, with any that are named
# after it, in the order of the rows. `folder` may be empty.
function(tickwork_find_decoders result folder)
  get_property(all GLOBAL PROPERTY TICKWORK_DECODERS)
  set(unused)
  foreach(decoder IN LISTS all)
    get_property(always GLOBAL PROPERTY TICKWORK_DECODER_${decoder}_ALWAYS)
    if(NOT always AND NOT decoder IN_LIST ARGN AND NOT "all" IN_LIST ARGN)
      list(APPEND unused ${decoder})
    endif()
  endforeach()

  set(files)
  if(NOT folder STREQUAL "")
    _tickwork_list_assets(files "${folder}")
  endif()
  foreach(file IN LISTS files)
    if(NOT EXISTS "${folder}/${file}" OR IS_DIRECTORY "${folder}/${file}")
      set(unused) # A list has cut its name at a semicolon or a bracket, so it could be anything.
    endif()
    if(NOT unused)
      break()
    endif()
    file(READ "${folder}/${file}" start LIMIT 32 HEX)
    foreach(decoder IN LISTS unused)
      _tickwork_file_needs(needs ${decoder} "${folder}" "${file}" "${start}")
      if(needs)
        list(REMOVE_ITEM unused ${decoder})
      endif()
    endforeach()
  endforeach()
  list(REMOVE_ITEM all "" ${unused})
  set(${result} ${all} PARENT_SCOPE)
endfunction()

# Sets `result` to whether any of the decoders that follow it is for sound.
function(tickwork_decoders_have_sound result)
  set(${result} FALSE PARENT_SCOPE)
  foreach(decoder IN LISTS ARGN)
    get_property(is_sound GLOBAL PROPERTY TICKWORK_DECODER_${decoder}_SOUND)
    if(is_sound)
      set(${result} TRUE PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Sets `result` to C that defines `array` as the decoders that follow, and then NULL.
function(_tickwork_decoder_array result array)
  list(TRANSFORM ARGN REPLACE ".+" "tw_\\0_decoder" OUTPUT_VARIABLE symbols)
  list(JOIN symbols ", " declared)
  list(JOIN symbols ", &" addresses)
  set(${result} "extern const struct tw_decoder ${declared};
const struct tw_decoder *const ${array}[] = {&${addresses}, 0};\n" PARENT_SCOPE)
endfunction()

# Gives the engine the list of all rows.
function(_tickwork_add_every_decoder engine)
  get_property(all GLOBAL PROPERTY TICKWORK_DECODERS)
  _tickwork_decoder_array(text tw_every_decoder ${all})
  set(source "${CMAKE_CURRENT_BINARY_DIR}/host/formats/every_decoder.c")
  file(CONFIGURE OUTPUT "${source}" CONTENT "${text}")
  target_sources(${engine} PRIVATE "${source}")
endfunction()

# Adds the object library GAME_decoders. A program that links it holds only the decoders that the
# `assets` need when it is built, and those named after them: it defines what the linker would
# otherwise take from the engine, along with all the rest.
function(_tickwork_add_decoders game assets)
  get_property(all GLOBAL PROPERTY TICKWORK_DECODERS)
  foreach(decoder IN LISTS ARGN)
    if(NOT decoder IN_LIST all AND NOT decoder STREQUAL "all")
      list(JOIN all ", " all)
      message(FATAL_ERROR "The DECODERS of ${game} have \"${decoder}\"; choose from ${all}, or all")
    endif()
  endforeach()
  if(NOT assets STREQUAL "")
    get_filename_component(assets "${assets}" ABSOLUTE)
  endif()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${game}_decoders.c")
  list(JOIN ARGN "," kept)
  add_custom_target(${game}_find_decoders
    COMMAND "${CMAKE_COMMAND}" "-DASSETS=${assets}" "-DKEPT=${kept}" "-DSOURCE=${source}"
            "-DWEB=${EMSCRIPTEN}" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WriteDecoders.cmake"
    BYPRODUCTS "${source}" COMMENT "Choosing the decoders of ${game}" VERBATIM)
  add_library(${game}_decoders OBJECT EXCLUDE_FROM_ALL "${source}")
  add_dependencies(${game}_decoders ${game}_find_decoders)
  if(NOT assets STREQUAL "") # A project may make this wait for assets that it generates.
    add_dependencies(${game}_find_decoders ${game}_assets)
  endif()
  # Or a shared library that nothing calls would still be needed, and packaged.
  target_link_options(${game}_decoders INTERFACE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed>
    $<$<PLATFORM_ID:Darwin>:LINKER:-dead_strip_dylibs>)
  # A development build keeps them all, as it may be given a new kind of file while it runs.
  if(EMSCRIPTEN OR TICKWORK_SHIPPING)
    target_link_libraries(${game} PRIVATE ${game}_decoders)
  endif()
endfunction()
