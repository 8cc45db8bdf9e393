// Gives every decoder to a program whose build has not chosen. The linker takes this file only if
// nothing else defines its one symbol, so it must define no other.
#include "host/formats/decoder.h"

const tw_decoder *const *tw_linked_decoders = tw_every_decoder;
