# Provides a target for each library that only online play links, such as tickwork::sodium, and
# tickwork::online_libraries for all of them. The installed package reads this too.
#
# With TICKWORK_LIBRARIES_DIR they are the static ones of the prefix beside it, TICKWORK_ONLINE_DIR,
# and otherwise the system's. A project needs none until a game is ONLINE, so the modules that are
# not found are only listed, in the global property TICKWORK_ONLINE_MISSING. TICKWORK_ONLINE_MODULES
# lists them all, and TICKWORK_ONLINE_ARCHIVES names the static ones' files, in the order for a link.
add_library(tickwork::online_libraries INTERFACE IMPORTED GLOBAL)
set(TICKWORK_ONLINE_DIR "")
if(TICKWORK_LIBRARIES_DIR)
  set(TICKWORK_ONLINE_DIR "${TICKWORK_LIBRARIES_DIR}-online")
  set_property(GLOBAL PROPERTY TICKWORK_ONLINE_BUILT_IN "${TICKWORK_ONLINE_DIR}/licences/")
endif()

# _tickwork_add_online_library(NAME "pkg-config module..." "archive...")
function(_tickwork_add_online_library name modules archives)
  add_library(tickwork::${name} INTERFACE IMPORTED GLOBAL)
  target_link_libraries(tickwork::online_libraries INTERFACE tickwork::${name})
  list(TRANSFORM archives REPLACE "^.+$" "lib\\0.a")
  set_property(GLOBAL APPEND PROPERTY TICKWORK_ONLINE_ARCHIVES ${archives})
  set_property(GLOBAL APPEND PROPERTY TICKWORK_ONLINE_MODULES ${modules})
  if(TICKWORK_ONLINE_DIR)
    list(TRANSFORM archives PREPEND "${TICKWORK_ONLINE_DIR}/lib/")
    target_link_libraries(tickwork::${name} INTERFACE ${archives})
    if(EXISTS "${TICKWORK_ONLINE_DIR}/include")
      target_include_directories(tickwork::${name} INTERFACE "${TICKWORK_ONLINE_DIR}/include")
    endif()
    return()
  endif()
  pkg_check_modules(tickwork_${name} QUIET IMPORTED_TARGET GLOBAL ${modules})
  if(tickwork_${name}_FOUND)
    target_link_libraries(tickwork::${name} INTERFACE PkgConfig::tickwork_${name})
  else()
    set_property(GLOBAL APPEND PROPERTY TICKWORK_ONLINE_MISSING ${modules})
  endif()
endfunction()

_tickwork_add_online_library(sodium libsodium sodium)
if(TICKWORK_ONLINE_DIR)
  target_compile_definitions(tickwork::sodium INTERFACE SODIUM_STATIC)
endif()
if(NOT EMSCRIPTEN)
  _tickwork_add_online_library(enet libenet enet)
endif()
if(WIN32)
  target_link_libraries(tickwork::enet INTERFACE ws2_32 winmm)
endif()
