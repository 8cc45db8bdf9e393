# Only the decoder, in its smallest form: it unpacks the layers of maps.
library(zstd FILES lib/common/*.c lib/decompress/*.c EXCEPT "pool|threading"
  DEFINE ZSTD_DISABLE_ASM ZSTD_LEGACY_SUPPORT=0 ZSTD_TRACE=0 DYNAMIC_BMI2=0 ZSTD_NO_INLINE
         HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)
provide(include lib/zstd.h lib/zstd_errors.h)
provide(licences/zstd LICENSE)
