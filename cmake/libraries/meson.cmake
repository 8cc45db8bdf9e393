# It builds GLib, which needs a newer one than some systems have. It runs from its source.
find_program(PYTHON python3 REQUIRED)
set(MESON "${PYTHON}" -B "${source}/meson.py" CACHE INTERNAL "")
