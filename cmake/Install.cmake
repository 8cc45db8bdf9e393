# What `cmake --install` and CPack take: headers, libraries, the tool, and the two kinds of package.
include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/tickwork")
set(private_folder "${CMAKE_INSTALL_LIBDIR}/tickwork")

install(DIRECTORY include/tickwork DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY cmake/determinism DESTINATION "${private_folder}")
install(CODE "include([[${PROJECT_SOURCE_DIR}/cmake/Bundle.cmake]])
  set(private \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${private_folder}\")")
get_property(built_in GLOBAL PROPERTY TICKWORK_BUILT_IN)
_tickwork_install_licences("${private_folder}/built-in" ${built_in})

set_target_properties(tickwork_files PROPERTIES EXPORT_NAME core)
install(TARGETS tickwork_core tickwork_files EXPORT tickwork
  INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

if(TARGET tickwork)
  install(TARGETS tickwork EXPORT tickwork)
endif()
if(TARGET tickwork_online)
  set_target_properties(tickwork_online PROPERTIES EXPORT_NAME online)
  install(TARGETS tickwork_online EXPORT tickwork)
endif()
# A build with a prefix of libraries is for another system, and is installed inside this machine's.
if(NOT TICKWORK_LIBRARIES_DIR)
  install(DIRECTORY docs/ DESTINATION "${CMAKE_INSTALL_DOCDIR}")
  install(FILES web/tickwork.d.ts DESTINATION "${CMAKE_INSTALL_DOCDIR}")
  # Links that leave docs/ follow what is installed, and the others become plain text.
  file(GLOB pages CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/docs" docs/*.md)
  file(RELATIVE_PATH to_headers "/${CMAKE_INSTALL_DOCDIR}" "/${CMAKE_INSTALL_INCLUDEDIR}")
  list(JOIN pages " " pages)
  string(CONFIGURE [=[
    set(docs [[@PROJECT_SOURCE_DIR@/docs]])
    foreach(page @pages@)
      file(READ "${docs}/${page}" text)
      string(REPLACE "](../web/tickwork.d.ts" "](tickwork.d.ts" text "${text}")
      string(REPLACE "](../include/" "](<headers>/" text "${text}")
      string(REGEX REPLACE "\\[([^][]*)\\]\\(\\.\\./[^)]*\\)" "\\1" text "${text}")
      string(REPLACE "](<headers>/" "](@to_headers@/" text "${text}")
      file(WRITE "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/@CMAKE_INSTALL_DOCDIR@/${page}" "${text}")
    endforeach()]=] relink @ONLY)
  install(CODE "${relink}")
endif()
if(TARGET tickwork_tool AND NOT TICKWORK_LIBRARIES_DIR)
  file(RELATIVE_PATH from_bin "/${CMAKE_INSTALL_BINDIR}" "/${private_folder}")
  set_target_properties(tickwork_tool PROPERTIES EXPORT_NAME tool
    INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${from_bin}")
  install(TARGETS tickwork_tool EXPORT tickwork)
  install(CODE "tickwork_set_search_path(
    \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_BINDIR}/tickwork\"
    [[$ORIGIN/${from_bin}]])")
endif()

# What scripts/libraries built lies in the checkout, which may go, so copies come along.
set(bundled_sdl "")
if(TICKWORK_SDL_PREFIX)
  get_target_property(bundled_sdl SDL3::SDL3-shared IMPORTED_SONAME_RELEASE)
  get_filename_component(bundled_sdl "${bundled_sdl}" NAME)
  install(FILES "$<TARGET_FILE:SDL3::SDL3-shared>" DESTINATION "${private_folder}"
    RENAME "${bundled_sdl}")
  install(DIRECTORY "${TICKWORK_SDL_PREFIX}/licences/SDL3/"
    DESTINATION "${private_folder}/licences/libSDL3")
endif()
if(TICKWORK_STATIC_DIR)
  install(DIRECTORY "${TICKWORK_STATIC_DIR}/lib" "${TICKWORK_STATIC_DIR}/licences"
    DESTINATION "${private_folder}/static")
  install(DIRECTORY "${TICKWORK_STATIC_DIR}-online/lib" "${TICKWORK_STATIC_DIR}-online/licences"
    DESTINATION "${private_folder}/static-online")
endif()
set(has_libraries FALSE)
if(TICKWORK_LIBRARIES_DIR)
  set(has_libraries TRUE)
  install(DIRECTORY "${TICKWORK_LIBRARIES_DIR}/include" "${TICKWORK_LIBRARIES_DIR}/lib"
    DESTINATION "${private_folder}/libraries" REGEX "/(pkgconfig|(lib)?cmocka[^/]*)$" EXCLUDE)
  install(DIRECTORY "${TICKWORK_ONLINE_DIR}/lib" "${TICKWORK_ONLINE_DIR}/licences"
    DESTINATION "${private_folder}/libraries-online")
endif()

install(EXPORT tickwork NAMESPACE tickwork:: FILE tickwork-targets.cmake
  DESTINATION "${package_folder}")
configure_package_config_file(cmake/tickwork-config.cmake.in tickwork-config.cmake
  INSTALL_DESTINATION "${package_folder}" PATH_VARS private_folder)
write_basic_package_version_file(tickwork-config-version.cmake COMPATIBILITY AnyNewerVersion)
# All modules but those that build the engine itself.
file(GLOB modules CONFIGURE_DEPENDS cmake/*.cmake)
list(FILTER modules EXCLUDE REGEX "/(Dependencies|Determinism|Install|SDL3|Targets)\\.cmake$")
install(FILES
  "${PROJECT_BINARY_DIR}/tickwork-config.cmake" "${PROJECT_BINARY_DIR}/tickwork-config-version.cmake"
  ${modules}
  DESTINATION "${package_folder}")
install(DIRECTORY cmake/identity DESTINATION "${package_folder}")
if(EMSCRIPTEN)
  install(DIRECTORY web DESTINATION "${package_folder}")
endif()

if(TICKWORK_LIBRARIES_DIR)
  include("${CMAKE_CURRENT_LIST_DIR}/toolchains/install.cmake")
  return()
endif()

# pkg-config does not know the compiler, so it passes on what any of them needs.
file(RELATIVE_PATH up_to_prefix "/${CMAKE_INSTALL_LIBDIR}/pkgconfig" "/")
string(REGEX REPLACE "/$" "" up_to_prefix "${up_to_prefix}")
list(JOIN TICKWORK_GCC_NO_FUSING " " no_fusing)
list(JOIN TICKWORK_MODULES " " modules)
set(sdl_module sdl3)
if(bundled_sdl)
  set(sdl_module "")
  # pkgconf would not escape a space in a plain path, or after -Wl.
  set(sdl_flags "\${libdir}/tickwork/${bundled_sdl}" -rpath "\${libdir}/tickwork")
  list(TRANSFORM sdl_flags PREPEND --for-linker=)
  list(JOIN sdl_flags " " sdl_flags)
endif()
get_property(online_modules GLOBAL PROPERTY TICKWORK_ONLINE_MODULES)
list(JOIN online_modules " " online_modules)
foreach(module tickwork-core tickwork tickwork-online)
  string(REPLACE - _ target ${module})
  if(TARGET ${target})
    configure_file(cmake/${module}.pc.in ${module}.pc @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/${module}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
  endif()
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  endif()
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
