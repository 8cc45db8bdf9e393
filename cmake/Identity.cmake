# What a program says of itself: its window's icon, and on Windows the icon, version and manifest in
# its file. The installed package reads this too.

# Sets TICKWORK_ICON on `target` to the PNG at `icon`, or to the engine's own if that is empty, and
# links the library TARGET_identity, which a shipping build takes too.
function(_tickwork_add_identity target icon)
  if(icon STREQUAL "")
    set(icon "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/identity/icon.png")
  endif()
  get_filename_component(icon "${icon}" ABSOLUTE)
  _tickwork_check_icon(${target} "${icon}" side)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${icon}")
  set_target_properties(${target} PROPERTIES TICKWORK_ICON "${icon}")
  if(EMSCRIPTEN)
    return()
  endif()

  file(READ "${icon}" bytes HEX)
  string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}_identity/icon.c")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include <stddef.h>
void tw_set_icon(const unsigned char *png, size_t size);
__attribute__((constructor)) static void set_icon(void) {
    static const unsigned char png[] = {@bytes@};
    tw_set_icon(png, sizeof png);
}
]])
  add_library(${target}_identity OBJECT "${source}")
  target_link_libraries(${target} PRIVATE ${target}_identity)
  if(WIN32)
    _tickwork_compile_resources(${target} "${icon}" ${side} resources)
    target_sources(${target}_identity INTERFACE "${resources}")
    # No console opens. The program still starts at `main`, and finds a terminal's console itself.
    set_target_properties(${target} PROPERTIES WIN32_EXECUTABLE ON)
    if(NOT MINGW)
      target_link_options(${target}_identity INTERFACE LINKER:/ENTRY:mainCRTStartup,/MANIFEST:NO)
    endif()
  endif()
endfunction()

# Sets `result` to the length of the icon's side, or stops the configuration.
function(_tickwork_check_icon target icon result)
  if(NOT EXISTS "${icon}" OR IS_DIRECTORY "${icon}")
    message(FATAL_ERROR "The icon of ${target} is missing: ${icon} is not a file")
  endif()
  # The signature, the start of the IHDR chunk, the width, the height, the depth and the colour type.
  file(READ "${icon}" header LIMIT 26 HEX)
  if(NOT header MATCHES "^89504e470d0a1a0a0000000d49484452(........)(........)(....)$")
    message(FATAL_ERROR "The icon of ${target} must be a PNG, and ${icon} is not")
  endif()
  math(EXPR width "0x${CMAKE_MATCH_1}")
  math(EXPR height "0x${CMAKE_MATCH_2}")
  set(pixel_format ${CMAKE_MATCH_3})
  if(NOT width EQUAL height OR width LESS 8 OR width GREATER 1024)
    message(FATAL_ERROR "The icon of ${target} must be a square of 8 to 1024 pixels, and at best "
                        "256; ${icon} is ${width} by ${height}")
  endif()
  file(SIZE "${icon}" size)
  math(EXPR last_chunk "${size} - 12")
  file(READ "${icon}" ending OFFSET ${last_chunk} HEX)
  if(NOT ending STREQUAL "0000000049454e44ae426082")
    message(FATAL_ERROR "The icon of ${target} is not a whole PNG: ${icon} does not end with its "
                        "IEND chunk. It may have been cut short, so save it again.")
  endif()
  if(WIN32 AND NOT pixel_format STREQUAL 0806)
    message(WARNING "Explorer may not show the icon of ${target}: save ${icon} as 8-bit RGBA")
  endif()
  set(${result} ${width} PARENT_SCOPE)
endfunction()

# Sets `result` to a file for the linker, which holds the icon, the manifest and the version of the
# calling project. It is a command of our own, as CMake's RC language would have to be enabled by
# the game's project, and would be given the C compiler's flags.
function(_tickwork_compile_resources target icon side result)
  set(templates "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/identity")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_identity")
  configure_file("${icon}" "${folder}/icon.png" COPYONLY)
  configure_file("${templates}/windows.manifest" "${folder}/windows.manifest" COPYONLY)
  file(SIZE "${icon}" icon_size)
  if(side GREATER 255)
    set(side 0) # A byte cannot say more.
  endif()
  math(EXPR icon_sides "${side} << 8 | ${side}")

  set(version "${PROJECT_VERSION}")
  if(version STREQUAL "")
    set(version 0.0.0)
  endif()
  string(REPLACE "." ";" parts "${version}.0.0.0")
  list(SUBLIST parts 0 4 parts)
  set(numbers)
  foreach(part IN LISTS parts)
    math(EXPR part "${part}") # A leading zero would mean octal.
    if(part GREATER 65535)
      set(part 65535)
    endif()
    list(APPEND numbers ${part})
  endforeach()
  list(JOIN numbers "," numbers)
  string(REPLACE "\\" "\\\\" product "${PROJECT_NAME}")
  string(REPLACE "\"" "\\042" product "${product}")
  string(REPLACE "?" "\\077" product "${product}")
  string(REGEX REPLACE "[\r\n]" " " product "${product}")
  configure_file("${templates}/windows.rc.in" "${folder}/windows.rc" @ONLY)

  # All names are relative, as neither compiler copes with every path.
  if(MINGW)
    set(output resources.o)
    set(compile "${CMAKE_RC_COMPILER}" --codepage=65001 --output-format=coff windows.rc ${output})
  else()
    get_filename_component(compiler_folder "${CMAKE_C_COMPILER}" DIRECTORY)
    find_program(TICKWORK_LLVM_RC llvm-rc HINTS "${compiler_folder}" REQUIRED)
    set(output resources.res)
    set(compile "${TICKWORK_LLVM_RC}" /no-preprocess /C 65001 /FO ${output} windows.rc)
  endif()
  add_custom_command(OUTPUT "${folder}/${output}" COMMAND ${compile} WORKING_DIRECTORY "${folder}"
    DEPENDS "${folder}/windows.rc" "${folder}/windows.manifest" "${folder}/icon.png"
    COMMENT "Compiling the icon and version of ${target}" VERBATIM)
  set_source_files_properties("${folder}/${output}" PROPERTIES EXTERNAL_OBJECT ON)
  set(${result} "${folder}/${output}" PARENT_SCOPE)
endfunction()
