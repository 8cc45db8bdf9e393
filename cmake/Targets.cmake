if(CMAKE_C_COMPILER_ID STREQUAL "MSVC")
  message(FATAL_ERROR "Tickwork needs GCC or Clang, for their vectors and their functions that run "
                      "before main. With Visual Studio, choose clang-cl: cmake -T ClangCL")
endif()

# What goes before a flag of GCC's. Without it, clang-cl ignores most, and takes -Wall for all of
# Clang's warnings.
set(TICKWORK_AS_GCC "")
if(CMAKE_C_COMPILER_FRONTEND_VARIANT STREQUAL "MSVC")
  set(TICKWORK_AS_GCC /clang:)
endif()

# Holds one of the project's own targets to strict C17.
function(tickwork_strict target)
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE
    $<IF:$<BOOL:${TICKWORK_AS_GCC}>,/W4,-Wall> -Wextra -Wconversion -Wshadow -Wpedantic
    -Wstrict-prototypes -Wmissing-prototypes -Wvla
    $<$<BOOL:${TICKWORK_WERROR}>:-Werror>)
  if(MINGW)
    # Its isnan and isfinite convert a double to a float, in a branch that is never taken.
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  elseif(WIN32)
    # Microsoft's C library calls much of standard C deprecated.
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
    target_compile_options(${target} PRIVATE -Wno-sign-conversion) # Every enum is an int there.
  endif()
  # Only the examples are games; the rest may read clocks, and check itself against libm.
  get_target_property(is_game ${target} TICKWORK_IS_GAME)
  if(NOT is_game)
    target_compile_definitions(${target} PRIVATE TW_NO_DETERMINISM_WARNINGS)
    set_property(TARGET ${target} PROPERTY TICKWORK_IS_ENGINE ON)
  endif()
  # An enum is how C17 names a whole number.
  target_compile_options(${target} PRIVATE
    $<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion>)
endfunction()

# Lists the C files of the given folders.
function(tickwork_sources result)
  list(TRANSFORM ARGN APPEND "/*.c" OUTPUT_VARIABLE patterns)
  file(GLOB files CONFIGURE_DEPENDS ${patterns})
  set(${result} ${files} PARENT_SCOPE)
endfunction()

if(TICKWORK_SANITIZE)
  add_compile_options(
    -fsanitize=${TICKWORK_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -O1 -g1)
  add_link_options(-fsanitize=${TICKWORK_SANITIZE})
endif()
