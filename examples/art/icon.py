#!/usr/bin/env python3
"""Writes the icon of a game that has none: a gear with a play mark, on 16 by 16 large pixels."""

from pathlib import Path

from picture import CLEAR, picture, ramp, save

GRID = """
.oooooooooooooo.
oooooooLLooooooo
oooLLooLLooLLooo
ooLLLLLLLLLLLLoo
ooLLLLLLLLLLLLoo
oooLLLoLLLLLLooo
oooLLLoooLLLLooo
oLLLLLoooooLLLLo
oDDDDDoooooDDDDo
oooDDDoooDDDDooo
oooDDDoDDDDDDooo
ooDDDDDDDDDDDDoo
ooDDDDDDDDDDDDoo
oooDDooDDooDDooo
oooooooDDooooooo
.oooooooooooooo.
""".split()
COLORS = dict(zip(".oLD", [CLEAR, *ramp("1b2140 ffc84a f09a2e")]))

if __name__ == "__main__":
    save(Path(__file__).resolve().parents[2] / "cmake/identity/icon.png",
         picture(256, 256, lambda x, y: COLORS[GRID[y // 16][x // 16]]))
