# Compiles GLSL to SPIR-V, and to MSL if SPIRV-Cross is there, and embeds them in `target` as the
# tw_shader_desc `symbol`. Further arguments go to glslang.
function(_tickwork_embed_shader target source name symbol registers)
  find_program(TICKWORK_GLSLANG NAMES glslang glslangValidator)
  find_program(TICKWORK_SPIRV_CROSS NAMES spirv-cross)
  if(NOT TICKWORK_GLSLANG)
    message(FATAL_ERROR "The shaders of ${target} need glslang. "
                        "On Debian and Ubuntu: apt install glslang-tools")
  endif()
  if(APPLE AND NOT TICKWORK_SPIRV_CROSS)
    message(FATAL_ERROR "For Metal, the shaders of ${target} need SPIRV-Cross: "
                        "brew install spirv-cross")
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders")
  set(out "${folder}/${symbol}")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedShader.cmake")
  set(includes "$<TARGET_PROPERTY:tickwork::core,INTERFACE_INCLUDE_DIRECTORIES>")
  file(MAKE_DIRECTORY "${folder}")
  if(TICKWORK_SPIRV_CROSS)
    set(make_msl "${TICKWORK_SPIRV_CROSS}" "${out}.spv" --msl --msl-decoration-binding
                 --output "${out}.msl")
  else()
    set(make_msl "${CMAKE_COMMAND}" -E touch "${out}.msl")
  endif()
  set(compile "${TICKWORK_GLSLANG}" -V --quiet "-I$<JOIN:${includes},;-I>" ${ARGN} "${source}")
  if(registers AND NOT TICKWORK_SHIPPING)
    _tickwork_embed_recipe(${target} ${symbol} "${out}" "${compile}")
  endif()
  add_custom_command(OUTPUT "${out}.c" BYPRODUCTS "${out}.spv" "${out}.msl"
    COMMAND "${compile}" --depfile "${out}.d" -o "${out}.spv"
    COMMAND ${make_msl}
    COMMAND "${CMAKE_COMMAND}" "-DOUT=${out}" "-DNAME=${name}" "-DSYMBOL=${symbol}"
            "-DREGISTERS=${registers}" -P "${script}"
    DEPENDS "${source}" "${script}" DEPFILE "${out}.d"
    COMMENT "Compiling the shader ${name}" COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(${target} PRIVATE "${out}.c")
endfunction()

# How to compile a shader again, a word to a line, for src/host/dev/hot_reload.c. It has the
# build's paths in it, so a game gets it with what is left out of its shipping build.
function(_tickwork_embed_recipe target symbol out compile)
  set(translator "$<$<BOOL:${TICKWORK_SPIRV_CROSS}>:${TICKWORK_SPIRV_CROSS}>")
  file(GENERATE OUTPUT "${out}.recipe" CONTENT "${out}\n${translator}\n$<JOIN:${compile},\n>\n"
       NEWLINE_STYLE UNIX)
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
