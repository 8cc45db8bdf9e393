// Calls into a system library that the build need not find, or that an older system may lack.
#pragma once

#include <SDL3/SDL_loadso.h>

/// The function `name` of `library`, which may be NULL, as a pointer of this type; or NULL.
#define TW_LOAD_FUNCTION(library, name, type) \
    ((library) ? (type)SDL_LoadFunction(library, name) : NULL)
