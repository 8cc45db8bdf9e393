tickwork_tests(tickwork::core)
target_compile_definitions(test_replay_replay PRIVATE "PROJECT_VERSION=\"${PROJECT_VERSION}\""
  "FORMAT_1=\"${PROJECT_SOURCE_DIR}/tests/fuzz/seeds/replay/format1.replay\"")
