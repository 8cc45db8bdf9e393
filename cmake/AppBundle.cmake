# Makes a macOS application of a folder that holds a program, its libraries and its resources. It
# runs while installing.
cmake_policy(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/Globs.cmake")

function(_tickwork_run)
  execute_process(COMMAND ${ARGV} OUTPUT_VARIABLE output ERROR_VARIABLE errors RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    list(JOIN ARGV " " command)
    message(FATAL_ERROR "${command}: ${status}\n${errors}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()

# Has `file` load each of the `libraries` from the application, and search no folder of this machine.
# Further arguments go to install_name_tool.
function(_tickwork_rewrite_install_names file libraries)
  _tickwork_run("${app_OTOOL}" -l "${file}")
  set(changes)
  string(REGEX MATCHALL "cmd LC_[A-Z_]+\n[^\n]*\n *(name|path) [^\n]+" commands "${output}")
  list(REMOVE_DUPLICATES commands) # A universal file has them for each processor.
  foreach(command IN LISTS commands)
    string(REGEX MATCH "^cmd ([A-Z_]+).*\n *(name|path) (.+) \\(offset" ignored "${command}")
    set(kind "${CMAKE_MATCH_1}")
    set(path "${CMAKE_MATCH_3}")
    get_filename_component(name "${path}" NAME)
    if(kind STREQUAL "LC_RPATH")
      list(APPEND changes -delete_rpath "${path}")
    elseif(name IN_LIST libraries AND NOT kind STREQUAL "LC_ID_DYLIB"
           AND NOT path MATCHES "^/(usr/lib|System)/")
      list(APPEND changes -change "${path}" "@executable_path/../Frameworks/${name}")
    endif()
  endforeach()
  if(changes OR ARGN)
    _tickwork_run("${app_INSTALL_NAME_TOOL}" ${changes} ${ARGN} "${file}")
  endif()
endfunction()

# Appends a tag and a big-endian length to `format`, as printf reads them. CMake cannot write a zero.
function(_tickwork_append_icns_header format tag length)
  set(text "${${format}}${tag}")
  foreach(shift 24 16 8 0)
    math(EXPR byte "${length} >> ${shift} & 255")
    math(EXPR octal "(${byte} >> 6) * 100 + (${byte} >> 3 & 7) * 10 + (${byte} & 7)")
    string(APPEND text "\\${octal}")
  endforeach()
  set(${format} "${text}" PARENT_SCOPE)
endfunction()

# Sets `result` to the icon's name in `folder`. An .icns file takes a PNG as it is, but only one of a
# size that it has a tag for.
function(_tickwork_write_icon png folder result)
  file(READ "${png}" side OFFSET 16 LIMIT 4 HEX)
  math(EXPR side "0x${side}")
  set(tag_128 ic07)
  set(tag_256 ic08)
  set(tag_512 ic09)
  set(tag_1024 ic10)
  if(NOT DEFINED tag_${side})
    file(COPY_FILE "${png}" "${folder}/icon.png")
    set(${result} icon.png PARENT_SCOPE)
    return()
  endif()
  file(SIZE "${png}" size)
  set(header "")
  _tickwork_append_icns_header(header icns "(${size} + 16)")
  _tickwork_append_icns_header(header ${tag_${side}} "(${size} + 8)")
  execute_process(COMMAND printf "${header}" COMMAND cat - "${png}"
    OUTPUT_FILE "${folder}/icon.icns" COMMAND_ERROR_IS_FATAL ANY)
  set(${result} icon.icns PARENT_SCOPE)
endfunction()

function(_tickwork_write_plist file icon)
  set(identifier "${app_IDENTIFIER}")
  if(identifier STREQUAL "")
    set(identifier "tickwork.${app_NAME}")
  endif()
  # Neither this nor a target's name or a version then has anything that XML would read into.
  string(REGEX REPLACE "[^A-Za-z0-9.]" "-" identifier "${identifier}")
  string(REGEX MATCH "^[0-9]+(\\.[0-9]+)?(\\.[0-9]+)?" version "${app_VERSION}.0")
  if(version STREQUAL "")
    set(version 0.0.0)
  endif()
  file(CONFIGURE OUTPUT "${file}" @ONLY CONTENT [[
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>CFBundleExecutable</key><string>@app_NAME@</string>
  <key>CFBundleIconFile</key><string>@icon@</string>
  <key>CFBundleIdentifier</key><string>@identifier@</string>
  <key>CFBundleInfoDictionaryVersion</key><string>6.0</string>
  <key>CFBundleName</key><string>@app_NAME@</string>
  <key>CFBundlePackageType</key><string>APPL</string>
  <key>CFBundleShortVersionString</key><string>@version@</string>
  <key>CFBundleVersion</key><string>@version@</string>
  <key>LSApplicationCategoryType</key><string>public.app-category.games</string>
  <key>NSHighResolutionCapable</key><true/>
</dict>
</plist>
]])
endfunction()

# tickwork_finish_app(FOLDER NAME name VERSION version IDENTIFIER text ICON file.png
#                     OTOOL program INSTALL_NAME_TOOL program)
function(tickwork_finish_app app)
  cmake_parse_arguments(PARSE_ARGV 1 app "" "NAME;VERSION;IDENTIFIER;ICON;OTOOL;INSTALL_NAME_TOOL" "")
  set(contents "${app}/Contents")
  set(icon "")
  if(app_ICON)
    file(MAKE_DIRECTORY "${contents}/Resources")
    _tickwork_write_icon("${app_ICON}" "${contents}/Resources" icon)
  endif()
  _tickwork_write_plist("${contents}/Info.plist" "${icon}")

  set(program "${contents}/MacOS/${app_NAME}")
  if(CMAKE_INSTALL_DO_STRIP AND CMAKE_STRIP)
    _tickwork_run("${CMAKE_STRIP}" -S -x "${program}")
  endif()
  _tickwork_escape_glob(pattern "${contents}")
  file(GLOB libraries RELATIVE "${contents}/Frameworks" "${pattern}/Frameworks/*")
  _tickwork_rewrite_install_names("${program}" "${libraries}")
  set(signed)
  foreach(name IN LISTS libraries)
    _tickwork_rewrite_install_names("${contents}/Frameworks/${name}" "${libraries}"
      -id "@executable_path/../Frameworks/${name}")
    list(APPEND signed "${contents}/Frameworks/${name}")
  endforeach()

  # Last, and from the inside out, as a signature covers all that the application holds.
  find_program(codesign codesign)
  if(NOT codesign)
    message(WARNING "${app_NAME}.app is not signed, as there is no codesign here. On a Mac, run: "
                    "codesign --force --deep --sign - ${app_NAME}.app")
    return()
  endif()
  foreach(file IN LISTS signed ITEMS "${app}")
    _tickwork_run("${codesign}" --force --sign - "${file}")
  endforeach()
endfunction()
