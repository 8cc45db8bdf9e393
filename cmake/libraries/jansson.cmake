# What its own build would find out about the compiler.
set(json_inline inline)
set(json_have_long_long 1)
set(json_have_localeconv 1)
set(json_have_atomic_builtins 1)
set(json_have_sync_builtins 1)
configure_file("${source}/src/jansson_config.h.in" "${generated}/jansson_config.h" @ONLY)
file(TOUCH "${generated}/jansson_private_config.h")
# Its own dtoa serves only to write numbers, which the engine does itself.
library(jansson FILES src/*.c EXCEPT dtoa INCLUDE src
  DEFINE DTOA_ENABLED=0 HAVE_STDINT_H HAVE_UNISTD_H HAVE_SYS_TIME_H HAVE_GETTIMEOFDAY
         HAVE_ATOMIC_BUILTINS HAVE_SCHED_H $<$<NOT:$<PLATFORM_ID:Windows>>:HAVE_SCHED_YIELD>)
provide(include src/jansson.h)
provide(licences/jansson LICENSE)
