tickwork_add_game(hello TITLE Hello SOURCES hello.c ASSETS assets)
