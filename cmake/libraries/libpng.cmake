configure_file("${source}/scripts/pnglibconf.h.prebuilt" "${generated}/pnglibconf.h" COPYONLY)
# Without the filters for particular processors, which are in other folders.
library(png FILES png*.c EXCEPT pngtest INCLUDE . DEFINE PNG_ARM_NEON_OPT=0 PNG_POWERPC_VSX_OPT=0 USES z)
provide(include png.h pngconf.h)
provide(licences/libpng LICENSE)
