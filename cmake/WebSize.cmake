# How each of the engine's files is optimised for the web, where every byte is downloaded.

# Gives each source the level of the first row whose expression matches the start of its path in
# src/. -Oz is for what runs once in a step or less, and -O2 for what runs for each entity, contact,
# sprite or sample. Unlike -Oz, -Os still inlines the smallest functions, such as those of vectors.
function(_tickwork_optimise_for_web target)
  set(rows
    -Oz "sim/.*(validate|faults|check|document)\\.c"
    -O2 "base/(math/|hash|arena|map|utf8)|sim/(ecs|physics|nav|components)/"
    -O2 "sim/reflect/(hashing|heap|containers)|sim/game/(step|systems)\\.c|play/inspect/invariants"
    -O2 "sim/draw/(batcher|sprite|sorter|placement|polygon|pen|maps/tiles)"
    -O2 "sim/text/(layout|lines|font\\.c)|sim/ui/(declare|layout)|sim/tiles/(collision|map_cells)"
    -O2 "host/audio/(mixer|resampler|voice)"
    -Oz "host/|play/|sim/(assets|save|maps|paths|reflect/encoding)/"
    -Os ".")
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_filename_component(source "${source}" ABSOLUTE BASE_DIR "${PROJECT_SOURCE_DIR}/src")
    file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}/src" "${source}")
    set(left "${rows}")
    list(POP_FRONT left level start)
    while(NOT path MATCHES "^(${start})")
      list(POP_FRONT left level start)
    endwhile()
    set_property(SOURCE "${source}" TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS
      "$<$<NOT:$<CONFIG:Debug>>:${level}>")
  endforeach()
endfunction()

foreach(target tickwork_core tickwork_files tickwork tickwork_online)
  if(TARGET ${target})
    _tickwork_optimise_for_web(${target})
  endif()
endforeach()
