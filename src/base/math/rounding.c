// Stands in for the C library's rounding where that is wrong, for a game's own code too. MinGW's
// takes the number just under a half for a half, so a run would differ on Windows.
#include <math.h>

#ifdef TW_REPLACES_ROUND

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
double round(double x) {
    double whole = trunc(x);
    return fabs(x - whole) >= 0.5 ? whole + copysign(1, x) : whole; // The difference is exact.
}

float roundf(float x) {
    float whole = truncf(x);
    return fabsf(x - whole) >= 0.5f ? whole + copysignf(1, x) : whole;
}

long lround(double x) {
    return (long)round(x);
}

long lroundf(float x) {
    return (long)roundf(x);
}

long long llround(double x) {
    return (long long)round(x);
}

long long llroundf(float x) {
    return (long long)roundf(x);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

#endif
