// Checks the flags of `tickwork rooms`, which rooms/rooms.c describes, and fills in their defaults.
// Whatever passes here is safe to write into a server's configuration.
import { X509Certificate, createPrivateKey } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, isIPv4 } from "node:net";
import { parseArgs } from "node:util";

/** @import { AddressInfo } from "node:net" */

/**
 * @typedef {object} Settings
 * @property {string} address Where both servers listen.
 * @property {boolean} isLoopback
 * @property {string | undefined} natAddress
 * @property {string} name What players connect to.
 * @property {{certificate: Buffer, key: Buffer} | null} tls
 * @property {number} webPort MQTT over WebSocket, for browsers.
 * @property {number} mqttPort
 * @property {number} relayPort
 * @property {[low: number, high: number]} relayRange
 * @property {number} expirySeconds
 */

/** A game asks for new credentials once a minute. */
const SHORTEST_EXPIRY_SECONDS = 120;
const LONGEST_EXPIRY_SECONDS = 24 * 3600;

/**
 * @param {string} flag
 * @param {string} address
 */
function checkAddress(flag, address) {
    if (!isIPv4(address))
        throw new Error(`${flag} takes an IPv4 address, not ${JSON.stringify(address)}`);
    if (address === "0.0.0.0")
        throw new Error(`${flag} takes one address, not 0.0.0.0: the relay gives it to players`);
    return address;
}

/** @param {string} name */
function checkName(name) {
    if (name.length > 100 || !/^[a-z\d]([a-z\d.-]*[a-z\d])?$/i.test(name))
        throw new Error(
            `--name takes a host name of up to 100 characters, not ${JSON.stringify(name)}`,
        );
    return name;
}

/**
 * @param {string} text
 * @returns {[number, number]}
 */
function readRange(text) {
    const [, low, high] = (/^(\d+)-(\d+)$/.exec(text) ?? []).map(Number);
    if (!(low >= 1024 && low < high && high <= 65535))
        throw new Error(
            `--relay-range takes rising ports from 1024 to 65535, such as 50000-50999, not ${JSON.stringify(text)}`,
        );
    return [low, high];
}

/**
 * @template T
 * @param {string} path
 * @param {string} kind
 * @param {(bytes: Buffer) => T} parse
 * @returns {[Buffer, T]}
 */
function readPem(path, kind, parse) {
    try {
        const bytes = readFileSync(path);
        if (!bytes.includes("-----BEGIN ")) throw new Error("it is not PEM");
        return [bytes, parse(bytes)];
    } catch (cause) {
        const { message } = /** @type {Error} */ (cause);
        throw new Error(`cannot read ${kind} from ${path}: ${message}`, { cause });
    }
}

/**
 * A browser does not tell a page why it refuses a certificate, so the likely causes are told here.
 * @param {string} certificatePath
 * @param {string} keyPath
 * @param {string} name
 */
function readTls(certificatePath, keyPath, name) {
    const [certificate, x509] = readPem(
        certificatePath,
        "a certificate",
        (bytes) => new X509Certificate(bytes),
    );
    const [key, privateKey] = readPem(keyPath, "a private key", createPrivateKey);
    if (!x509.checkPrivateKey(privateKey))
        throw new Error(`${keyPath} is not the key of ${certificatePath}`);
    if (Date.parse(x509.validTo) < Date.now())
        throw new Error(`${certificatePath} expired on ${x509.validTo}`);
    if (!(isIPv4(name) ? x509.checkIP(name) : x509.checkHost(name)))
        throw new Error(
            `${certificatePath} is for ${x509.subjectAltName ?? x509.subject}, not for ${name}. ` +
                "Give its name with --name",
        );
    return { certificate, key };
}

/**
 * @param {"TCP" | "UDP"} protocol
 * @param {string} address
 * @param {number} port
 */
