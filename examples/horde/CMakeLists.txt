tickwork_add_game(horde TITLE Hallow ONLINE
  SOURCES main.c yard.c heroes.c monsters.c waves.c powers.c gems.c level_up.c effects.c hud.c
          menus.c
  ASSETS assets)
