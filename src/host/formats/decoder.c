// Chooses the decoder of a file, among those that are linked.
#include "host/formats/decoder.h"

const tw_decoder *tw_decoder_for(tw_decoder_kind kind, const char *name, tw_bytes file) {
    const tw_decoder *fallback = NULL;
    for (const tw_decoder *const *each = tw_linked_decoders; *each; each++) {
        const tw_decoder *decoder = *each;
        if (decoder->kind != kind)
            continue;
        if (!decoder->claims)
            fallback = decoder;
        else if (decoder->claims(name, file))
            return decoder;
    }
    return fallback;
}

bool tw_fail_for_decoder(tw_failure *failure, const char *format) {
    return tw_fail(failure,
                   "this build cannot read %s, as its assets had none when it was built; see "
                   "DECODERS of tickwork_add_game",
                   format);
}
