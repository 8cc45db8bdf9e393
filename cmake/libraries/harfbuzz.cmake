# The sizes of text enter a game's hash, so all that can change how a font is shaped stays in: AAT,
# old kerning tables, fractions, variations, and the extents by which marks are placed. HB_TINY and
# HB_LEAN would drop those.
set(without ATEXIT BITMAP BUFFER_MESSAGE BUFFER_SERIALIZE BUFFER_VERIFY COLOR DRAW
  FACE_COLLECT_UNICODES GETENV HINTING LAYOUT_COLLECT_GLYPHS LAYOUT_FEATURE_PARAMS
  LAYOUT_RARELY_USED LAYOUT_UNUSED MATH META METRICS MMAP NAME OPEN OT_FONT_GLYPH_NAMES PAINT
  SETLOCALE STYLE SUBSET_LAYOUT VERTICAL)
list(TRANSFORM without PREPEND HB_NO_ OUTPUT_VARIABLE macros)
if(EMSCRIPTEN)
  list(APPEND macros HB_NO_MT HB_OPTIMIZE_SIZE_MORE HB_MINIMIZE_MEMORY_USAGE)
elseif(UNIX)
  list(APPEND macros HAVE_PTHREAD)
endif()

library(harfbuzz FILES src/harfbuzz.cc DEFINE HB_DISABLE_DEPRECATED ${macros})
# With these it needs nothing of the C++ library.
target_compile_options(harfbuzz PRIVATE -fno-exceptions -fno-rtti -fno-threadsafe-statics)
file(GLOB headers RELATIVE "${source}" "${source}/src/hb*.h")
provide(include ${headers})
provide(licences/harfbuzz COPYING)
