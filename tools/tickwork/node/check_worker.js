// In the browser: a worker that loads the game, and plays one check after another, each in a new
// instance of it. A worker, unlike a page, can be ended while a step is stuck.

/**
 * @typedef {object} CheckJob
 * @property {string[]} args
 * @property {Record<string, string>} files In base64, by their paths.
 * @property {string[]} outputs The files and folders of which all that is new or changed is sent back.
 *
 * @typedef {{line: string}
 *     | {status: number, files: Record<string, string>}
 *     | {isLoaded: true}
 *     | {failure: string}} CheckEvent
 */

/** Of a check's output, so many lines are sent as they come, and so many more at its end. */
const LINE_LIMIT = 4000;

/** @param {CheckEvent} event */
const send = (event) => postMessage(event);

/** @param {string} text */
function fromBase64(text) {
    const characters = atob(text);
    const bytes = new Uint8Array(characters.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
    return bytes;
}

/** @param {Uint8Array} bytes */
function toBase64(bytes) {
    let characters = "";
    for (let i = 0; i < bytes.length; i += 4096)
        characters += String.fromCharCode(...bytes.subarray(i, i + 4096));
    return btoa(characters);
}

/**
 * @param {TickworkGame} game
 * @param {CheckJob} job
 */
async function play(game, { args, files, outputs }) {
    let lineCount = 0;
    /** @type {string[]} */
    const lastLines = [];
    const { status } = await game.run({
        args,
        env: { TICKWORK_CHECK: "1" },
        files: Object.fromEntries(
            Object.entries(files).map(([path, text]) => [path, fromBase64(text)]),
        ),
        onOutput(line) {
            if (lineCount < LINE_LIMIT) send({ line });
            else lastLines[lineCount % LINE_LIMIT] = line;
            lineCount++;
        },
    });
    const first = Math.max(LINE_LIMIT, lineCount - LINE_LIMIT);
    if (first > LINE_LIMIT) send({ line: `[${first - LINE_LIMIT} lines left out]` });
    for (let i = first; i < lineCount; i++) send({ line: lastLines[i % LINE_LIMIT] });

    const written = outputs
        .flatMap((folder) => game.listFiles(folder))
        .map((path) => [path, toBase64(game.readFile(path) ?? new Uint8Array())])
        .filter(([path, text]) => text !== files[path]);
    send({ status, files: Object.fromEntries(written) });
}

/** @param {unknown} error */
const fail = (error) => send({ failure: error instanceof Error ? error.message : String(error) });

const script = new URL(`game/${encodeURIComponent(self.name)}`, location.href);
const loading = import(script.href).then(() =>
    Tickwork.load({ folder: new URL(".", script).href }),
);
loading.then(() => send({ isLoaded: true }), fail);
onmessage = ({ data }) => loading.then((game) => play(game, data)).catch(fail);

export {};
