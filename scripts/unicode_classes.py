#!/usr/bin/env python3
"""Writes src/sim/text/classes.c from Python's copy of the Unicode Character Database.

The table decides where carets stop, so a newer one can change what a recording does.
"""
import pathlib
import unicodedata

# In the order of tw_character_class.
CLASSES = ["L", "R", "AL", "EN", "AN", "ES", "ET", "CS", "ON", "NSM"]


def class_of(character):
    if unicodedata.category(character).startswith("M"):
        return CLASSES.index("NSM")
    direction = unicodedata.bidirectional(character)
    return CLASSES.index(direction if direction in CLASSES else "ON")


def starts():
    previous = None
    for code in range(0x110000):
        # A gap takes the class before it, unless that would make new characters into marks.
        if unicodedata.category(chr(code)) != "Cn":
            current = class_of(chr(code))
        elif CLASSES[previous] == "NSM":
            current = CLASSES.index("ON")
        if current != previous:
            yield f"0x{code:06x}{current:x},"
        previous = current


def rows(items, across):
    return "\n".join("    " + " ".join(items[i:i + across]) for i in range(0, len(items), across))


def main():
    table = list(starts())
    ascii_classes = [f"{class_of(chr(code))}," for code in range(128)]
    path = pathlib.Path(__file__).resolve().parent.parent / "src/sim/text/classes.c"
    path.write_text(f"""// Written by scripts/unicode_classes.py, from Unicode {unicodedata.unidata_version}.
#include "sim/text/unicode.h"

// clang-format off
const uint8_t tw_ascii_classes[128] = {{
{rows(ascii_classes, 32)}
}};

const uint32_t tw_class_start_count = {len(table)};
const uint32_t tw_class_starts[] = {{
{rows(table, 8)}
}};
// clang-format on
""")


if __name__ == "__main__":
    main()
