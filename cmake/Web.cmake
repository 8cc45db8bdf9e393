# Linking for the browser. src/host/platform/web/module.d.ts says what the result offers a page.
include("${CMAKE_CURRENT_LIST_DIR}/WebPage.cmake")

# Gives all that links `engine` the settings that its scripts rely on.
function(_tickwork_add_web_runtime engine)
  target_link_options(${engine} INTERFACE
    # Any higher level links half as slowly again, and gzips larger.
    $<$<NOT:$<CONFIG:Debug>>:-O2>
    -sMODULARIZE -sEXPORT_NAME=createModule -sENVIRONMENT=web,worker
    -sINVOKE_RUN=0 -sEXIT_RUNTIME -sEXPORTED_FUNCTIONS=_main,_setenv -sFORCE_FILESYSTEM
    -sINCOMING_MODULE_JS_API=instantiateWasm,print,printErr,onAbort
    # As on a desktop, malloc fails when it must, and the stack is 8 MiB. Being first, it overflows
    # into a trap and not into the globals.
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -Wl,--stack-first
    # Emscripten's own checks write at address 0, which run.js watches.
    -sASSERTIONS=0
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS=0
    -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_TRACK_ERRORS=0 -sGL_POOL_TEMP_BUFFERS=0
    -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0)
endfunction()

# Gives all that links `engine` the scripts that follow, which are relative to the current folder.
# library.js and NAME_library.js hold what C calls. The rest are plain scripts in one scope.
function(_tickwork_add_web_scripts engine)
  foreach(script IN LISTS ARGN)
    set(flag --pre-js)
    if(script MATCHES "[/_]library\\.js$")
      set(flag --js-library)
    endif()
    set(built "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
    set(installed "${CMAKE_INSTALL_LIBDIR}/tickwork/js/${script}")
    target_link_options(${engine} INTERFACE "$<BUILD_INTERFACE:${flag}=${built}>"
      "$<INSTALL_INTERFACE:${flag}=$<INSTALL_PREFIX>/${installed}>")
    set_property(TARGET ${engine} APPEND PROPERTY INTERFACE_LINK_DEPENDS "$<BUILD_INTERFACE:${built}>")
    if(TICKWORK_INSTALL)
      get_filename_component(folder "${installed}" DIRECTORY)
      install(FILES "${built}" DESTINATION "${folder}")
    endif()
  endforeach()
endfunction()

# Makes the game `name` a folder in TICKWORK_WEB_DIR, which is by default web/ in the build folder.
# `assets` and `page` may be empty.
function(_tickwork_add_web_game name assets page)
  # Nothing traps at address 0, so without this a game would play on where a desktop's crashes.
  target_compile_options(${name} PRIVATE
    -fsanitize=null -fno-sanitize-recover=null -fsanitize-minimal-runtime)

  foreach(path assets page)
    if(NOT "${${path}}" STREQUAL "")
      get_filename_component(${path} "${${path}}" ABSOLUTE)
    endif()
  endforeach()
  set(folder "${CMAKE_BINARY_DIR}/web/${name}")
  if(TICKWORK_WEB_DIR)
    set(folder "${TICKWORK_WEB_DIR}/${name}")
  endif()
  set_target_properties(${name} PROPERTIES
    TICKWORK_ASSETS "${assets}" TICKWORK_PAGE "${page}" TICKWORK_WEB_FOLDER "${folder}")
  set(shipping)
  if(TICKWORK_SHIP)
    set(shipping SHIPPING)
  endif()
  _tickwork_add_web_page(${name} NAME ${name} FOLDER "${folder}" ASSETS "${assets}" PAGE "${page}"
    ${shipping})
endfunction()
