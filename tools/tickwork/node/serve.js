// What `tickwork serve` runs: `node serve.js FOLDER PORT`, where port 0 is any.
import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { whenToolEnds } from "./lifetime.js";
import { listen, sendFile } from "./static_files.js";

const folder = process.argv[2];
const wantedPort = Number(process.argv[3]);

/** @param {number} port */
const serveAt = (port) => listen(port, (path, _, response) => sendFile(response, folder, path));

// A browser keeps saves by the port, so a folder gets the same one whenever that is free.
const usualPort =
    20000 + (createHash("sha256").update(resolve(folder)).digest().readUInt32LE() % 10000);

whenToolEnds(() => process.exit(0));
try {
    const { port } = await (wantedPort
        ? serveAt(wantedPort)
        : serveAt(usualPort).catch(() => serveAt(0)));
    console.log(`http://127.0.0.1:${port}/`);
} catch (error) {
    const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
    const cause = code === "EADDRINUSE" ? "it is in use" : message;
    console.error(`tickwork: cannot listen on port ${wantedPort}: ${cause}`);
    process.exit(2);
}
