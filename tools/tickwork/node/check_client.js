// Stands in for a game's program, so that `tickwork check` runs a check in a browser as it does any
// other: `node check_client.js ADDRESS_FILE FLAG...`. It sends the check's files to check_server.js,
// prints the game's output, writes what the game wrote, and exits with the game's status.
//
// Only this process touches the user's files, and only those that the check may write.
import { once } from "node:events";
import * as fs from "node:fs";
import { request } from "node:http";
import { basename, dirname, join, posix, sep } from "node:path";
import { createInterface } from "node:readline";

/** @import { CheckEvent, CheckJob } from "./check_worker.js" */

const BAD_INPUT = 2;

const [addressFile, ...flags] = process.argv.slice(2);
const [, kind, check, , artifacts] = flags; // --headless --walk FILE --artifacts FOLDER ...
const frames = join(dirname(check), "frames");
const updates = flags[5] === "--update";

/**
 * The game gets the user's own paths, so that its messages name the user's files. Its working
 * folder is the root of a file system in memory.
 * @param {string} path
 */
const inGame = (path) => posix.resolve("/", path.replaceAll(sep, "/"));

/** @param {string} folder */
function listFiles(folder) {
    const paths = fs.existsSync(folder) ? fs.readdirSync(folder).map((n) => join(folder, n)) : [];
    return paths.filter((path) => fs.statSync(path, { throwIfNoEntry: false })?.isFile());
}

/**
 * All the frames that a walk names, and maybe a few more. It may be in UTF-16.
 * @param {Buffer} walk
 */
function framesOf(walk) {
    const text = walk.toString("latin1").replaceAll("\0", "");
    return listFiles(frames).filter((path) =>
        (basename(path, ".png").match(/\w+/g) ?? []).every((word) => text.includes(word)),
    );
}

/** @returns {CheckJob} */
function makeJob() {
    const bytes = fs.readFileSync(check);
    const files = { [inGame(check)]: bytes.toString("base64") };
    for (const path of kind === "--walk" ? framesOf(bytes) : [])
        files[inGame(path)] = fs.readFileSync(path, "base64");
    // These make the folder, and keep a crash's replay from taking an earlier one's name.
    for (const path of [join(artifacts, ".folder"), ...listFiles(artifacts)])
        files[inGame(path)] ??= "";
    const args = flags.map((word, i) => (i === 2 || i === 4 ? word.replaceAll(sep, "/") : word));
    const renewed = kind === "--walk" ? frames : check;
    return { args, files, outputs: (updates ? [artifacts, renewed] : [artifacts]).map(inGame) };
}

/**
 * The user's file that the game's `path` stands for, if the check may write it.
 * @param {string} path
 */
function destination(path) {
    const [folder, name] = [posix.dirname(path), posix.basename(path)];
    if (updates && kind === "--replay" && path === inGame(check)) return check;
    if (name !== basename(name) || !/\.(png|replay)$/.test(name)) return null;
    if (folder === inGame(artifacts)) return join(artifacts, name);
    return updates && folder === inGame(frames) && name.endsWith(".png")
        ? join(frames, name)
        : null;
}

/**
 * As the desktop's game does: all of the old file or all of the new, and a replay for its owner.
 * @param {string} path
 * @param {Buffer} bytes
 */
function writeAtomically(path, bytes) {
    const old = fs.statSync(path, { throwIfNoEntry: false });
    const real = old ? fs.realpathSync(path) : path;
    const draft = join(dirname(real), `.${process.pid}.draft`);
    const mode = old?.mode ?? (path.endsWith(".replay") ? 0o600 : 0o666);
    fs.mkdirSync(dirname(real), { recursive: true });
    try {
        fs.writeFileSync(draft, bytes, { mode, flag: "wx", flush: true });
        fs.renameSync(draft, real);
    } finally {
        fs.rmSync(draft, { force: true });
    }
}

async function run() {
    const call = request(`${fs.readFileSync(addressFile, "utf8")}run`, { method: "POST" });
    const [response] = await once(call.end(JSON.stringify(makeJob())), "response");
    for await (const json of createInterface({ input: response })) {
        /** @type {CheckEvent} */
        const event = JSON.parse(json);
        if ("line" in event) console.log(event.line);
        if (!("status" in event)) continue;
        for (const [path, text] of Object.entries(event.files)) {
            const real = destination(path);
            if (real) writeAtomically(real, Buffer.from(text, "base64"));
        }
        return event.status;
    }
    throw new Error("the browser ended before the check did");
}

process.exitCode = await run().catch((error) => {
    console.error(`tickwork: ${error.message}`);
    return BAD_INPUT;
});
