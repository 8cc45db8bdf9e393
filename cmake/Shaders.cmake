# Compiles GLSL to SPIR-V, translates that, and embeds in `target`, as the tw_shader_desc `symbol`,
# the forms that its system can use. `is_games` is false for the engine's own. Further arguments go
# to glslang.
function(_tickwork_embed_shader target source name symbol is_games)
  find_program(TICKWORK_GLSLANG NAMES glslang glslangValidator NO_CMAKE_FIND_ROOT_PATH)
  find_program(TICKWORK_SPIRV_CROSS NAMES spirv-cross NO_CMAKE_FIND_ROOT_PATH)
  if(NOT TICKWORK_GLSLANG)
    message(FATAL_ERROR "The shaders of ${target} need glslang. "
                        "On Debian and Ubuntu: apt install glslang-tools")
  endif()
  set(forms spv glsl)
  if(EMSCRIPTEN)
    set(forms glsl)
  elseif(APPLE)
    set(forms msl glsl)
  endif()
  set(translator "${TICKWORK_SPIRV_CROSS}")
  if(NOT translator)
    set(translator "")
    set(remedy "apt install spirv-cross, or brew install spirv-cross")
    if(NOT is_games OR NOT "spv" IN_LIST forms)
      message(FATAL_ERROR "The shaders of ${target} need SPIRV-Cross: ${remedy}")
    endif()
    message(WARNING "With no SPIRV-Cross, a machine that falls back on OpenGL will draw without "
                    "the shader ${name}: ${remedy}")
  endif()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders")
  set(out "${folder}/${symbol}")
  set(embed "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedShader.cmake")
  set(translate "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/TranslateShader.cmake")
  set(includes "$<TARGET_PROPERTY:tickwork::core,INTERFACE_INCLUDE_DIRECTORIES>")
  file(MAKE_DIRECTORY "${folder}")
  set(compile "${TICKWORK_GLSLANG}" -V --quiet "-I$<JOIN:${includes},;-I>" ${ARGN} "${source}")
  string(REGEX MATCH "[a-z]+$" stage "${source}")
  set(options "-DNAME=${name}" -DSTAGE=${stage} "-DSPIRV_CROSS=${translator}" "-DMSL=${APPLE}")
  if(is_games)
    list(APPEND options "-DGLSLANG=${TICKWORK_GLSLANG}")
  endif()
  if(EMSCRIPTEN OR NOT is_games)
    list(APPEND options -DNEEDS_GLSL=ON)
  endif()
  list(APPEND options -P "${translate}")
  if(is_games AND NOT TICKWORK_SHIPPING AND NOT EMSCRIPTEN)
    _tickwork_embed_recipe(${target} ${symbol} "${out}" "${CMAKE_COMMAND};${options}" "${compile}")
  endif()
  list(JOIN forms "," forms)
  add_custom_command(OUTPUT "${out}.c" BYPRODUCTS "${out}.spv" "${out}.msl" "${out}.glsl"
    COMMAND "${compile}" --depfile "${out}.d" -o "${out}.spv"
    COMMAND "${CMAKE_COMMAND}" "-DOUT=${out}" ${options}
    COMMAND "${CMAKE_COMMAND}" "-DOUT=${out}" "-DNAME=${name}" "-DSYMBOL=${symbol}"
            "-DFORMS=${forms}" "-DREGISTERS=${is_games}" -P "${embed}"
    DEPENDS "${source}" "${embed}" "${translate}" DEPFILE "${out}.d"
    COMMENT "Compiling the shader ${name}" COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(${target} PRIVATE "${out}.c")
endfunction()

# How to compile a shader again, a word to a line, for src/host/dev/hot_reload.c. It has the
# build's paths in it, so a game gets it with what is left out of its shipping build.
function(_tickwork_embed_recipe target symbol out translate compile)
  file(GENERATE OUTPUT "${out}.recipe"
       CONTENT "${out}\n$<JOIN:${translate},\n>\n\n$<JOIN:${compile},\n>\n" NEWLINE_STYLE UNIX)
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedShader.cmake")
  add_custom_command(OUTPUT "${out}.recipe.c"
    COMMAND "${CMAKE_COMMAND}" "-DOUT=${out}" "-DSYMBOL=${symbol}" -DRECIPE=ON -P "${script}"
    DEPENDS "${out}.recipe" "${script}" VERBATIM)
  if(TARGET ${target}_development)
    set(target ${target}_development)
  endif()
  target_sources(${target} PRIVATE "${out}.recipe.c")
endfunction()

# tickwork_add_shaders(TARGET file...)
#
# Builds a game's fragment shaders into the program TARGET, where NAME.frag is tw_shader("NAME").
# Each file defines `vec4 shade(vec2 uv)`, with what tickwork/glsl/material.glsl declares.
function(tickwork_add_shaders target)
  foreach(file IN LISTS ARGN)
    get_filename_component(file "${file}" ABSOLUTE)
    get_filename_component(name "${file}" NAME_WLE)
    string(MAKE_C_IDENTIFIER "shader_${name}" symbol)
    set(whole "${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders/${symbol}.frag")
    # glslang takes no absolute path in an #include, so the file's folder is searched.
    get_filename_component(folder "${file}" DIRECTORY)
    get_filename_component(file_name "${file}" NAME)
    file(CONFIGURE OUTPUT "${whole}" CONTENT [[
#version 450
#extension GL_GOOGLE_include_directive : require
#include "tickwork/glsl/material.glsl"
#include "@file_name@"
]] @ONLY)
    _tickwork_embed_shader(${target} "${whole}" "${name}" ${symbol} TRUE "-I${folder}")
  endforeach()
endfunction()
