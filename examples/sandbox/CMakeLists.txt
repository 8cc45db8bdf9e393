tickwork_add_game(sandbox TITLE Sandbox
  SOURCES main.c yard.c hand.c stack.c bridge.c car.c ragdoll.c islands.c hero.c toolbar.c)
