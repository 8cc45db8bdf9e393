#!/bin/bash
# Writes the Ogg files that the tests read. Needs sox and oggenc.
set -euo pipefail
cd "$(dirname "$0")"

# Streamed: 11 s at 400 Hz and 1 s at 600 Hz, each a whole number of cycles.
{
    sox -R -r 8000 -n -b 16 -t raw - synth 11 sine 400 vol 0.5
    sox -R -r 8000 -n -b 16 -t raw - synth 1 sine 600 vol 0.5
} | oggenc --quiet --raw --raw-rate 8000 --raw-chan 1 --serial 1 -q 4 -o long.ogg -
# Unpacked: 300 Hz on the left and 500 Hz on the right, with a loop of 0.2 s in its middle.
sox -R -r 22050 -c 2 -n -b 16 -t raw - synth 0.5 sine 300 sine 500 vol 0.5 |
    oggenc --quiet --raw --raw-rate 22050 --serial 2 -q 4 -c LoopStart=2205 -c LOOPLENGTH=4410 \
        -o short.ogg -
# 5.1, with 100 Hz in a WAV's first channel, 200 Hz in its second, and so on. oggenc reorders them.
sox -R -r 8000 -c 6 -n -b 16 -t wav - synth 0.5 sine 100 sine 200 sine 300 sine 400 sine 500 \
    sine 600 vol 0.5 | oggenc --quiet --ignorelength --serial 3 -q 6 -o surround.ogg -
