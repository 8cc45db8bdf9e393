// The few values of a session description that differ between our peers, and their form as SDP.
// What comes from outside is read into these and written again, so no WebRTC stack is ever given
// another machine's text.
#pragma once

#include <tickwork/base.h>

enum {
    TW_MAX_CANDIDATES = 20,
    TW_FINGERPRINT_SIZE = 32,
    TW_SDP_SIZE = 3968, ///< Holds whatever `tw_sdp_write` writes, with its final zero.
    TW_SCTP_PORT = 5000,
};

typedef enum tw_candidate_type {
    TW_CANDIDATE_HOST,
    TW_CANDIDATE_REFLEXIVE,
    TW_CANDIDATE_RELAYED,
} tw_candidate_type;

/// A UDP address at which a peer may be reached.
typedef struct tw_candidate {
    tw_candidate_type type;
    uint32_t priority;
    char address[64]; ///< An IP address, or a browser's mDNS name, which ends in ".local".
    uint16_t port;
} tw_candidate;

typedef struct tw_description {
    char ufrag[65], password[129];            ///< ICE's.
    uint8_t fingerprint[TW_FINGERPRINT_SIZE]; ///< The SHA-256 of the DTLS certificate.
    int candidate_count;
    tw_candidate candidates[TW_MAX_CANDIDATES];
} tw_description;

/// Reads a browser's SDP or our own; false if it lacks valid credentials or a fingerprint. Its
/// candidates are added as by `tw_sdp_add_candidate`.
bool tw_sdp_read(const char *text, size_t size, tw_description *description);

/// Adds `candidate:...`, as `RTCIceCandidate.candidate` has it, at the end. It is left out if it is
/// malformed, not UDP or there already, or if there is no room; the last places are kept for
/// those that are not host candidates.
void tw_sdp_add_candidate(tw_description *description, const char *text, size_t size);

/// Writes a whole offer or answer, with its candidates, and returns its length. Its one section has
/// the mid "0". An offer is `actpass`, and an answer `active`.
size_t tw_sdp_write(const tw_description *description, bool is_offer, char text[TW_SDP_SIZE]);

enum {
    TW_CANDIDATE_TEXT_SIZE = 160
};

/// Writes one candidate as `candidate:...`.
void tw_sdp_write_candidate(const tw_description *description, int index,
                            char text[TW_CANDIDATE_TEXT_SIZE]);
