# With vorbisfile, and without the encoder's set-up.
library(vorbis FILES lib/*.c EXCEPT "barkmel|psytune|tone|vorbisenc" INCLUDE include lib
  DEFINE $<$<NOT:$<PLATFORM_ID:Windows>>:HAVE_ALLOCA_H> USES ogg)
target_compile_options(vorbis PRIVATE -O2)
provide(include/vorbis include/vorbis/codec.h include/vorbis/vorbisfile.h)
provide(licences/libvorbis COPYING)
