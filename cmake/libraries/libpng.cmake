configure_file("${source}/scripts/pnglibconf.h.prebuilt" "${generated}/pnglibconf.h" COPYONLY)
library(png FILES png*.c EXCEPT pngtest INCLUDE . USES z)
provide(include png.h pngconf.h)
provide(licences/libpng LICENSE)
