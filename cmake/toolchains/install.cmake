# Installs this build's tool chain file as toolchain.cmake, with an installed.cmake beside it that
# leads find_package(tickwork) to this prefix, wherever it has been moved.
set(installed "set(tickwork_DIR \"\${CMAKE_CURRENT_LIST_DIR}/${package_folder}\")\n")
if(EMSCRIPTEN)
  install(FILES "${CMAKE_CURRENT_LIST_DIR}/web.cmake" DESTINATION . RENAME toolchain.cmake)
  install(FILES "${CMAKE_CURRENT_LIST_DIR}/emscripten.cmake" DESTINATION .)
  string(APPEND installed "# For want of another, the Emscripten that built the engine.\n"
    "set(_tickwork_emscripten_hints [==[${EMSCRIPTEN_ROOT_PATH}]==])\n")
else()
  install(FILES "${CMAKE_CURRENT_LIST_DIR}/windows.cmake" DESTINATION . RENAME toolchain.cmake)
endif()
file(WRITE "${PROJECT_BINARY_DIR}/installed.cmake" "${installed}")
install(FILES "${PROJECT_BINARY_DIR}/installed.cmake" DESTINATION .)
