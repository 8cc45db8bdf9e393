file(READ "${source}/scripts/pnglibconf.h.prebuilt" options)
# A page does without what the engine never asks for: it takes colours as they are stored, and
# passes over every chunk but the pixels, the palette and its transparency.
if(EMSCRIPTEN)
  set(chunks "bKGD|cICP|cLLI|eXIf|hIST|iCCP|iTXt|mDCV|oFFs|pCAL|pHYs|sBIT|sCAL|sPLT|tEXt|tIME|zTXt")
  foreach(unused
      "(READ_|WRITE_)?(${chunks}|TEXT|COMPRESSED_TEXT|USER_TRANSFORM[A-Z_]*|USER_CHUNKS)"
      "(READ|WRITE)_(INVERT|INVERT_ALPHA|PACKSWAP|SHIFT|SWAP_ALPHA|BGR)"
      "READ_(ALPHA_MODE|BACKGROUND|EXPAND_16|GAMMA|QUANTIZE|RGB_TO_GRAY|STRIP_[A-Z0-9_]+|SWAP)"
      "READ_(cHRM|gAMA|sRGB)" "WRITE_(FILLER|INTERLACING|UNKNOWN_CHUNKS|CUSTOMIZE_ZTXT_COMPRESSION)"
      "SIMPLIFIED_(READ[A-Z_]*|WRITE_AFIRST|WRITE_BGR)"
      "CONVERT_tIME|TIME_RFC1123|MNG_FEATURES|PROGRESSIVE_READ|INFO_IMAGE|WARNINGS")
    string(REGEX REPLACE "#define PNG_(${unused})_SUPPORTED\n" "" options "${options}")
  endforeach()
endif()
file(CONFIGURE OUTPUT "${generated}/pnglibconf.h" CONTENT "${options}" @ONLY)
# Without the filters for particular processors, which are in other folders.
library(png FILES png*.c EXCEPT pngtest INCLUDE . DEFINE PNG_ARM_NEON_OPT=0 PNG_POWERPC_VSX_OPT=0 USES z)
provide(include png.h pngconf.h)
provide(licences/libpng LICENSE)
