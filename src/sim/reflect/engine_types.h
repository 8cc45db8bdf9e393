// Describes a type that a header has declared with `TW_DECLARE_`. The engine's types have one
// description each, where a game's have one in every file that sees them.
#pragma once

#include <tickwork/ecs/describe.h>

// WebAssembly's linker would drop a file that only unused code names, where others keep it. A map
// or a save that names one of its components must find it on every system.
#define TW_KEPT_ __attribute__((used))

#define TW_ENGINE_COMPONENT(T, ...) TW_DESCRIBE_(TW_KEPT_, T, (.is_component = true), __VA_ARGS__)
#define TW_ENGINE_COSMETIC(T, ...) \
    TW_DESCRIBE_(TW_KEPT_, T, (.is_component = true, .is_cosmetic = true), __VA_ARGS__)
#define TW_ENGINE_STRUCT(T, ...) TW_DESCRIBE_(, T, (.is_component = false), __VA_ARGS__)
#define TW_ENGINE_ENUM(T, ...) TW_DESCRIBE_ENUM_(, T, __VA_ARGS__)

/// Lists an `int` that a released type has gained: `(tw_added_int, player)`. While it is 0 it adds
/// nothing to a hash or a dump, so replays from before it still hold.
typedef int tw_added_int;
TW_DECLARE_(tw_added_int);

/// These describe an id, and a list or grid of `T`. `linkage` is `static` or empty.
#define TW_ENGINE_ID(linkage, Name) TW_ENGINE_KIND_(linkage, Name, .kind = TW_KIND_ID)
#define TW_ENGINE_LIST(linkage, Name, T) \
    TW_ENGINE_KIND_(linkage, Name, .kind = TW_KIND_LIST, .element = TW_TYPE(T))
#define TW_ENGINE_GRID(linkage, Name, T) \
    TW_ENGINE_KIND_(linkage, Name, .kind = TW_KIND_GRID, .element = TW_TYPE(T))
#define TW_ENGINE_KIND_(linkage, Name, ...) \
    TW_DEFINE_(linkage, Name, .size = sizeof(Name), .alignment = _Alignof(Name), __VA_ARGS__)
