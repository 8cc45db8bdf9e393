# The .tmj and .tsj files in maps/ are Tiled's own exports.
if(NOT TARGET tickwork)
  return()
endif()

add_compile_definitions("MAPS=\"${CMAKE_CURRENT_SOURCE_DIR}/maps\"")
tickwork_tests(tickwork::tickwork)

if(TARGET tickwork_tool AND NOT WIN32 AND NOT CMAKE_CROSSCOMPILING)
  add_executable(same_picture same_picture.c)
  tickwork_strict(same_picture)
  target_link_libraries(same_picture PRIVATE tickwork::libraries)
  tickwork_shell_tests("TOOL=$<TARGET_FILE:tickwork_tool>"
    "SAME_PICTURE=$<TARGET_FILE:same_picture>")
endif()
