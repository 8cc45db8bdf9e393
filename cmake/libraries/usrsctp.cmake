# Only over a wire that the caller brings, with no sockets of its own.
library(usrsctp FILES usrsctplib/*.c usrsctplib/netinet/*.c INCLUDE usrsctplib
  DEFINE __Userspace__ SCTP_SIMPLE_ALLOCATOR SCTP_PROCESS_LEVEL_LOCKS SCTP_STDINT_INCLUDE=<stdint.h>)
target_compile_options(usrsctp PRIVATE -O1)
provide(include usrsctplib/usrsctp.h)
provide(licences/usrsctp LICENSE.md)
