// A peer connection, as ../peer.h describes it, on the browser's own WebRTC.
/* exported TwPeer */

/**
 * @typedef {object} TwPeerOptions
 * @property {boolean} isOfferer
 * @property {string} server The host and port for STUN and TURN, or "".
 * @property {string} username "" if the server does not relay.
 * @property {string} password
 * @property {number} maxSize Of a packet.
 * @property {number} queueLength
 */

/** The values of `tw_peer_state`. */
const TW_PEER_STATE = { CONNECTING: 0, OPEN: 1, CLOSED: 2 };
/** With this much unsent, a packet would come too late to be of use. */
const TW_PEER_BACKLOG_BYTES = 64 * 1024;

class TwPeer {
    /** @param {TwPeerOptions} options */
    constructor(options) {
        this.isOfferer = options.isOfferer;
        this.state = TW_PEER_STATE.CONNECTING;
        /** @type {string[]} This side's SDP and then its candidates, until C takes them. */
        this.localTexts = [];
        /** @type {Uint8Array[]} */
        this.packets = [];
        /** @type {RTCPeerConnection | undefined} */
        this.connection = undefined;
        /** @type {RTCDataChannel | undefined} */
        this.channel = undefined;
        this.open(options).catch((error) => this.fail(error));
    }

    /** @param {TwPeerOptions} options */
    async open({ server, username, password, maxSize, queueLength }) {
        /** @type {RTCIceServer[]} */
        const iceServers = server ? [{ urls: `stun:${server}` }] : [];
        if (server && username)
            iceServers.push({
                urls: `turn:${server}?transport=udp`,
                username,
                credential: password,
            });
        const connection = (this.connection = new RTCPeerConnection({ iceServers }));
        // The browser gathers none before `describe` has its description.
        connection.onicecandidate = ({ candidate }) => {
            if (candidate?.candidate) this.localTexts.push(candidate.candidate);
        };
        connection.onconnectionstatechange = () => {
            if (connection.connectionState === "failed") this.close();
        };

        const channel = (this.channel = connection.createDataChannel("", {
            negotiated: true,
            id: 0,
            ordered: false,
            maxRetransmits: 0,
        }));
        channel.binaryType = "arraybuffer";
        channel.onopen = () => {
            if (this.state === TW_PEER_STATE.CONNECTING) this.state = TW_PEER_STATE.OPEN;
        };
        channel.onclose = () => this.close();
        channel.onmessage = ({ data }) => {
            const size = data instanceof ArrayBuffer ? data.byteLength : 0;
            if (size > 0 && size <= maxSize && this.packets.length < queueLength)
                this.packets.push(new Uint8Array(data));
        };
        if (this.isOfferer) await this.describe(connection);
    }

    /**
     * Makes the offer or the answer.
     * @param {RTCPeerConnection} connection
     */
    async describe(connection) {
        await connection.setLocalDescription();
        this.localTexts.push(
            /** @type {RTCSessionDescription} */ (connection.localDescription).sdp,
        );
    }

    /** @param {string} sdp */
    setRemote(sdp) {
        const { connection, isOfferer } = this;
        connection
            ?.setRemoteDescription({ type: isOfferer ? "answer" : "offer", sdp })
            .then(() => (isOfferer ? undefined : this.describe(connection)))
            .catch((error) => this.fail(error));
    }

    /**
     * The browser holds it back until the description is set. One that it refuses does no harm.
     * @param {string} candidate
     */
    addCandidate(candidate) {
        this.connection?.addIceCandidate({ candidate, sdpMid: "0" }).catch(() => {});
    }

    /** @param {Uint8Array<ArrayBuffer>} packet */
    send(packet) {
        const { channel } = this;
        if (channel?.readyState !== "open" || channel.bufferedAmount > TW_PEER_BACKLOG_BYTES)
            return;
        try {
            channel.send(packet);
        } catch {
            // It is closing on another thread, or has no room. Either way the packet is lost.
        }
    }

    /** @param {unknown} error */
    fail(error) {
        if (this.state !== TW_PEER_STATE.CLOSED) console.warn(error);
        this.close();
    }

    close() {
        this.state = TW_PEER_STATE.CLOSED;
        this.connection?.close();
    }
}
