// Mixing surround sound down to stereo, with the gains of ITU-R BS.775.
#pragma once

enum {
    TW_MAX_SPEAKERS = 8
};

/// `speakers` has a letter for each of the frame's channels: L and R in front, l and r at the sides
/// or behind, C in the middle, and any other for one that is left out, as the subwoofer is.
static inline void tw_mix_down(const char *speakers, const float *frame, float stereo[2]) {
    const float half_power = 0.70710678f;
    stereo[0] = stereo[1] = 0;
    for (; *speakers; speakers++, frame++) {
        char at = *speakers;
        stereo[0] += at == 'L' ? *frame : at == 'l' || at == 'C' ? *frame * half_power : 0;
        stereo[1] += at == 'R' ? *frame : at == 'r' || at == 'C' ? *frame * half_power : 0;
    }
}
