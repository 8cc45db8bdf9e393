# GCC's vectoriser fuses a rotation's multiplies and adds in spite of -ffp-contract, if the CPU can.
include(CheckSymbolExists)
check_symbol_exists(__SSE2__ "" TICKWORK_IS_X86)
check_symbol_exists(__ARM_FEATURE_COMPLEX "" TICKWORK_HAS_FCMLA)
set(TICKWORK_GCC_NO_FUSING)
if(TICKWORK_IS_X86)
  set(TICKWORK_GCC_NO_FUSING -mno-fma -mno-fma4 -mno-avx512f)
elseif(TICKWORK_HAS_FCMLA)
  set(TICKWORK_GCC_NO_FUSING -fno-tree-vectorize)
endif()

# Sets `result` to the options that start a game's local variables as zero. Otherwise a name that is
# printed into one brings the stack's bytes into the state. The game's compiler may not be ours.
function(_tickwork_zero_locals result)
  set(zero ${TICKWORK_AS_GCC}-ftrivial-auto-var-init=zero)
  set(consent ${TICKWORK_AS_GCC}-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang)
  set(options)
  foreach(language C CXX)
    foreach(row "GNU;12;999;${zero}" "AppleClang;15;999;${zero}" "Clang;8;999;${zero}"
        "Clang;8;16;${consent}")
      list(POP_FRONT row compiler first end option)
      set(version "$<${language}_COMPILER_VERSION>")
      set(conditions "$<COMPILE_LANG_AND_ID:${language},${compiler}>"
        "$<VERSION_GREATER_EQUAL:${version},${first}>" "$<VERSION_LESS:${version},${end}>")
      list(JOIN conditions , conditions)
      list(APPEND options "$<$<AND:${conditions}>:${option}>")
    endforeach()
  endforeach()
  list(TRANSFORM options REPLACE "^.+$" "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:TICKWORK_IS_ENGINE>>>:\\0>")
  set(${result} ${options} PARENT_SCOPE)
endfunction()

# Gives `core`, and all that links it, what keeps a run the same everywhere.
function(tickwork_guard_determinism core)
  # A parent project's fast-math must not reach the engine. This resets other options, so it is first.
  target_compile_options(${core} BEFORE PRIVATE ${TICKWORK_AS_GCC}-fno-fast-math)
  # Fused multiply-adds would change results from CPU to CPU.
  target_compile_options(${core} PUBLIC
    ${TICKWORK_AS_GCC}-ffp-contract=off "$<$<C_COMPILER_ID:GNU>:${TICKWORK_GCC_NO_FUSING}>")
  _tickwork_zero_locals(zero_locals)
  target_compile_options(${core} INTERFACE ${zero_locals})
  if(MINGW)
    set_source_files_properties("${PROJECT_SOURCE_DIR}/src/base/math/rounding.c" PROPERTIES
      COMPILE_DEFINITIONS TW_REPLACES_ROUND COMPILE_OPTIONS "-fno-builtin;-fno-lto")
  endif()
  # C only: C++'s own headers need the real ones to come right after them.
  set(built "$<BUILD_INTERFACE:${CMAKE_CURRENT_FUNCTION_LIST_DIR}>")
  set(installed "$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/tickwork>")
  set(flag $<IF:$<BOOL:${TICKWORK_AS_GCC}>,-imsvc,-isystem>)
  target_compile_options(${core} INTERFACE
    "$<$<COMPILE_LANGUAGE:C>:${flag}${built}${installed}/determinism>")
endfunction()
