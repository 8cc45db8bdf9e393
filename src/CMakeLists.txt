# Four libraries, each of which links the one before it:
#   tickwork_core   base, sim and play, which open no file
#   tickwork_files  host/os/files, which needs only the C library. With the first, tickwork::core
#   tickwork        the rest of host, which needs SDL. With both, tickwork::tickwork
#   tickwork_online what of host only a game with ONLINE links. With all three, tickwork::online

# Each description holds its __FILE__, and a shipped game must name no folder of this machine.
add_compile_options("${TICKWORK_AS_GCC}-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS base/*.c sim/*.c play/*.c)
add_library(tickwork_core STATIC ${core_sources})
tickwork_strict(tickwork_core)
target_include_directories(tickwork_core
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" PRIVATE .)
target_include_directories(tickwork_core SYSTEM PRIVATE "${XXHASH_INCLUDE_DIR}")
target_compile_features(tickwork_core PUBLIC c_std_17)
if(NOT WIN32)
  target_link_libraries(tickwork_core PUBLIC m)
endif()
target_compile_definitions(tickwork_core PUBLIC $<$<BOOL:${TICKWORK_SHIPPING}>:TW_SHIPPING>)

# TW() overrides defaults by naming a field twice.
target_compile_options(tickwork_core PUBLIC $<$<COMPILE_LANGUAGE:C>:-Wno-override-init>)
# A game's hooks have fixed parameters, wanted or not, and a system that it never lists is an unused
# function. These come after the game's own options, as they must to outrank clang's -Wextra.
target_compile_options(tickwork_core INTERFACE
  "$<$<BOOL:$<TARGET_PROPERTY:TICKWORK_IS_GAME>>:-Wno-unused-parameter;-Wunused-function>")
# A short TW_EACH loop that lies across two cache lines can take a tenth longer.
target_compile_options(tickwork_core INTERFACE
  $<$<AND:$<C_COMPILER_ID:GNU>,$<BOOL:${TICKWORK_IS_X86}>>:-falign-loops=32>)
target_compile_options(tickwork_core PRIVATE ${TICKWORK_AS_GCC}-fno-math-errno)
tickwork_guard_determinism(tickwork_core)
if(WIN32)
  # GCC does not align the stack for AVX2's vectors there, and clang-cl does not link the library
  # that asks the CPU whether it has them.
  target_compile_definitions(tickwork_core PUBLIC $<BUILD_INTERFACE:TW_NO_AVX2>)
  # As much stack as on Linux and macOS, in place of 1 or 2 MB.
  target_link_options(tickwork_core INTERFACE
    "$<IF:$<BOOL:${MINGW}>,LINKER:--stack$<COMMA>8388608,LINKER:/STACK:8388608>")
endif()

file(GLOB files_sources CONFIGURE_DEPENDS host/os/files/*.c)
add_library(tickwork_files STATIC ${files_sources})
add_library(tickwork::core ALIAS tickwork_files)
tickwork_strict(tickwork_files)
target_include_directories(tickwork_files PRIVATE .)
target_link_libraries(tickwork_files PUBLIC tickwork_core)

if(TICKWORK_CORE_ONLY)
  return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS host/*.c)
list(REMOVE_ITEM sources ${files_sources})
# A web/ folder is for the browser alone, and each of its files replaces its namesake one folder up.
list(TRANSFORM sources REPLACE "^.*/src/host/" "host/")
set(web_sources ${sources})
list(FILTER web_sources INCLUDE REGEX "/web/")
if(EMSCRIPTEN)
  list(TRANSFORM web_sources REPLACE "/web/" "/" OUTPUT_VARIABLE replaced)
  list(REMOVE_ITEM sources ${replaced})
  list(FILTER sources EXCLUDE REGEX "/(sdl_gpu|desktop|windows|inspector)/|/(hot_reload|throttling)\\.c$")
  list(FILTER sources EXCLUDE REGEX "^host/platform/(desktop_loop|icon|placement|x11)\\.c$")
else()
  list(REMOVE_ITEM sources ${web_sources})
endif()
set(online_folders "^host/(transport|overlay|app/online)/")
set(online_sources ${sources})
list(FILTER online_sources INCLUDE REGEX "${online_folders}")
list(FILTER sources EXCLUDE REGEX "${online_folders}")
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" host/*.js)
list(FILTER scripts INCLUDE REGEX "/web/[^/]+$")
set(online_scripts ${scripts})
list(FILTER online_scripts INCLUDE REGEX "${online_folders}")
list(FILTER scripts EXCLUDE REGEX "${online_folders}")

add_library(tickwork STATIC ${sources})
add_library(tickwork::tickwork ALIAS tickwork)
tickwork_strict(tickwork)
target_include_directories(tickwork PRIVATE .)
target_link_libraries(tickwork PUBLIC tickwork_files
  PRIVATE $<BUILD_INTERFACE:SDL3::SDL3> $<INSTALL_INTERFACE:tickwork::sdl> tickwork::libraries)
target_link_libraries(tickwork PRIVATE $<$<PLATFORM_ID:Windows>:shell32>)
include(host/render/shaders.cmake)
_tickwork_add_every_decoder(tickwork)
if(EMSCRIPTEN)
  _tickwork_add_web_runtime(tickwork)
  _tickwork_add_web_scripts(tickwork ${scripts})
endif()

if(TICKWORK_SANITIZE AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_sources(tickwork INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cmake/keep_libraries.c>")
endif()

get_property(missing GLOBAL PROPERTY TICKWORK_ONLINE_MISSING)
if(missing)
  return()
endif()
add_library(tickwork_online STATIC ${online_sources})
add_library(tickwork::online ALIAS tickwork_online)
tickwork_strict(tickwork_online)
target_include_directories(tickwork_online PRIVATE .)
if(TICKWORK_ONLINE_DIR) # Which a project that fetched the engine has yet to build.
  target_include_directories(tickwork_online SYSTEM PRIVATE "${TICKWORK_ONLINE_DIR}/include")
endif()
target_link_libraries(tickwork_online PUBLIC tickwork PRIVATE tickwork::online_libraries
  $<BUILD_INTERFACE:SDL3::SDL3> $<INSTALL_INTERFACE:tickwork::sdl> tickwork::libraries)
if(EMSCRIPTEN)
  _tickwork_add_web_scripts(tickwork_online ${online_scripts})
endif()
if(NOT PROJECT_IS_TOP_LEVEL AND NOT TICKWORK_INSTALL)
  set_target_properties(tickwork_online PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
