# Without its compressor. The macros choose calls that are safe on any thread.
library(enet FILES *.c EXCEPT compress INCLUDE include
  DEFINE HAS_FCNTL HAS_POLL HAS_GETADDRINFO HAS_GETNAMEINFO HAS_INET_PTON HAS_INET_NTOP
         HAS_MSGHDR_FLAGS HAS_SOCKLEN_T)
install(DIRECTORY "${source}/include/enet" DESTINATION include)
provide(licences/enet LICENSE)
