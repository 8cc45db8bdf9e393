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

# Gives `core`, and all that links it, what keeps a run the same everywhere.
function(tickwork_guard_determinism core)
  # A parent project's fast-math must not reach the engine. This resets other options, so it is first.
  target_compile_options(${core} BEFORE PRIVATE ${TICKWORK_AS_GCC}-fno-fast-math)
  # Fused multiply-adds would change results from CPU to CPU.
  target_compile_options(${core} PUBLIC
    ${TICKWORK_AS_GCC}-ffp-contract=off "$<$<C_COMPILER_ID:GNU>:${TICKWORK_GCC_NO_FUSING}>")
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
