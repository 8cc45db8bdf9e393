// The browser's MQTT client, against bytes that are written out from the standard, with no browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { runInNewContext } from "node:vm";
import { ROOT } from "./rig.js";

const SCRIPTS = ["mqtt.js", "broker.js"].map((name) =>
    readFileSync(`${ROOT}/src/host/transport/rooms/web/${name}`, "utf8"),
);
const CONNACK = "\x20\x02\x00\x00";
const PINGREQ = "\xc0\x00";
const PINGRESP = "\xd0\x00";

/**
 * A client whose socket and clock are the test's. Bytes are strings of Latin-1.
 * @param {{protocol?: string, place?: string, hasTls?: boolean}} [options]
 */
function connect({ protocol = "http:", place = "example.org:80", hasTls = false } = {}) {
    const world = { nowMs: 0, url: "", sent: /** @type {string[]} */ ([]) };
    class WebSocket {
        static OPEN = 1;
        readyState = 1;
        bufferedAmount = 0;
        constructor(/** @type {string} */ url) {
            world.url = url;
        }
        send(/** @type {Uint8Array} */ bytes) {
            world.sent.push(Buffer.from(bytes).toString("latin1"));
        }
        close() {
            this.readyState = 3;
        }
    }
    const TwBroker = runInNewContext(`${SCRIPTS.join("\n")}; TwBroker`, {
        ...{ WebSocket, TextEncoder, TextDecoder, ArrayBuffer, RTCPeerConnection: class {} },
        location: { protocol },
        performance: { now: () => world.nowMs },
    });
    const names = { clientId: "id", username: "u", topics: ["a", "bb"] };
    const broker = new TwBroker({ place, hasTls, ...names, keepAliveSeconds: 120, maxSize: 200 });
    broker.socket?.onopen();
    return Object.assign(world, {
        broker,
        /** @param {string} bytes */
        receive: (bytes) =>
            broker.socket.onmessage({ data: new Uint8Array(Buffer.from(bytes, "latin1")).buffer }),
        events() {
            const events = [];
            for (let event; (event = broker.poll());) {
                const kind = ["", "opened", `topic ${event.topic}: `, "closed: "][event.kind];
                events.push(kind + Buffer.from(event.bytes).toString("latin1"));
            }
            return events;
        },
    });
}

describe("the browser's broker client", () => {
    it("connects, subscribes, publishes and leaves", () => {
        const client = connect();
        client.broker.publish("a", [1]);
        client.receive(CONNACK);
        client.broker.publish("bb", Buffer.alloc(130, "x"));
        client.broker.close();
        assert.equal(client.url, "ws://example.org:80/mqtt");
        assert.deepEqual(client.sent, [
            "\x10\x11\x00\x04MQTT\x04\x82\x00\x78\x00\x02id\x00\x01u",
            "\x82\x0b\x00\x01\x00\x01a\x00\x00\x02bb\x00",
            PINGREQ,
            `\x30\x86\x01\x00\x02bb${"x".repeat(130)}`,
            "\xe0\x00",
        ]);
    });

    it("reads the same however the stream is cut, and drops what is too large or not asked for", () => {
        const stream = [
            CONNACK,
            "\x90\x04\x00\x01\x00\x00",
            `\x30\xcc\x01\x00\x02bb${"x".repeat(200)}`,
            `\x30\xcc\x01\x00\x01a${"y".repeat(201)}`,
            `\x30\xaf\x02\x00\x01a${"z".repeat(300)}`,
            "\x30\x04\x00\x01c!",
            "\x30\x01\xff",
            "\x31\x05\x00\x01ahi",
        ].join("");
        for (let size = 1; size <= stream.length; size++) {
            const client = connect();
            for (let at = 0; at < stream.length; at += size)
                client.receive(stream.slice(at, at + size));
            const expected = ["opened", `topic 1: ${"x".repeat(200)}`, "topic 0: hi"];
            assert.deepEqual(client.events(), expected, `in pieces of ${size}`);
        }
    });

    it("holds only so many messages for a game that does not poll", () => {
        const client = connect();
        client.receive(CONNACK + "\x30\x03\x00\x01a".repeat(1000));
        assert.equal(client.events().length, 256);
    });

    it("closes once, and says why", () => {
        for (const [bytes, cause] of /** @type {const} */ ([
            ["\x20\x02\x00\x05", /refuses the connection \(MQTT code 5\)/],
            [`${CONNACK}\x90\x04\x00\x01\x00\x80`, /refuses the room's topics/],
            [`${CONNACK}\x30\xff\xff\xff\xff\x01`, /not an MQTT broker/],
            [PINGRESP, /not an MQTT broker/],
            [CONNACK, /the connection was lost/],
            ["", /does not answer/],
        ])) {
            const client = connect();
            client.receive(bytes);
            client.broker.socket.onclose();
            const closings = client.events().filter((event) => event !== "opened");
            assert.equal(closings.length, 1);
            assert.match(closings[0], cause);
        }
    });

    it("pings when it is polled, and gives up on a broker that has not answered", () => {
        const client = connect();
        client.receive(CONNACK + PINGRESP);
        client.nowMs = 60_000;
        assert.deepEqual(client.events(), ["opened"]);
        assert.deepEqual(client.sent.slice(2), [PINGREQ, PINGREQ]);
        client.nowMs = 120_000;
        assert.deepEqual(client.events(), ["closed: it has stopped answering"]);
    });

    it("tells an https page that its broker needs TLS, unless that is on the same machine", () => {
        const protocol = "https:";
        const refused = connect({ protocol });
        assert.match(refused.events()[0], /^closed: .*https needs a broker with TLS \(wss:/);
        assert.equal(refused.url, "");
        assert.equal(connect({ protocol, hasTls: true }).url, "wss://example.org:80/mqtt");
        assert.equal(connect({ protocol, place: "127.0.0.1:9" }).url, "ws://127.0.0.1:9/mqtt");
    });
});
