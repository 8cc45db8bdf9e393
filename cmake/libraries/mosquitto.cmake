# The client library, with TLS and no thread of its own. Of its two licences, this takes the BSD one.
library(mosquitto FILES lib/*.c INCLUDE . include lib deps
  DEFINE WITH_TLS LIBMOSQUITTO_STATIC USES openssl)
# OpenSSL is built with no way to ask for a password at a console.
set_source_files_properties("${source}/lib/net_mosq.c" PROPERTIES
  COMPILE_DEFINITIONS UI_OpenSSL=UI_null)
target_compile_options(mosquitto PRIVATE -O1)
provide(include include/mosquitto.h)
provide(licences/mosquitto LICENSE.txt NOTICE.md edl-v10)
