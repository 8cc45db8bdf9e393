// The functions that browser.h describes. Each hands over to broker.js or peer.js.

addToLibrary({
    /** @type {(handle: number) => void} */
    tw_js_close: (handle) => twConnections.close(handle),

    /** @type {(...values: number[]) => number} */
    tw_js_broker_open: (host, port, hasTls, id, user, topics, count, keepAliveSeconds, maxSize) =>
        twConnections.add(
            new TwBroker({
                place: twJoinHostAndPort(UTF8ToString(host), port),
                hasTls: !!hasTls,
                clientId: UTF8ToString(id),
                username: UTF8ToString(user),
                topics: Array.from({ length: count }, (_, i) =>
                    UTF8ToString(HEAP32[(topics >>> 2) + i]),
                ),
                keepAliveSeconds,
                maxSize,
            }),
        ),
    /** @type {(broker: number, topic: number, bytes: number, size: number) => number} */
    tw_js_broker_poll: (broker, topic, bytes, size) => {
        const event = twConnections.broker(broker).poll();
        if (!event) return 0;
        HEAP32[topic >>> 2] = event.topic;
        HEAPU8.set(event.bytes, bytes);
        HEAP32[size >>> 2] = event.bytes.length;
        return event.kind;
    },
    /** @type {(broker: number, topic: number, bytes: number, size: number) => void} */
    tw_js_broker_publish: (broker, topic, bytes, size) =>
        twConnections
            .broker(broker)
            .publish(UTF8ToString(topic), HEAPU8.subarray(bytes, bytes + size)),

    /** @type {(...values: number[]) => number} */
    tw_js_peer_create: (isOfferer, host, port, username, password, maxSize, queueLength) =>
        twConnections.add(
            new TwPeer({
                isOfferer: !!isOfferer,
                server: HEAPU8[host] ? twJoinHostAndPort(UTF8ToString(host), port) : "",
                username: UTF8ToString(username),
                password: UTF8ToString(password),
                maxSize,
                queueLength,
            }),
        ),
    /** @type {(peer: number) => number} */
    tw_js_peer_state: (peer) => twConnections.peer(peer).state,
    /** @type {(peer: number, text: number, size: number) => number | void} */
    tw_js_peer_take_local: (peer, text, size) =>
        stringToUTF8(twConnections.peer(peer).localTexts.shift() ?? "", text, size),
    tw_js_peer_take_local__deps: ["$stringToUTF8"],
    /** @type {(peer: number, sdp: number) => void} */
    tw_js_peer_set_remote: (peer, sdp) => twConnections.peer(peer).setRemote(UTF8ToString(sdp)),
    /** @type {(peer: number, candidate: number) => void} */
    tw_js_peer_add_candidate: (peer, candidate) =>
        twConnections.peer(peer).addCandidate(UTF8ToString(candidate)),
    /** @type {(peer: number, bytes: number, size: number) => void} */
    tw_js_peer_send: (peer, bytes, size) =>
        twConnections.peer(peer).send(HEAPU8.slice(bytes, bytes + size)),
    /** @type {(peer: number, bytes: number) => number} */
    tw_js_peer_receive: (peer, bytes) => {
        const packet = twConnections.peer(peer).packets.shift() ?? [];
        HEAPU8.set(packet, bytes);
        return packet.length;
    },
});
