// Reads and writes the part of SDP that a data channel needs: RFC 8839 for ICE, RFC 8122 for the
// fingerprint, and RFC 8841 for SCTP.
#include "host/transport/rooms/sdp.h"

#include "base/scan.h"
#include "host/transport/rooms/address.h"
#include "host/transport/rooms/words.h"
#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <tickwork/transport.h>

enum {
    /// Host candidates come first, and a machine with many addresses needs the others too.
    MAX_HOST_CANDIDATES = TW_MAX_CANDIDATES - 8,
    MIN_UFRAG_LENGTH = 4,
    MIN_PASSWORD_LENGTH = 22,
};

static const char *const type_names[] = {
    [TW_CANDIDATE_HOST] = "host",
    [TW_CANDIDATE_REFLEXIVE] = "srflx",
    [TW_CANDIDATE_RELAYED] = "relay",
};

/// Any other name would have the other side look up whatever this one likes.
static bool is_candidate_address(const char *address) {
    const char *dot = strchr(address, '.');
    return tw_is_ip_address(address) ||
           (tw_is_host_name(address) && dot && strcmp(dot, ".local") == 0);
}

static bool read_candidate(tw_wire line, tw_candidate *candidate) {
    char foundation[33], protocol[4], type[6];
    if (!tw_words_skip(&line, "candidate:"))
        return false;
    tw_words_take(&line, foundation, sizeof foundation);
    tw_words_take_number(&line, 1, 1); // The component.
    tw_words_take(&line, protocol, sizeof protocol);
    candidate->priority = tw_words_take_number(&line, 1, INT32_MAX);
    tw_words_take(&line, candidate->address, sizeof candidate->address);
    candidate->port = (uint16_t)tw_words_take_number(&line, 1, UINT16_MAX);
    if (!tw_words_skip(&line, "typ "))
        return false;
    tw_words_take(&line, type, sizeof type);
    if (line.fault || !tw_same_letters(protocol, "udp") ||
        !is_candidate_address(candidate->address))
        return false;
    for (int i = 0; i < TW_COUNT(type_names); i++) {
        candidate->type = (tw_candidate_type)i;
        if (strcmp(type, type_names[i]) == 0)
            return true;
    }
    return false;
}

void tw_sdp_add_candidate(tw_description *description, const char *text, size_t size) {
    tw_candidate candidate = {0};
    if (description->candidate_count == TW_MAX_CANDIDATES ||
        !read_candidate((tw_wire){.next = (const uint8_t *)text, .left = size}, &candidate))
        return;
    int host_count = 0;
    for (int i = 0; i < description->candidate_count; i++) {
        const tw_candidate *other = &description->candidates[i];
        if (other->port == candidate.port && strcmp(other->address, candidate.address) == 0)
            return;
        host_count += other->type == TW_CANDIDATE_HOST;
    }
    if (candidate.type != TW_CANDIDATE_HOST || host_count < MAX_HOST_CANDIDATES)
        description->candidates[description->candidate_count++] = candidate;
}

static bool read_credential(tw_wire line, char *text, size_t room, size_t least) {
    tw_words_take(&line, text, room);
    return !line.fault && !line.left && strlen(text) >= least && tw_word_is_made_of(text, "+/");
}

static bool read_fingerprint(tw_wire line, uint8_t fingerprint[TW_FINGERPRINT_SIZE]) {
    for (int i = 0; i < TW_FINGERPRINT_SIZE; i++) {
        if (i > 0 && !tw_words_skip(&line, ":"))
            return false;
        int high = tw_hex_digit((char)tw_wire_take_fixed(&line, 1));
        int low = tw_hex_digit((char)tw_wire_take_fixed(&line, 1));
        if (high < 0 || low < 0)
            return false;
        fingerprint[i] = (uint8_t)(high << 4 | low);
    }
    return !line.left;
}

static tw_wire take_line(tw_wire *text) {
    const uint8_t *end = memchr(text->next, '\n', text->left);
    tw_wire line = {.next = text->next, .left = end ? (size_t)(end - text->next) : text->left};
    tw_wire_take_raw(text, line.left + (end != NULL));
    if (line.left && line.next[line.left - 1] == '\r')
        line.left--;
    return line;
}

bool tw_sdp_read(const char *text, size_t size, tw_description *description) {
    memset(description, 0, sizeof *description);
    bool has_ufrag = false, has_password = false, has_fingerprint = false;
    for (tw_wire rest = {.next = (const uint8_t *)text, .left = size}; rest.left;) {
        tw_wire line = take_line(&rest);
        if (tw_words_skip(&line, "a=ice-ufrag:"))
            has_ufrag = read_credential(line, description->ufrag, sizeof description->ufrag,
                                        MIN_UFRAG_LENGTH);
        else if (tw_words_skip(&line, "a=ice-pwd:"))
            has_password = read_credential(line, description->password,
                                           sizeof description->password, MIN_PASSWORD_LENGTH);
        else if (tw_words_skip(&line, "a=fingerprint:sha-256 "))
            has_fingerprint = read_fingerprint(line, description->fingerprint);
        else if (tw_words_skip(&line, "a="))
            tw_sdp_add_candidate(description, (const char *)line.next, line.left);
    }
    return has_ufrag && has_password && has_fingerprint;
}

void tw_sdp_write_candidate(const tw_description *description, int index,
                            char text[TW_CANDIDATE_TEXT_SIZE]) {
    assert(index >= 0 && index < description->candidate_count);
    const tw_candidate *it = &description->candidates[index];
    // Each has a foundation of its own, so that no check waits for another's. Firefox requires a
    // related address, and nothing uses it.
    (void)snprintf(text, TW_CANDIDATE_TEXT_SIZE, "candidate:%d 1 UDP %lu %s %d typ %s%s", index + 1,
                   (unsigned long)it->priority, it->address, it->port, type_names[it->type],
                   it->type == TW_CANDIDATE_HOST ? "" : " raddr 0.0.0.0 rport 0");
}

size_t tw_sdp_write(const tw_description *description, bool is_offer, char text[TW_SDP_SIZE]) {
    tw_buffer sdp = {0};
    tw_buffer_print(&sdp,
                    "v=0\r\no=- 0 0 IN IP4 0.0.0.0\r\ns=-\r\nt=0 0\r\na=group:BUNDLE 0\r\n"
                    "m=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\nc=IN IP4 0.0.0.0\r\n"
                    "a=mid:0\r\na=sctp-port:%d\r\na=max-message-size:%d\r\na=setup:%s\r\n"
                    "a=ice-options:trickle\r\na=ice-ufrag:%s\r\na=ice-pwd:%s\r\n"
                    "a=fingerprint:sha-256",
                    TW_SCTP_PORT, TW_MAX_PACKET_SIZE, is_offer ? "actpass" : "active",
                    description->ufrag, description->password);
    for (int i = 0; i < TW_FINGERPRINT_SIZE; i++)
        tw_buffer_print(&sdp, "%c%02X", i ? ':' : ' ', description->fingerprint[i]);
    tw_buffer_print(&sdp, "\r\n");
    for (int i = 0; i < description->candidate_count; i++) {
        char candidate[TW_CANDIDATE_TEXT_SIZE];
        tw_sdp_write_candidate(description, i, candidate);
        tw_buffer_print(&sdp, "a=%s\r\n", candidate);
    }
    size_t size = sdp.size;
    assert(size < TW_SDP_SIZE);
    memcpy(text, sdp.bytes, size + 1);
    tw_buffer_free(&sdp);
    return size;
}
