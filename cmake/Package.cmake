# tickwork_package_game(NAME [FOR_SYSTEM] [KEEP_FLAGS] [FILES file...])
#
# Makes `cmake --install` and `cpack` deliver the shipping build of the game NAME, its assets and the
# FILES: in a folder that runs from anywhere, with the libraries that it needs and their licences;
# or with FOR_SYSTEM, in bin/ and share/ of a system that has those libraries. Call it once, after
# all else that changes the game's target.
function(tickwork_package_game name)
  cmake_parse_arguments(PARSE_ARGV 1 package "FOR_SYSTEM;KEEP_FLAGS" "" FILES)
  if(NOT TARGET ${name} OR package_UNPARSED_ARGUMENTS OR package_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "Usage: tickwork_package_game(${name} [FOR_SYSTEM] [FILES file...]), "
                        "after tickwork_add_game(${name} ...)")
  endif()
  _tickwork_add_shipping_build(${name} ${package_KEEP_FLAGS})
  if(package_FOR_SYSTEM)
    _tickwork_install_for_system(${name})
    set(assets "share/${name}/assets")
    set(documents "share/doc/${name}")
  else()
    _tickwork_install_with_libraries(${name})
    set(assets assets)
    set(documents .)
  endif()
  install(FILES ${package_FILES} DESTINATION "${documents}")
  if(TARGET ${name}_assets)
    # From the copy, in which links have become the files that they led to. An empty folder has none.
    install(DIRECTORY "$<TARGET_FILE_DIR:${name}>/assets/${name}/" DESTINATION "${assets}" OPTIONAL)
  endif()

  if(NOT DEFINED CPACK_GENERATOR)
    set(CPACK_GENERATOR TGZ)
    if(WIN32)
      set(CPACK_GENERATOR ZIP)
    endif()
  endif()
  if(NOT DEFINED CPACK_PACKAGE_NAME)
    set(CPACK_PACKAGE_NAME ${name})
  endif()
  set(CPACK_STRIP_FILES ON)
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endfunction()

# _tickwork_add_shipping_build(NAME [keeps_flags])
#
# Adds NAME_shipping: the same objects, linked without what only a developer needs. See
# src/host/app/testing.h.
function(_tickwork_add_shipping_build name)
  set(shipping ${name}_shipping)
  get_target_property(libraries ${name} LINK_LIBRARIES)
  list(REMOVE_ITEM libraries ${name}_development)
  set(code "const _Bool tw_is_shipped = 1;\n")
  if(NOT "${ARGN}")
    string(APPEND code "const struct tw_testing_calls *const tw_linked_testing = 0;\n")
  endif()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${shipping}.c")
  file(CONFIGURE OUTPUT "${source}" CONTENT "${code}")
  add_executable(${shipping} $<TARGET_OBJECTS:${name}> "${source}")
  add_dependencies(${shipping} ${name})
  target_link_libraries(${shipping} PRIVATE ${libraries} ${name}_decoders)
  # The old kind of search path also serves the libraries' own libraries. This must come last.
  target_link_libraries(${shipping} PRIVATE $<$<PLATFORM_ID:Linux>:-Wl,--disable-new-dtags>)
  foreach(property LINK_OPTIONS LINK_DIRECTORIES LINK_DEPENDS WIN32_EXECUTABLE)
    get_property(value TARGET ${name} PROPERTY ${property})
    set_property(TARGET ${shipping} PROPERTY ${property} ${value})
  endforeach()
  set_target_properties(${shipping} PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE C
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/shipping")
endfunction()

function(_tickwork_install_for_system name)
  # For a library that is not where the system looks.
  set_target_properties(${name}_shipping PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${name}_shipping RUNTIME DESTINATION bin)
endfunction()

function(_tickwork_install_with_libraries name)
  set(shipping ${name}_shipping)
  set_target_properties(${shipping} PROPERTIES
    INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/lib")
  install(TARGETS ${shipping} RUNTIME DESTINATION .)
  install(CODE "include([[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Bundle.cmake]])
    set(root \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\")
    tickwork_bundle(PROGRAM [[$<TARGET_FILE:${shipping}>]]
      LIBRARIES \"\${root}$<$<NOT:$<PLATFORM_ID:Windows>>:/lib>\" LICENCES \"\${root}/licences\")
    tickwork_set_search_path(\"\${root}/$<TARGET_FILE_NAME:${shipping}>\" [[$ORIGIN/lib]])")
  get_property(built_in GLOBAL PROPERTY TICKWORK_BUILT_IN)
  _tickwork_install_licences(licences ${built_in})
endfunction()

# The licences of what is compiled into a game. Each is a folder of them, NAME=FILE, or a header
# whose package has one.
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
