// What `tickwork rooms` runs, with the same flags, in a private folder that holds these scripts. It
// starts the broker and the relay, says when both answer, and ends when either does or the tool does.
import { randomBytes } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { whenToolEnds } from "./lifetime.js";
import { ISSUER_SOCKET, brokerFiles, relayFiles } from "./rooms_configuration.js";
import { startIssuer } from "./rooms_issuer.js";
import { Server, requirePrograms } from "./rooms_server.js";
import { readSettings } from "./rooms_settings.js";

/** @import { Settings } from "./rooms_settings.js" */

const BROKER = { name: "Mosquitto", file: "mosquitto", package: "mosquitto", user: "mosquitto" };
const RELAY = { name: "coturn", file: "turnserver", package: "coturn", user: "turnserver" };
const RETRY_MS = 20;

const folder = dirname(fileURLToPath(import.meta.url));
/** @type {Server[]} */
const servers = [];
let isEnding = false;

/** @param {string} [problem] */
async function end(problem) {
    if (isEnding) return;
    isEnding = true;
    if (problem) console.error(`tickwork: ${problem}`);
    await Promise.all(servers.map((server) => server.stop()));
    // The tool does this too, unless it was killed. The name tells its folder from a source tree.
    if (/^tickwork-\w+$/.test(basename(folder))) rmSync(folder, { recursive: true, force: true });
    process.exit(problem ? 2 : 0);
}

/**
 * Tries until it succeeds. The tool limits the wait.
 * @template T
 * @param {() => Promise<T>} attempt
 */
async function retry(attempt) {
    for (;;) {
        try {
            return await attempt();
        } catch {
            await sleep(RETRY_MS);
        }
    }
}

/**
 * Resolves if the relay answers a STUN binding request soon.
 * @param {Settings} settings
 */
async function askRelay({ address, relayPort }) {
    const socket = createSocket("udp4").bind(0, address);
    const header = Buffer.from("000100002112a442", "hex"); // The type, a length of 0, the cookie.
    socket.send(Buffer.concat([header, randomBytes(12)]), relayPort, address);
    try {
        await once(socket, "message", { signal: AbortSignal.timeout(5 * RETRY_MS) });
    } finally {
        socket.close();
    }
}

/**
 * Resolves once the issuer takes requests. A broker that is out of memory drops it, and matches on
 * the relay must outlast that, so it connects again.
 * @param {() => ReturnType<typeof startIssuer>} connect
 */
async function keepIssuing(connect) {
    const issuer = await retry(connect);
    issuer.ending.then(() => sleep(RETRY_MS)).then(() => keepIssuing(connect));
}

async function start() {
    const settings = await readSettings(process.argv.slice(2));
    requirePrograms([BROKER, RELAY]);
    if (isEnding) return;
    process.chdir(folder); // A Unix socket's whole path could be too long.
    const makeSecret = () => randomBytes(32).toString("hex");
    const secrets = { issuer: makeSecret(), relay: makeSecret() };
    const broker = new Server(BROKER, brokerFiles(settings, secrets.issuer));
    servers.push(broker);
    servers.push(new Server(RELAY, relayFiles(settings, secrets.relay)));
    for (const server of servers) server.ending.then(end);

    // Mosquitto answers on no listener until it has opened them all.
    const socket = join(broker.folder, ISSUER_SOCKET);
    await keepIssuing(() => startIssuer(socket, settings, secrets));
    await retry(() => askRelay(settings));

    const { address, isLoopback, name, tls, webPort, mqttPort, relayPort, relayRange } = settings;
    const reach = isLoopback ? ", for this machine alone" : "";
    console.log(
        `ready: ${tls ? "wss" : "ws"}://${name}:${webPort}?mqtt=${mqttPort} Listening on ${address}${reach}: ` +
            `TCP ${webPort} and ${mqttPort} for the broker; UDP ${relayPort} and ${relayRange.join("-")} for the relay.`,
    );
}

whenToolEnds(() => end());
start().catch((error) => end(error.message));
