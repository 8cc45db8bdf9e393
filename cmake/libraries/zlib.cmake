# Without the functions that open .gz files.
library(z FILES *.c EXCEPT "gz[a-z]+|infback" INCLUDE .)
target_compile_options(z PRIVATE -O2)
provide(include zlib.h zconf.h)
provide(licences/zlib LICENSE)