async function openPort(protocol, address, port) {
    if (port > 0 && port < 1024)
        throw new Error(`port ${port} is below 1024, and the servers never run as root`);
    const socket =
        protocol === "TCP"
            ? createServer().listen(port, address)
            : createSocket("udp4").bind(port, address);
    try {
        await once(socket, "listening");
    } catch (cause) {
        const { code, message } = /** @type {NodeJS.ErrnoException} */ (cause);
        if (code === "EADDRNOTAVAIL")
            throw new Error(
                `${address} is not an address of this machine. If it is mapped to one, give it ` +
                    "with --nat, and that one with --listen",
                { cause },
            );
        const why = code === "EADDRINUSE" ? "it is in use" : message;
        throw new Error(`cannot listen on ${protocol} port ${port}: ${why}`, { cause });
    }
    return socket;
}

/**
 * Returns the ports. Games are built with a server's URL, so one that is not given is the usual
 * one; only on loopback may a free one stand in for it. coturn would share one that is in use, and
 * say nothing.
 * @param {string} address
 * @param {boolean} isLoopback
 * @param {[protocol: "TCP" | "UDP", given: string | undefined, usual: number][]} wanted
 */
async function checkPorts(address, isLoopback, wanted) {
    const sockets = [];
    for (const [protocol, given, usual] of wanted) {
        const opening = openPort(protocol, address, Number(given ?? usual));
        const takeAny = () => openPort(protocol, address, 0);
        sockets.push(await (isLoopback && given === undefined ? opening.catch(takeAny) : opening));
    }
    const ports = sockets.map((socket) => /** @type {AddressInfo} */ (socket.address()).port);
    for (const socket of sockets) await once(socket.close(), "close");
    return ports;
}

/**
 * Throws an error that names the cause.
 * @param {string[]} args
 * @returns {Promise<Settings>}
 */
export async function readSettings(args) {
    const text = /** @type {const} */ ({ type: "string" });
    const { values: flags } = parseArgs({
        args,
        options: {
            listen: text,
            name: text,
            nat: text,
            cert: text,
            key: text,
            "no-tls": { type: "boolean" },
            port: text,
            "mqtt-port": text,
            "relay-port": text,
            "relay-range": text,
            expiry: text,
        },
    });
    const address = checkAddress("--listen", flags.listen ?? "127.0.0.1");
    const isLoopback = address.startsWith("127.");
    const natAddress = flags.nat === undefined ? undefined : checkAddress("--nat", flags.nat);
    const name = checkName(flags.name ?? natAddress ?? address);
    const { cert, key, "no-tls": hasNoTls } = flags;
    if (isLoopback && natAddress) throw new Error("--nat needs --listen, beyond loopback");
    if ((cert === undefined) !== (key === undefined))
        throw new Error("--cert and --key go together");
    if (cert !== undefined && hasNoTls) throw new Error("--no-tls and --cert exclude each other");
    if (!isLoopback && cert === undefined && !hasNoTls)
        throw new Error(
            `listening on ${address} needs TLS: give --cert and --key. On a network that you ` +
                "trust, --no-tls goes without",
        );

    const tls = cert !== undefined && key !== undefined ? readTls(cert, key, name) : null;
    const relayRange = readRange(flags["relay-range"] ?? "49152-65535");
    const expirySeconds = Math.ceil(Number(flags.expiry));
    if (!(expirySeconds >= SHORTEST_EXPIRY_SECONDS && expirySeconds <= LONGEST_EXPIRY_SECONDS))
        throw new Error("--expiry is from 2m to 24h");
    const [webPort, mqttPort, relayPort] = await checkPorts(address, isLoopback, [
        ["TCP", flags.port, 8884],
        ["TCP", flags["mqtt-port"], tls ? 8883 : 1883],
        ["UDP", flags["relay-port"], 3478],
    ]);
    return {
        address,
        isLoopback,
        natAddress,
        name,
        expirySeconds,
        relayRange,
        tls,
        webPort,
        mqttPort,
        relayPort,
    };
}
