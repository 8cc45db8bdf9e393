// A connection to the broker, as ../broker.h describes it: MQTT over a WebSocket.
/* exported TwBroker */

/**
 * @typedef {object} TwBrokerOptions
 * @property {string} place Its host and port.
 * @property {boolean} hasTls
 * @property {string} clientId
 * @property {string} username
 * @property {string[]} topics
 * @property {number} keepAliveSeconds
 * @property {number} maxSize Of a message.
 */

/** The values of `tw_broker_event_kind`. */
const TW_BROKER_EVENT = { OPENED: 1, MESSAGE: 2, CLOSED: 3 };
/** With more than these waiting to be polled, or to be sent, messages are lost. */
const TW_BROKER_QUEUE_LENGTH = 256;
const TW_BROKER_BACKLOG_BYTES = 256 * 1024;

class TwBroker {
    /** @param {TwBrokerOptions} options */
    constructor(options) {
        this.options = options;
        /** @type {"connecting" | "open" | "closed"} */
        this.state = "connecting";
        /** @type {{kind: number, topic: number, bytes: Uint8Array}[]} */
        this.events = [];
        /** @type {WebSocket | undefined} */
        this.socket = undefined;
        this.nextPingMs = 0;
        this.isPingUnanswered = false;

        const { place, hasTls } = options;
        const isMixed = !hasTls && location.protocol === "https:";
        const mixedText =
            "a page that is served by https needs a broker with TLS (wss://), and this one has none";
        // Browsers make an exception for their own machine.
        if (isMixed && !/^(localhost|127\.[\d.]+|\[::1\]):/.test(place)) this.fail(mixedText);
        else if (typeof RTCPeerConnection !== "function")
            this.fail("this browser lacks WebRTC, or has it turned off");
        else
            try {
                this.connect(new WebSocket(`${hasTls ? "wss" : "ws"}://${place}/mqtt`, "mqtt"));
            } catch (error) {
                this.fail(isMixed ? mixedText : `the browser refuses to connect (${error})`);
            }
    }

    /** @param {WebSocket} socket */
    connect(socket) {
        const { hasTls, clientId, username, topics, keepAliveSeconds, maxSize } = this.options;
        const topicSize = Math.max(...topics.map((topic) => twMqttText(topic).length));
        const reader = new TwMqttReader(topicSize + maxSize);
        this.socket = socket;
        socket.binaryType = "arraybuffer";
        socket.onopen = () => {
            const [version, hasUsername, isCleanSession] = [4, 0x80, 0x02];
            this.send(TW_MQTT.CONNECT, [
                ...twMqttText("MQTT"),
                ...[version, hasUsername | isCleanSession],
                ...[keepAliveSeconds >> 8, keepAliveSeconds & 0xff],
                ...twMqttText(clientId),
                ...twMqttText(username),
            ]);
        };
        socket.onmessage = ({ data }) => {
            const isMqtt =
                data instanceof ArrayBuffer &&
                reader.read(new Uint8Array(data), (type, body) => this.take(type, body));
            if (!isMqtt) this.fail("what answers there is not an MQTT broker");
        };
        // A page is never told why.
        socket.onclose = () =>
            this.fail(
                this.state === "open"
                    ? "the connection was lost"
                    : `it does not answer${hasTls ? ", or its certificate is not trusted" : ""}`,
            );
    }

    /**
     * @param {number} type
     * @param {Uint8Array} body
     */
    take(type, body) {
        const { topics, maxSize } = this.options;
        this.isPingUnanswered = false;
        if (this.state === "connecting") {
            if (type !== TW_MQTT.CONNACK)
                return this.fail("what answers there is not an MQTT broker");
            if (body[1] !== 0) return this.fail(`it refuses the connection (MQTT code ${body[1]})`);
            this.state = "open";
            const [packetId, qos] = [[0, 1], 0];
            const filters = topics.flatMap((topic) => [...twMqttText(topic), qos]);
            this.send(TW_MQTT.SUBSCRIBE, [...packetId, ...filters]);
            this.ping();
            this.events.push({ kind: TW_BROKER_EVENT.OPENED, topic: 0, bytes: new Uint8Array() });
        } else if (type === TW_MQTT.SUBACK) {
            if (body.includes(0x80, 2)) this.fail("it refuses the room's topics");
        } else if (this.state === "open" && (type & ~1) === TW_MQTT.PUBLISH) {
            // The lowest bit says that the message was retained.
            const end = 2 + ((body[0] << 8) | body[1]);
            const topic = topics.indexOf(new TextDecoder().decode(body.subarray(2, end)));
            const bytes = body.subarray(end);
            if (
                topic >= 0 &&
                bytes.length <= maxSize &&
                this.events.length < TW_BROKER_QUEUE_LENGTH
            )
                this.events.push({ kind: TW_BROKER_EVENT.MESSAGE, topic, bytes });
        }
    }

    ping() {
        this.send(TW_MQTT.PINGREQ, []);
        this.isPingUnanswered = true;
        this.nextPingMs = performance.now() + (this.options.keepAliveSeconds * 1000) / 2;
    }

    poll() {
        if (this.state === "open" && performance.now() >= this.nextPingMs) {
            if (this.isPingUnanswered) this.fail("it has stopped answering");
            else this.ping();
        }
        return this.events.shift();
    }

    /**
     * @param {string} topic
     * @param {Uint8Array} bytes
     */
    publish(topic, bytes) {
        if (this.state === "open") this.send(TW_MQTT.PUBLISH, [...twMqttText(topic), ...bytes]);
    }

    /**
     * @param {number} type
     * @param {number[]} body
     */
    send(type, body) {
        const { socket } = this;
        if (
            socket?.readyState === WebSocket.OPEN &&
            socket.bufferedAmount < TW_BROKER_BACKLOG_BYTES
        )
            socket.send(twMqttPacket(type, body));
    }

    /** @param {string} cause */
    fail(cause) {
        if (this.state === "closed") return;
        this.close();
        const bytes = new TextEncoder().encode(cause).subarray(0, this.options.maxSize);
        this.events.push({ kind: TW_BROKER_EVENT.CLOSED, topic: 0, bytes });
    }

    close() {
        if (this.state === "open") this.send(TW_MQTT.DISCONNECT, []);
        this.state = "closed";
        this.socket?.close();
    }
}
