# The project that scripts/libraries builds: each of LIBRARIES, from SOURCES/NAME, by the recipe
# NAME.cmake. Most recipes list the library's files themselves. Its own build would probe the
# compiler for minutes, and add programs, encoders and formats that the engine has no use for.
cmake_minimum_required(VERSION 3.21)
project(tickwork_libraries LANGUAGES C)

if(harfbuzz IN_LIST LIBRARIES)
  enable_language(CXX)
endif()

set(CMAKE_INSTALL_LIBDIR lib)
include(GNUInstallDirs)
# A player waits for every byte of a page. What decodes while the game plays asks for speed itself.
if(EMSCRIPTEN)
  set(small -Oz)
  set(CMAKE_C_FLAGS_RELEASE "-Oz -DNDEBUG")
else()
  set(small -Os)
  set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
endif()
set(CMAKE_CXX_FLAGS_RELEASE "${small} -DNDEBUG")
if(NOT CMAKE_CROSSCOMPILING)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  # The system's own copies, which a driver or libdecor may load, must not call into these.
  set(CMAKE_C_VISIBILITY_PRESET hidden)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
endif()
set(generated "${PROJECT_BINARY_DIR}/include")
# No path of the machine that built it ends up in a game.
add_compile_options(-w -ffp-contract=off -ffunction-sections -fdata-sections
  "-ffile-prefix-map=${SOURCES}/=")

# Adds the static library libNAME.a from files or patterns in `source`.
#   library(NAME FILES pattern... [EXCEPT regex] [INCLUDE folder...] [DEFINE macro...] [USES name...])
function(library name)
  cmake_parse_arguments(PARSE_ARGV 1 library "" EXCEPT "FILES;INCLUDE;DEFINE;USES")
  string(REGEX REPLACE "[[*?]" "[\\0]" folder "${source}")
  list(TRANSFORM library_FILES PREPEND "${folder}/")
  file(GLOB files ${library_FILES})
  if(library_EXCEPT)
    list(FILTER files EXCLUDE REGEX "/(${library_EXCEPT})\\.c$")
  endif()
  list(TRANSFORM library_INCLUDE PREPEND "${source}/")
  add_library(${name} STATIC ${files})
  target_include_directories(${name} PUBLIC "${generated}" ${library_INCLUDE})
  target_compile_definitions(${name} PRIVATE ${library_DEFINE})
  target_link_libraries(${name} PRIVATE ${library_USES})
  install(TARGETS ${name})
endfunction()

# Installs files of `source` into a folder of the prefix.
function(provide folder)
  list(TRANSFORM ARGN PREPEND "${source}/")
  install(FILES ${ARGN} DESTINATION "${folder}")
endfunction()

# A function, so that a recipe's variables are its own.
function(follow_recipe name)
  set(source "${SOURCES}/${name}")
  include(${name}.cmake)
endfunction()

foreach(name IN LISTS LIBRARIES)
  follow_recipe(${name})
endforeach()
include(runtime.cmake)
install(DIRECTORY "${generated}" DESTINATION . OPTIONAL)
