tickwork_add_game(roguelike TITLE Delve ASSETS assets
  SOURCES main.c floor.c dig.c creatures.c hero.c monsters.c items.c pack.c picture.c hud.c menus.c)
