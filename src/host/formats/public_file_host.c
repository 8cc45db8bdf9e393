// The file host that a program makes for itself. That may read any folder, so the linker takes this
// file, and with it every decoder, just for the programs that call it.
#include "host/formats/decoder.h"
#include "host/formats/file_host.h"

TW_BEFORE_MAIN_(link_every_decoder) {
    tw_linked_decoders = tw_every_decoder;
}

tw_host *tw_file_host_create(const tw_file_host_desc *desc) {
    return tw_file_host_make(desc);
}
