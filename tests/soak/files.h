// The assets that these tests load.
#pragma once

#define IMAGE_FILE ROOT "tests/soak/assets/tiles.png"
#define MISCASED_IMAGE_FILE ROOT "tests/soak/assets/Tiles.PNG"
#define SHEET_FILE ROOT "tests/soak/assets/blink.json"
#define TMX_FILE ROOT "tests/soak/assets/room.tmx"
#define TMJ_FILE ROOT "tests/soak/assets/room.tmj"
#define FONT_FILE ROOT "examples/shooter/assets/orbit.ttf"
#define WAV_FILE ROOT "examples/shooter/assets/sounds/hit.wav"
#define SHORT_OGG_FILE ROOT "tests/host/audio/files/short.ogg"
#define LONG_OGG_FILE ROOT "tests/host/audio/files/long.ogg"
