tickwork_tests(tickwork::core)
