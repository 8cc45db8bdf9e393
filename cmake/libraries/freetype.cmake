# Only what turns the outlines of a TTF or OTF file into grey pixels.
set(modules "${PROJECT_BINARY_DIR}/freetype")
file(CONFIGURE OUTPUT "${modules}/modules.h" CONTENT [[
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
]])
set(options "#include <freetype/config/ftoption.h>\n")
foreach(option ENVIRONMENT_PROPERTIES SUBPIXEL_RENDERING USE_LZW USE_ZLIB ADOBE_GLYPH_LIST MAC_FONTS
               GUESSING_EMBEDDED_RFORK INCREMENTAL SVG)
  string(APPEND options "#undef FT_CONFIG_OPTION_${option}\n")
endforeach()
foreach(option COLOR_LAYERS BDF)
  string(APPEND options "#undef TT_CONFIG_OPTION_${option}\n")
endforeach()
file(CONFIGURE OUTPUT "${modules}/options.h" CONTENT "${options}#undef TT_SUPPORT_COLRV1\n")

library(freetype
  FILES src/base/ftbase.c src/base/ftbitmap.c src/base/ftdebug.c src/base/ftinit.c src/base/ftmm.c
        src/base/ftsystem.c src/truetype/truetype.c src/cff/cff.c src/psaux/psaux.c
        src/psnames/psnames.c src/sfnt/sfnt.c src/smooth/smooth.c
  INCLUDE include
  DEFINE FT2_BUILD_LIBRARY "FT_CONFIG_MODULES_H=<modules.h>" "FT_CONFIG_OPTIONS_H=<options.h>")
target_include_directories(freetype PRIVATE "${modules}")
install(DIRECTORY "${source}/include/freetype" DESTINATION include PATTERN internal EXCLUDE)
provide(include include/ft2build.h)
provide(licences/freetype LICENSE.TXT docs/FTL.TXT)
