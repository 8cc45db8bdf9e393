// Keeps one browser for a run of `tickwork check`, and passes each check between a check_client.js
// and the page: `node check_server.js FOLDER BROWSER WORKER_COUNT`. It lies in the run's private
// temporary folder. It writes no file on request, and answers only below a secret path.
import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { startBrowser } from "./check_browser.js";
import { whenToolEnds } from "./lifetime.js";
import { listen, sendFile, sendText } from "./static_files.js";

/** @import { IncomingMessage, ServerResponse } from "node:http" */
/** @import { BrowserName } from "./browsers.js" */
/** @import { CheckOrder, CheckReport } from "./check_page.js" */
/** @import { CheckJob } from "./check_worker.js" */

const HERE = dirname(fileURLToPath(import.meta.url));
const BROWSER_FOLDER = join(HERE, "browser");
const PAGE =
    '<!doctype html><title>Checks</title><script type="module" src="check_page.js"></script>';

const gameFolder = process.argv[2];
const browserName = /** @type {BrowserName} */ (process.argv[3]);
const workerCount = Number(process.argv[4]);
const secret = `/${randomBytes(16).toString("hex")}/`;

let script = "";
let endBrowser = async () => {};
let isEnding = false;
/** @type {ServerResponse | undefined} The page's stream of orders. */
let orders;
/** @type {Map<number, ServerResponse>} Those that wait for a check, by its id. */
const clients = new Map();
let lastId = 0;
let loadedCount = 0;

/** @param {string} [failure] */
async function end(failure) {
    if (isEnding) return;
    isEnding = true;
    if (failure) console.error(`tickwork: ${failure.replace(/\s+/g, " ")}`);
    await endBrowser();
    fs.rmSync(BROWSER_FOLDER, { recursive: true, force: true, maxRetries: 10 });
    process.exit(failure ? 2 : 0);
}

/** The game's script is the one that has WebAssembly of the same name beside it. */
function findScript() {
    for (const name of fs.readdirSync(gameFolder).filter((file) => file.endsWith(".wasm"))) {
        const found = name.replace(/wasm$/, "js");
        const path = join(gameFolder, found);
        const text = fs.existsSync(path) ? fs.readFileSync(path, "utf8") : "";
        if (text.includes('"isShipping":true'))
            throw new Error(
                `${gameFolder} is a shipping build, which cannot play checks. Check the game's ` +
                    "folder in a web build, such as build/web/NAME",
            );
        if (text.includes('"isShipping":false')) return found;
    }
    throw new Error(`${gameFolder} is not a web build: it has no NAME.js and NAME.wasm of a game`);
}

/** @param {CheckOrder} message */
const order = (message) => orders?.write(`data: ${JSON.stringify(message)}\n\n`);

/** @param {ServerResponse} response */
function connectPage(response) {
    orders = response.writeHead(200, { "Content-Type": "text/event-stream" });
    orders.on("close", () => end(`the page has crashed or closed in ${browserName}`));
    order({ script, workerCount });
}

/**
 * A client that is killed, at its time limit, takes its check with it.
 * @param {CheckJob} job
 * @param {ServerResponse} client
 */
function startCheck(job, client) {
    if (client.destroyed) return;
    const id = ++lastId;
    clients.set(id, client);
    client.on("close", () => {
        clients.delete(id);
        order({ id, isCancelled: true });
    });
    order({ id, job });
}

/** @param {CheckReport} report */
function takeReport({ id, event }) {
    const client = clients.get(id);
    if ("isLoaded" in event) {
        if (++loadedCount === workerCount) console.log("ready");
    } else if ("failure" in event && id === 0) {
        end(`${browserName} cannot load ${gameFolder}: ${event.failure}`);
    } else if ("failure" in event) {
        takeReport({ id, event: { line: event.failure } });
        takeReport({ id, event: { status: 2, files: {} } });
    } else if (client && !client.writableEnded) {
        client.write(`${JSON.stringify(event)}\n`);
        if ("status" in event) client.end();
    }
}

/**
 * @param {string} path
 * @param {IncomingMessage} request
 * @param {ServerResponse} response
 */
async function answer(path, request, response) {
    if (!path.startsWith(secret)) return sendText(response, 404, "There is no such file.");
    const name = path.slice(secret.length);
    if (name === "") response.writeHead(200, { "Content-Type": "text/html" }).end(PAGE);
    else if (name === "orders") connectPage(response);
    else if (name === "run") startCheck(/** @type {CheckJob} */ (await json(request)), response);
    else if (name === "reports") {
        /** @type {CheckReport[]} */ (await json(request)).forEach(takeReport);
        response.end();
    } else if (name.startsWith("game/")) await sendFile(response, gameFolder, name.slice(4));
    else await sendFile(response, HERE, `/${name}`);
}

whenToolEnds(() => end());
try {
    script = findScript();
    const { server, port } = await listen(0, answer);
    server.keepAliveTimeout = 0; // Or it may close a connection just as the page sends on it.
    const address = `http://127.0.0.1:${port}${secret}`;
    fs.writeFileSync(join(HERE, "address"), address);
    fs.mkdirSync(BROWSER_FOLDER);
    endBrowser = startBrowser(browserName, BROWSER_FOLDER, address, (cause) =>
        end(`cannot run ${browserName}: ${cause}`),
    );
} catch (error) {
    await end(/** @type {Error} */ (error).message);
}
