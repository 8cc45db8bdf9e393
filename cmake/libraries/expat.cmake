# Debian packs the whole repository; a release is one folder of it.
if(EXISTS "${source}/expat")
  string(APPEND source /expat)
endif()
file(CONFIGURE OUTPUT "${generated}/expat_config.h" CONTENT [[
#define BYTEORDER __BYTE_ORDER__
#define XML_CONTEXT_BYTES 1024
#define XML_DTD 1
#define XML_GE 1
#ifndef _WIN32
#define XML_DEV_URANDOM 1
#endif
]])
set(entropy lib/random_dev_urandom.c)
if(WIN32)
  set(entropy lib/random_rand_s.c)
endif()
library(expat FILES lib/x*.c ${entropy} EXCEPT "xmltok_.+" INCLUDE lib DEFINE XML_STATIC)
provide(include lib/expat.h lib/expat_external.h)
provide(licences/expat COPYING)
