tickwork_add_game(platformer TITLE Wick
  SOURCES main.c level.c hero.c goals.c ledges.c crates.c creatures.c dialogue.c lights.c effects.c
          hud.c menus.c options.c
  ASSETS assets)
tickwork_add_shaders(platformer shaders/lit.frag)
