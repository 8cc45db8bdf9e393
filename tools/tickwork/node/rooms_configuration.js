// The files that `tickwork rooms` gives Mosquitto and coturn. Each server runs in the folder that
// holds its own, so no path appears in them. docs/rooms.md gives the reasons for the limits.

/** @import { Settings } from "./rooms_settings.js" */
/** @typedef {Record<string, string | Buffer>} Files By name. */

export const ISSUER_SOCKET = "issuer.socket";

/** What is not the public internet, after IANA's registry of special-purpose addresses. */
const NOT_PUBLIC = [
    "0.0.0.0-0.255.255.255",
    "10.0.0.0-10.255.255.255",
    "100.64.0.0-100.127.255.255",
    "127.0.0.0-127.255.255.255",
    "168.63.129.16", // Azure's own services, on every machine there.
    "169.254.0.0-169.254.255.255", // Link-local, which has most clouds' metadata.
    "172.16.0.0-172.31.255.255",
    "192.0.0.0-192.0.0.255",
    "192.88.99.0-192.88.99.255",
    "192.168.0.0-192.168.255.255",
    "198.18.0.0-198.19.255.255",
    "224.0.0.0-255.255.255.255",
];
const NOT_LOOPBACK = ["0.0.0.0-126.255.255.255", "128.0.0.0-255.255.255.255"];
/** With the forms that wrap an IPv4 address. To coturn, a range from `::` includes all IPv4 too. */
const ALL_IPV6 = "::1-ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff";

/** @param {(string | false | null | undefined)[]} lines */
const joinLines = (lines) => `${lines.filter(Boolean).join("\n")}\n`;

/**
 * Mosquitto lets anyone subscribe to anything, and checks each delivery. So a rule with a wildcard
 * in the room's place would show every room to a reader of `#`. A client gives its room as its user
 * name, and gets only that room's topics.
 * @param {string} issuer
 */
function accessRules(issuer) {
    return joinLines([
        "pattern readwrite tickwork/rooms/%u",
        "pattern write tickwork/ice/%u/ask",
        "pattern read tickwork/ice/%u",
        `user ${issuer}`,
        "topic read tickwork/ice/+/ask",
        "topic write tickwork/ice/+",
    ]);
}

/**
 * @param {Settings} settings
 * @param {string} issuer The secret user name of the client that gives out relay credentials.
 * @returns {Files}
 */
export function brokerFiles({ address, webPort, mqttPort, tls }, issuer) {
    /** @type {(port: number, protocol: string) => string[]} */
    const listener = (port, protocol) => [
        `listener ${port} ${address}`,
        `protocol ${protocol}`,
        // Without this, a WebSocket listener ignores its address and takes every one.
        "socket_domain ipv4",
        "max_connections 4000",
        "max_qos 0",
        ...(tls ? ["certfile certificate.pem", "keyfile key.pem"] : []),
    ];
    const configuration = joinLines([
        // It is started as the user that it stays. The default would fail in a user namespace.
        "user root",
        "allow_anonymous true",
        "acl_file access.acl",
        "persistence false",
        "retain_available false",
        "persistent_client_expiration 1h",
        "sys_interval 0",
        "max_packet_size 4400",
        "message_size_limit 4096",
        "max_queued_messages 100",
        "max_queued_bytes 262144",
        "memory_limit 268435456",
        "set_tcp_nodelay true",
        "websockets_headers_size 8192",
        "connection_messages false",
        "log_dest stderr",
        "log_type error",
        "log_timestamp false",
        `listener 0 ${ISSUER_SOCKET}`,
        ...listener(webPort, "websockets"),
        ...listener(mqttPort, "mqtt"),
    ]);
    return {
        "mosquitto.conf": configuration,
        "access.acl": accessRules(issuer),
        ...(tls && { "certificate.pem": tls.certificate, "key.pem": tls.key }),
    };
}

/**
 * @param {Settings} settings
 * @param {string} secret From which credentials are made.
 * @returns {Files}
 */
export function relayFiles({ address, isLoopback, natAddress, relayPort, relayRange }, secret) {
    const denied = [...(isLoopback ? NOT_LOOPBACK : NOT_PUBLIC), ALL_IPV6];
    const configuration = joinLines([
        `listening-ip=${address}`,
        `listening-port=${relayPort}`,
        `relay-ip=${address}`,
        natAddress && `external-ip=${natAddress}/${address}`,
        `min-port=${relayRange[0]}`,
        `max-port=${relayRange[1]}`,
        "realm=tickwork",
        "use-auth-secret",
        `static-auth-secret=${secret}`,
        "fingerprint",
        "stale-nonce=600",
        "max-allocate-lifetime=600",
        "user-quota=128",
        "total-quota=4000",
        "max-bps=500000",
        isLoopback && "allow-loopback-peers",
        "no-multicast-peers",
        ...denied.map((range) => `denied-peer-ip=${range}`),
        "no-cli",
        "no-tcp-relay",
        // What it carries is encrypted from player to player.
        "no-tcp",
        "no-tls",
        "no-dtls",
        // Short answers are of less use to someone who forges a victim's address.
        // RFC 3489's form of STUN stays on, as libnice asks in it.
        "no-rfc5780",
        "no-software-attribute",
        // By default these are the system's, and its database could add users and allowed peers.
        "userdb=:memory:",
        "pidfile=turnserver.pid",
        "log-file=stdout",
    ]);
    return { "turnserver.conf": configuration };
}
