// Gives each room that asks the relay's address, and credentials for it that expire. It is a client
// of the broker, and speaks as much of MQTT 3.1.1 as that takes.
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { connect } from "node:net";

/** @import { Settings } from "./rooms_settings.js" */

const CONNECT = 0x10;
const PUBLISH = 0x30;
const SUBSCRIBE = 0x82;
const SUBACK = 0x90;
const CLEAN_SESSION = 0x02;
const HAS_USER_NAME = 0x80;
/** With this much unsent, requests go unanswered. */
const MAX_BACKLOG_BYTES = 1 << 20;

/** @param {string} text */
function field(text) {
    const bytes = Buffer.from(text);
    return Buffer.from([bytes.length >> 8, bytes.length & 0xff, ...bytes]);
}

/**
 * @param {number} type
 * @param {Buffer[]} parts
 */
function packet(type, ...parts) {
    const body = Buffer.concat(parts);
    const header = [type];
    let rest = body.length;
    for (; rest > 0x7f; rest >>= 7) header.push((rest & 0x7f) | 0x80);
    return Buffer.concat([Buffer.from([...header, rest]), body]);
}

/**
 * The first packet of `bytes`, or null until all of it has come.
 * @param {Buffer} bytes
 */
function takePacket(bytes) {
    for (let at = 1, size = 0; at < bytes.length; at++) {
        size |= (bytes[at] & 0x7f) << (7 * (at - 1));
        if (bytes[at] & 0x80) continue;
        const end = at + 1 + size;
        if (end > bytes.length) break;
        return { type: bytes[0], body: bytes.subarray(at + 1, end), rest: bytes.subarray(end) };
    }
    return null;
}

/**
 * The credentials are those of coturn's `use-auth-secret`: the user name holds the time at which
 * they expire and the name that quotas count by, and the password signs it. TURN sends the user
 * name in the clear, so it has only a hash of the room's id, which would open the room's topics.
 * @param {Settings} settings
 * @param {string} secret
 * @param {string} room
 */
function describeRelay({ address, natAddress, relayPort, expirySeconds }, secret, room) {
    const name = createHmac("sha256", secret).update(room).digest("hex").slice(0, 32);
    const user = `${Math.ceil(Date.now() / 1000) + expirySeconds}:${name}`;
    const password = createHmac("sha1", secret).update(user).digest("base64");
    return `${natAddress ?? address} ${relayPort} ${user} ${password}`;
}

/**
 * Resolves once it takes requests, and rejects if the broker is not there yet.
 * @param {string} path Of the broker's Unix socket.
 * @param {Settings} settings
 * @param {{issuer: string, relay: string}} secrets
 * @returns {Promise<{ending: Promise<unknown>}>}
 */
export async function startIssuer(path, settings, secrets) {
    const socket = connect(path);
    await once(socket, "connect");
    // A keep-alive of 0 is none. The client id is secret too, as another with it would replace this.
    const options = Buffer.from([4, HAS_USER_NAME | CLEAN_SESSION, 0, 0]);
    const name = field(secrets.issuer);
    socket.write(packet(CONNECT, field("MQTT"), options, name, name));
    const [packetId, qos] = [Buffer.from([0, 1]), Buffer.from([0])];
    socket.write(packet(SUBSCRIBE, packetId, field("tickwork/ice/+/ask"), qos));

    /** @param {Buffer} body */
    function answer(body) {
        const topic = body.toString("latin1", 2, 2 + body.readUInt16BE());
        const room = /^tickwork\/ice\/([\da-f]{32})\/ask$/.exec(topic)?.[1];
        if (!room || socket.writableLength > MAX_BACKLOG_BYTES) return;
        const text = describeRelay(settings, secrets.relay, room);
        socket.write(packet(PUBLISH, field(`tickwork/ice/${room}`), Buffer.from(text)));
    }

    socket.on("error", () => {}); // It closes next.
    const ending = new Promise((resolve) => socket.on("close", resolve));
    return new Promise((resolve, reject) => {
        ending.then(reject);
        /** @type {Buffer} */
        let unread = Buffer.alloc(0);
        socket.on("data", (chunk) => {
            unread = Buffer.concat([unread, Buffer.from(chunk)]);
            for (let next; (next = takePacket(unread)); unread = next.rest) {
                if (next.type === SUBACK) resolve({ ending });
                if (next.type === PUBLISH) answer(next.body);
            }
        });
    });
}
