# Writes OUT.c, which holds OUT.FORM for each of FORMS as the tw_shader_desc SYMBOL. With RECIPE it
# writes OUT.recipe.c instead, which hands OUT.recipe to that shader.
string(REPLACE "," ";" formats "${FORMS}")
if(RECIPE)
  set(formats recipe)
endif()
foreach(format IN LISTS formats)
  file(READ "${OUT}.${format}" hex HEX)
  string(REGEX REPLACE "(................................)" "\\1\n" hex "${hex}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," ${format} "${hex}")
endforeach()

set(setter "void tw_set_recipe_of_${SYMBOL}(const char *recipe)")
if(RECIPE)
  file(WRITE "${OUT}.recipe.c" "${setter};
static const unsigned char text[] = {\n${recipe}0};
__attribute__((constructor)) static void set(void) { tw_set_recipe_of_${SYMBOL}((const char *)text); }
")
  return()
endif()

if(REGISTERS)
  set(declaration "static tw_shader_desc")
  set(registration "TW_BEFORE_MAIN_(register_shader) { tw_shader_register(&${SYMBOL}); }
${setter};
${setter} { ${SYMBOL}.recipe_ = recipe; }")
else()
  set(declaration "const tw_shader_desc")
endif()

if(spv)
  string(APPEND arrays "static const _Alignas(4) uint8_t spirv[] = {\n${spv}};\n")
  string(APPEND fields ", .spirv = spirv, .spirv_size = sizeof spirv")
endif()
if(msl)
  string(APPEND arrays "static const uint8_t msl[] = {\n${msl}0};\n")
  string(APPEND fields ", .msl = msl, .msl_size = sizeof msl - 1")
endif()
if(glsl)
  string(APPEND arrays "static const uint8_t glsl[] = {\n${glsl}0};\n")
  string(APPEND fields ", .glsl = (const char *)glsl")
endif()

file(WRITE "${OUT}.c" "// Generated from the shader ${NAME}.
#include <tickwork/draw/look.h>
${arrays}${declaration} ${SYMBOL} = {.name = \"${NAME}\"${fields}};
${registration}
")

# glslang names the SPIR-V as what depends on the includes, but the build asks about the C file.
file(READ "${OUT}.d" rule)
string(REPLACE "${SYMBOL}.spv:" "${SYMBOL}.c:" rule "${rule}")
file(WRITE "${OUT}.d" "${rule}")
