tickwork_add_game(sandbox TITLE Sandbox ONLINE
  SOURCES main.c yard.c hand.c stack.c bridge.c car.c ragdoll.c islands.c hero.c toolbar.c)
