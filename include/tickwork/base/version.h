/// The engine's version, which a replay notes.
#pragma once

#define TW_VERSION "0.2.0"
