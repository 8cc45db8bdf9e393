find_package(Threads REQUIRED)
tickwork_tests(tickwork::core Threads::Threads)
set_tests_properties(game/two_games PROPERTIES LABELS threads)
