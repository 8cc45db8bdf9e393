// The one reader and writer of variable-length and little-endian numbers, for every stored format.
#include "base/wire.h"

#include <assert.h>
#include <string.h>

void tw_wire_set_fixed(uint8_t *bytes, uint64_t bits, uint32_t size) {
    for (uint32_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(bits >> 8 * i);
}

void tw_wire_put_fixed(tw_buffer *out, uint64_t bits, uint32_t size) {
    tw_wire_set_fixed(tw_buffer_extend(out, size), bits, size);
}

void tw_wire_put(tw_buffer *out, uint64_t number) {
    for (; number > 127; number >>= 7)
        *tw_buffer_extend(out, 1) = (uint8_t)(number | 128);
    *tw_buffer_extend(out, 1) = (uint8_t)number;
}

void tw_wire_put_signed(tw_buffer *out, int64_t number) {
    tw_wire_put(out, tw_zigzag(number));
}

void tw_wire_put_bytes(tw_buffer *out, const void *bytes, size_t size) {
    tw_wire_put(out, size);
    tw_buffer_write(out, bytes, size);
}

void tw_wire_put_text(tw_buffer *out, const char *text) {
    tw_wire_put_bytes(out, text, text ? strlen(text) : 0);
}

const uint8_t *tw_wire_take_raw(tw_wire *in, uint64_t size) {
    if (!tw_wire_require(in, in->left >= size, "it ends too soon"))
        return NULL;
    in->next += size;
    in->left -= (size_t)size;
    return in->next - size;
}

uint64_t tw_wire_take_fixed(tw_wire *in, uint32_t size) {
    const uint8_t *bytes = tw_wire_take_raw(in, size);
    uint64_t bits = 0;
    for (uint32_t i = 0; bytes && i < size; i++)
        bits |= (uint64_t)bytes[i] << 8 * i;
    return bits;
}

uint64_t tw_wire_take(tw_wire *in, uint64_t most) {
    uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
        uint64_t byte = tw_wire_take_fixed(in, 1);
        number |= (byte & 127) << shift;
        if (!tw_wire_require(in, number <= most && (shift < 63 || byte <= 1),
                             "a number is out of range"))
            return 0;
        if (byte < 128)
            return number;
    }
}

int64_t tw_wire_take_signed(tw_wire *in) {
    return tw_unzigzag(tw_wire_take(in, UINT64_MAX));
}

uint32_t tw_wire_take_count(tw_wire *in, uint32_t most) {
    uint32_t count = (uint32_t)tw_wire_take(in, most);
    return tw_wire_require(in, count <= in->left, "it counts more than it holds") ? count : 0;
}

tw_wire tw_wire_take_bytes(tw_wire *in) {
    uint32_t size = tw_wire_take_count(in, UINT32_MAX);
    const uint8_t *first = size > 0 ? tw_wire_take_raw(in, size) : (const uint8_t *)"";
    return (tw_wire){.next = first, .left = size};
}

void tw_wire_take_text(tw_wire *in, char *text, size_t room) {
    tw_wire bytes = tw_wire_take_bytes(in);
    tw_copy_text(text, room, (const char *)bytes.next, bytes.left);
}

void tw_copy_text(char *to, size_t room, const char *from, size_t size) {
    assert(room > 0);
    if (size >= room)
        for (size = room - 1; size > 0 && ((uint8_t)from[size] & 0xc0) == 0x80;)
            size--;
    memcpy(to, from, size);
    memset(to + size, 0, room - size);
}
