if(NOT TARGET tickwork OR NOT WIN32)
  return()
endif()

# With text that a resource script must not take for its own syntax.
function(add_subject)
  set(PROJECT_NAME [[Игра "ゲーム" \t ??/ */]])
  set(PROJECT_VERSION 1.20.3)
  tickwork_add_game(subject SOURCES subject.c ICON "${PROJECT_SOURCE_DIR}/examples/hello/assets/hero.png")
endfunction()
add_subject()
# As a game is built without tickwork_add_game: with no manifest, so its narrow calls are not UTF-8.
add_executable(bare_subject subject.c)
target_link_libraries(bare_subject PRIVATE tickwork::tickwork)
foreach(target subject bare_subject)
  tickwork_strict(${target})
  target_compile_definitions(${target} PRIVATE TW_NO_DETERMINISM_WARNINGS)
endforeach()
_tickwork_add_shipping_build(subject)
target_link_options(subject_shipping PRIVATE ${TEST_LINK_OPTIONS})

tickwork_tests(tickwork::tickwork SDL3::SDL3 version)
foreach(name program window)
  target_compile_definitions(test_windows_${name} PRIVATE
    "SUBJECT=\"$<TARGET_FILE:subject>\"" "BARE_SUBJECT=\"$<TARGET_FILE:bare_subject>\"")
  add_dependencies(test_windows_${name} subject bare_subject)
endforeach()
target_compile_definitions(test_windows_window PRIVATE
  "SHIPPED_SUBJECT=\"$<TARGET_FILE:subject_shipping>\"")
add_dependencies(test_windows_window subject_shipping)
# Another test's window would take the focus, which ends a drag.
set_tests_properties(windows/window PROPERTIES RUN_SERIAL ON)

if(CMAKE_CROSSCOMPILING)
  tickwork_shell_tests("WINE=${CMAKE_CROSSCOMPILING_EMULATOR}" "TOOL=$<TARGET_FILE:tickwork_tool>"
    "SUBJECT=$<TARGET_FILE:subject>" "OBJDUMP=${CMAKE_OBJDUMP}")
endif()
