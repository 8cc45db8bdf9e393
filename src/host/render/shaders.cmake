include("${CMAKE_CURRENT_LIST_DIR}/../../../cmake/Shaders.cmake")

# Each becomes a constant such as tw_sprite_vert; see backend.h.
file(GLOB shaders CONFIGURE_DEPENDS
  "${CMAKE_CURRENT_LIST_DIR}/shaders/*.vert" "${CMAKE_CURRENT_LIST_DIR}/shaders/*.frag")
foreach(shader IN LISTS shaders)
  get_filename_component(name "${shader}" NAME)
  string(MAKE_C_IDENTIFIER "tw_${name}" symbol)
  _tickwork_embed_shader(tickwork "${shader}" "${name}" ${symbol} FALSE)
endforeach()
