// The packets of MQTT 3.1.1, as far as a client needs them that uses only QoS 0.
/* exported TW_MQTT, twMqttText, twMqttPacket, TwMqttReader */

/** Each packet's first byte. */
const TW_MQTT = {
    CONNECT: 0x10,
    CONNACK: 0x20,
    PUBLISH: 0x30,
    SUBSCRIBE: 0x82,
    SUBACK: 0x90,
    PINGREQ: 0xc0,
    DISCONNECT: 0xe0,
};

/** @param {string} text */
function twMqttText(text) {
    const bytes = new TextEncoder().encode(text);
    return [bytes.length >> 8, bytes.length & 0xff, ...bytes];
}

/**
 * @param {number} type
 * @param {number[]} body
 */
function twMqttPacket(type, body) {
    const header = [type];
    let rest = body.length;
    for (; rest > 0x7f; rest >>= 7) header.push((rest & 0x7f) | 0x80);
    return new Uint8Array([...header, rest, ...body]);
}

/** Cuts a stream into packets, which need not end where a WebSocket's messages do. */
class TwMqttReader {
    /** @param {number} maxSize Of a packet's body. A larger one is passed over, and never held. */
    constructor(maxSize) {
        this.maxSize = maxSize;
        this.unread = new Uint8Array();
        this.bytesToSkip = 0;
    }

    /**
     * Returns false if the stream is not MQTT.
     * @param {Uint8Array} chunk
     * @param {(type: number, body: Uint8Array) => void} take Gets each packet that is now whole.
     */
    read(chunk, take) {
        const bytes = new Uint8Array(this.unread.length + chunk.length);
        bytes.set(this.unread);
        bytes.set(chunk, this.unread.length);
        let start = this.bytesToSkip;
        while (start < bytes.length) {
            let at = start + 1;
            let size = 0;
            let hasSize = false;
            for (let shift = 0; !hasSize && at < bytes.length; shift += 7) {
                if (shift > 21) return false;
                size |= (bytes[at] & 0x7f) << shift;
                hasSize = bytes[at++] < 0x80;
            }
            const fits = size <= this.maxSize;
            if (!hasSize || (fits && at + size > bytes.length)) break;
            if (fits) take(bytes[start], bytes.slice(at, at + size));
            start = at + size;
        }
        this.bytesToSkip = Math.max(0, start - bytes.length);
        this.unread = bytes.slice(start);
        return true;
    }
}
