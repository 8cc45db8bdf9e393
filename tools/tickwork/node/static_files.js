// A web server for one folder, on loopback. It serves nothing from outside that folder.
import { once } from "node:events";
import { open, realpath, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, sep } from "node:path";
import { pipeline } from "node:stream/promises";

/** @import { IncomingMessage, Server, ServerResponse } from "node:http" */
/** @import { AddressInfo } from "node:net" */

const TYPES = new Map([
    [".html", "text/html; charset=utf-8"],
    [".js", "text/javascript"],
    [".mjs", "text/javascript"],
    [".css", "text/css"],
    [".json", "application/json"],
    [".txt", "text/plain; charset=utf-8"],
    [".wasm", "application/wasm"],
    [".png", "image/png"],
    [".jpg", "image/jpeg"],
    [".svg", "image/svg+xml"],
]);

/**
 * @param {ServerResponse} response
 * @param {number} status
 * @param {string} text
 */
export function sendText(response, status, text) {
    response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8" }).end(`${text}\n`);
}

/**
 * The real path of what `path`, from an address, names in `folder`. Null if that is missing, hidden
 * or, through a link, outside the folder.
 * @param {string} folder
 * @param {string} path
 */
async function locate(folder, path) {
    try {
        const names = decodeURIComponent(path).split(/[/\\]/);
        if (names.some((name) => name.startsWith("."))) return null;
        const root = join(await realpath(folder), sep);
        const file = await realpath(join(root, ...names));
        return join(file, sep).startsWith(root) ? file : null;
    } catch {
        return null;
    }
}

/**
 * Answers with the file at `path` in `folder`, or with a folder's index.html.
 * @param {ServerResponse} response
 * @param {string} folder
 * @param {string} path As in an address, with no query.
 */
export async function sendFile(response, folder, path) {
    if (!["GET", "HEAD"].includes(response.req.method ?? ""))
        return sendText(response, 405, "Files can only be read.");
    const wanted = path.endsWith("/") ? `${path}index.html` : path;
    const file = await locate(folder, wanted);
    const facts = file ? await stat(file) : null;
    if (facts?.isDirectory()) {
        response.writeHead(302, { Location: `./${wanted.split("/").pop()}/` }).end();
        return;
    }
    if (!file || !facts?.isFile()) return sendText(response, 404, "There is no such file.");
    const stream = (await open(file)).createReadStream();
    response.writeHead(200, {
        "Content-Type": TYPES.get(extname(wanted).toLowerCase()) ?? "application/octet-stream",
        "Content-Length": facts.size,
        "Cache-Control": "no-cache",
    });
    await pipeline(stream, response);
}

/**
 * Starts a server. A site that points its own name at loopback is refused, by that name.
 * @param {number} port 0 for any free one.
 * @param {(path: string, request: IncomingMessage, response: ServerResponse) => unknown} answer
 * @returns {Promise<{server: Server, port: number}>}
 */
export async function listen(port, answer) {
    const server = createServer(async (request, response) => {
        try {
            if (/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? ""))
                await answer((request.url ?? "/").replace(/\?.*/s, ""), request, response);
            else sendText(response, 403, "Use the address 127.0.0.1 or localhost.");
        } catch (error) {
            if (response.headersSent) response.destroy();
            else sendText(response, 500, String(error));
        }
    });
    await once(server.listen(port, "127.0.0.1"), "listening");
    return { server, port: /** @type {AddressInfo} */ (server.address()).port };
}
