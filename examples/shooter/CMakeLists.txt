tickwork_add_game(shooter TITLE Shooter
  SOURCES main.c menus.c hud.c briefing.c battle.c ship.c enemies.c waves.c pickups.c effects.c
  ASSETS assets)
