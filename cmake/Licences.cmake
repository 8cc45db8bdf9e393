# Gathers the licences of what a game links. A project includes this for the install rules at its
# end, and Bundle.cmake for the functions that those call while installing.
cmake_policy(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/Globs.cmake")

# ---- Finding and copying them --------------------------------------------------------------------

# The files and folders in `folder` that are named as licences, and with them any NOTICE.
function(_tickwork_licences_in folder result)
  _tickwork_escape_glob(pattern "${folder}")
  file(GLOB names RELATIVE "${folder}" "${pattern}/*")
  list(REMOVE_ITEM names licences) # That is what we write, for many libraries at once.
  set(texts)
  set(notices)
  foreach(name IN LISTS names)
    string(TOLOWER "${name}" folded)
    if(folded MATCHES "^\\.|\\.([ch](c|pp|xx)?|cmake|py|sh|js)$")
      continue()
    elseif(folded MATCHES "(^|[-_.])((un)?licen[cs]es?|copying|copyright)([^a-z]|$)")
      list(APPEND texts "${folder}/${name}")
    elseif(folded MATCHES "^notice(\\.|$)")
      list(APPEND notices "${folder}/${name}")
    endif()
  endforeach()
  if(texts)
    list(APPEND texts ${notices})
  endif()
  set(${result} ${texts} PARENT_SCOPE)
endfunction()

# What a package of the system says of its licence.
function(_tickwork_system_licences file result)
  set(found)
  string(REGEX REPLACE "^/usr/lib" "/lib" unmerged "${file}")
  execute_process(COMMAND dpkg-query -S "${file}" "${unmerged}" OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX MATCH "^[^:]+" owner "${owner}")
  if(NOT owner STREQUAL "" AND EXISTS "/usr/share/doc/${owner}/copyright")
    set(found "/usr/share/doc/${owner}/copyright")
    # Debian's files only point to the well-known texts.
    file(READ "${found}" text)
    string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" common "${text}")
    list(APPEND found ${common})
  endif()
  foreach(query "rpm;-qf;--queryformat;%{NAME}" "pacman;-Qqo")
    execute_process(COMMAND ${query} "${file}"
      OUTPUT_VARIABLE owner OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    if(NOT owner STREQUAL "")
      file(GLOB texts "/usr/share/licenses/${owner}/*")
      list(APPEND found ${texts})
    endif()
  endforeach()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

function(_tickwork_conda_licences prefix name result)
  file(GLOB records "${prefix}/conda-meta/*.json")
  foreach(record IN LISTS records)
    file(READ "${record}" json)
    string(FIND "${json}" "/${name}\"" place)
    if(place GREATER -1)
      string(JSON unpacked ERROR_VARIABLE ignored GET "${json}" extracted_package_dir)
      file(GLOB_RECURSE texts "${unpacked}/info/licenses/*")
      set(${result} ${texts} PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Copies the `texts` into `folder`, or if there are none, warns of the `library` with the `advice`.
function(_tickwork_copy_texts texts folder library advice)
  if(texts STREQUAL "")
    message(WARNING "No licence was found for ${library}. ${advice}")
  endif()
  foreach(text IN LISTS texts)
    get_filename_component(text "${text}" REALPATH)
    if(EXISTS "${text}")
      file(COPY "${text}" DESTINATION "${folder}")
    endif()
  endforeach()
endfunction()

# Copies the licence of a library or header into `folder`/NAME/, or warns that there is none.
function(tickwork_copy_licence file folder)
  get_filename_component(name "${file}" NAME_WE)
  get_filename_component(file "${file}" REALPATH)
  get_filename_component(file_name "${file}" NAME)
  get_filename_component(home "${file}" DIRECTORY)
  # Those that were bundled before or built by scripts/libraries, and those of Homebrew or of an
  # unpacked SDK, lie nearby.
  _tickwork_escape_glob(near "${home}")
  string(REGEX REPLACE "^lib" "" short_name "${name}")
  file(GLOB texts "${near}/licences/${name}/*" "${near}/../licences/${name}/*"
    "${near}/../licences/${short_name}/*")
  if(NOT texts)
    _tickwork_licences_in("${home}" texts)
  endif()
  if(NOT texts AND home MATCHES "/(lib|lib64|bin|include)$")
    _tickwork_licences_in("${home}/.." texts)
  endif()
  if(NOT texts AND EXISTS "${home}/../conda-meta")
    _tickwork_conda_licences("${home}/.." "${file_name}" texts)
  elseif(NOT texts)
    _tickwork_system_licences("${file}" texts)
  endif()
  _tickwork_copy_texts("${texts}" "${folder}/${name}" "${file}" "Put its LICENSE file beside it.")
endfunction()

# ---- Install rules -------------------------------------------------------------------------------

# Each part is a folder of licences, NAME=FILE, or a header or library whose package has one.
function(_tickwork_install_licences destination)
  foreach(part IN LISTS ARGN)
    if(part MATCHES "^([A-Za-z0-9]+)=(.+)$")
      install(FILES "${CMAKE_MATCH_2}" DESTINATION "${destination}/${CMAKE_MATCH_1}")
    elseif(IS_DIRECTORY "${part}")
      install(DIRECTORY "${part}" DESTINATION "${destination}")
    else()
      install(CODE "tickwork_copy_licence([[${part}]]
        \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${destination}\")")
    endif()
  endforeach()
endfunction()

# For a library that is built with the game: the nearest licence in or above its folder.
function(_tickwork_install_built_licence game library destination)
  get_target_property(game_folder ${game} SOURCE_DIR)
  get_target_property(home ${library} SOURCE_DIR)
  cmake_path(IS_PREFIX home "${game_folder}" is_games_own)
  if(is_games_own)
    return()
  endif()
  set(texts)
  set(folder "${home}")
  while(NOT texts)
    # What the project's own folder and those above it say is not about a library.
    cmake_path(IS_PREFIX folder "${PROJECT_SOURCE_DIR}" holds_project)
    cmake_path(GET folder PARENT_PATH parent)
    if(holds_project OR folder STREQUAL parent)
      break()
    endif()
    _tickwork_licences_in("${folder}" texts)
    set(folder "${parent}")
  endwhile()
  install(CODE "_tickwork_copy_texts([[${texts}]]
    \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${destination}/${library}\" [[${library}]]
    [[Put its LICENSE file in ${home}, or if the code is yours, a COPYRIGHT file.]])")
endfunction()

# The engine's, and those of the `built` targets and of the static libraries among the `found` files.
# The licence of a shared library from elsewhere comes when that is bundled.
function(_tickwork_install_linked_licences game destination built found)
  get_property(parts GLOBAL PROPERTY TICKWORK_BUILT_IN)
  get_target_property(is_online ${game} TICKWORK_ONLINE)
  if(is_online)
    get_property(online_parts GLOBAL PROPERTY TICKWORK_ONLINE_BUILT_IN)
    list(APPEND parts ${online_parts})
  endif()
  list(FILTER found INCLUDE REGEX "\\.a$")
  list(FILTER found EXCLUDE REGEX "\\.dll\\.a$")
  _tickwork_install_licences("${destination}" ${parts} ${found})
  foreach(target IN LISTS built)
    _tickwork_install_built_licence(${game} ${target} "${destination}")
  endforeach()
endfunction()
