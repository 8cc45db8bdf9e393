# _tickwork_add_web_page(TARGET NAME name FOLDER folder [ASSETS folder] [PAGE path] [SHIPPING])
#
# Adds the target TARGET_page, which packs the linked TARGET, its assets and its page into FOLDER,
# ready for a web server. The title and the icon are the properties TICKWORK_TITLE and TICKWORK_ICON
# of the game NAME, and its TICKWORK_ONLINE lets the page follow links to a match.
function(_tickwork_add_web_page target)
  cmake_parse_arguments(PARSE_ARGV 1 web SHIPPING "NAME;FOLDER;ASSETS;PAGE" "")
  find_file(TICKWORK_PACK_SCRIPT pack.js REQUIRED NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE
    PATHS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/web" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../web")
  get_filename_component(emscripten_tools "${CMAKE_C_COMPILER}" DIRECTORY)
  find_program(TICKWORK_NODE NAMES node nodejs HINTS "${emscripten_tools}" REQUIRED)

  set(game ${target})
  if(TARGET ${web_NAME})
    set(game ${web_NAME})
  endif()
  set(title_file "${CMAKE_CURRENT_BINARY_DIR}/${target}_title.txt")
  file(GENERATE OUTPUT "${title_file}" CONTENT "$<TARGET_PROPERTY:${game},TICKWORK_TITLE>")

  set(options)
  foreach(option assets page)
    string(TOUPPER ${option} keyword)
    if(NOT "${web_${keyword}}" STREQUAL "")
      get_filename_component(path "${web_${keyword}}" ABSOLUTE)
      if(NOT EXISTS "${path}")
        message(FATAL_ERROR "${keyword} of ${web_NAME}: there is no ${path}")
      endif()
      list(APPEND options "--${option}=${path}")
    endif()
  endforeach()
  if(web_SHIPPING)
    list(APPEND options --build=shipping)
  endif()

  get_target_property(is_left_out ${target} EXCLUDE_FROM_ALL)
  set(all ALL)
  if(is_left_out)
    set(all)
  endif()
  add_custom_target(${target}_page ${all}
    COMMAND "${TICKWORK_NODE}" "${TICKWORK_PACK_SCRIPT}" "--name=${web_NAME}"
            "--program=$<TARGET_FILE:${target}>" "--folder=${web_FOLDER}"
            "--title-file=${title_file}" "--icon=$<TARGET_PROPERTY:${game},TICKWORK_ICON>"
            "--online=$<IF:$<BOOL:$<TARGET_PROPERTY:${game},TICKWORK_ONLINE>>,yes,no>" ${options}
    COMMENT "Packing ${web_NAME} for the web" VERBATIM)
  add_dependencies(${target}_page ${target})
endfunction()
