// Tells apart engines that compute different steps, whatever their versions. It is the last pinned
// hash in tests/cross/pins.txt: `make pin` writes both, and a test holds them together.
#pragma once

#define TW_ENGINE_FINGERPRINT "a975b01ea5c910e6"
