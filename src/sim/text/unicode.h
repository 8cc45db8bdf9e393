// What layout needs to know of characters. It is the engine's own, so it is the same everywhere.
#pragma once

#include <tickwork/base/macros.h>

/// The classes of Unicode's bidirectional algorithm (UAX #9), less those for explicit embedding.
typedef enum tw_character_class {
    TW_CLASS_LEFT,          ///< L
    TW_CLASS_RIGHT,         ///< R
    TW_CLASS_ARABIC,        ///< AL
    TW_CLASS_NUMBER,        ///< EN
    TW_CLASS_ARABIC_NUMBER, ///< AN
    TW_CLASS_SIGN,          ///< ES
    TW_CLASS_UNIT,          ///< ET
    TW_CLASS_SEPARATOR,     ///< CS
    TW_CLASS_NEUTRAL,
    TW_CLASS_MARK, ///< Any combining mark.
} tw_character_class;

#define TW_ICON_CHARACTER "\xef\xbf\xbc" ///< U+FFFC, which stands for an icon in plain text.

extern const uint8_t tw_ascii_classes[128];
extern const uint32_t tw_class_starts[]; ///< Rising: a first character, times 16, plus its class.
extern const uint32_t tw_class_start_count;

tw_character_class tw_class_of(uint32_t character);

/// Moves past one grapheme cluster, and returns its first code point. At the
/// terminator, returns 0 and stays. "\r\n" is one, and gives '\n'.
uint32_t tw_grapheme_next(const char **text);

/// Chinese, Japanese and Korean, where a line may break between any two characters.
bool tw_is_cjk(uint32_t character);

/// A space at which a line may break.
bool tw_is_breaking_space(uint32_t character);

/// Whether a line may end with `before` and the next begin with `after`, neither being a space.
bool tw_can_break_between(uint32_t before, uint32_t after);
