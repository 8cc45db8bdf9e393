# Translates OUT.spv with SPIRV_CROSS, if that is given: into OUT.glsl, and with MSL into OUT.msl.
# A form that is not made is left empty. The build runs this, and so does hot reloading.
#
# With GLSLANG, the GLSL is checked. If the shader NAME uses what GL lacks, that is a warning, or
# with NEEDS_GLSL an error.
file(WRITE "${OUT}.glsl" "")
file(WRITE "${OUT}.msl" "")
if(NOT SPIRV_CROSS)
  return()
endif()
if(MSL)
  execute_process(COMMAND "${SPIRV_CROSS}" "${OUT}.spv" --msl --msl-decoration-binding
    --output "${OUT}.msl" COMMAND_ERROR_IS_FATAL ANY)
endif()

# GL joins the two stages by name, where SPIR-V does by location.
set(flags --es --version 300 --flatten-ubo)
set(direction in)
if(STAGE STREQUAL "vert")
  set(direction out)
  list(APPEND flags --flip-vert-y)
endif()
foreach(location RANGE 14)
  list(APPEND flags --rename-interface-variable ${direction} ${location} tw_v${location})
endforeach()
execute_process(COMMAND "${SPIRV_CROSS}" "${OUT}.spv" ${flags}
  OUTPUT_VARIABLE glsl ERROR_VARIABLE errors RESULT_VARIABLE status)

# One text serves OpenGL and OpenGL ES: src/host/render/gl/pipelines.c gives it a version and a
# precision, and finds its block of uniforms as tw_vert or tw_frag.
string(REPLACE "\r" "" glsl "${glsl}")
string(REGEX REPLACE "(#version|precision (medium|high)p) [^\n]*\n" "" glsl "${glsl}")
string(REPLACE "highp " "" glsl "${glsl}")
string(REGEX REPLACE "\n[ \n]+" "\n" glsl "${glsl}")
if(glsl MATCHES "uniform vec4 ([A-Za-z0-9_]+)\\[")
  string(REPLACE "${CMAKE_MATCH_1}[" "tw_${STAGE}[" glsl "${glsl}")
endif()

if(status EQUAL 0 AND GLSLANG)
  file(WRITE "${OUT}.es.${STAGE}" "#version 300 es\nprecision highp float;\n${glsl}")
  execute_process(COMMAND "${GLSLANG}" "${OUT}.es.${STAGE}"
    OUTPUT_VARIABLE errors ERROR_VARIABLE errors RESULT_VARIABLE status)
endif()
if(status EQUAL 0)
  file(WRITE "${OUT}.glsl" "${glsl}")
elseif(NEEDS_GLSL)
  message(FATAL_ERROR "The shader ${NAME} uses more than WebGL2's GLSL ES 3.00 has:\n${errors}")
else()
  message(WARNING "The shader ${NAME} uses more than GLSL ES 3.00 has, so a machine that falls "
                  "back on OpenGL will draw without it:\n${errors}")
endif()
