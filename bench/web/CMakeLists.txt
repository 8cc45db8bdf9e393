# Our side of the browser's benchmarks. Only `make bench-web` builds it.
set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)
tickwork_add_game(races SOURCES races.c ASSETS "${PROJECT_SOURCE_DIR}/examples/hello/assets")
tickwork_strict(races)
