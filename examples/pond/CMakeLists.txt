tickwork_add_game(pond TITLE Pond
  SOURCES main.c water.c animals.c food.c cameras.c panel.c ASSETS assets)
tickwork_add_shaders(pond shaders/water.frag)
