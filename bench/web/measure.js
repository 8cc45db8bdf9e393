// What the browser's benchmarks share. It runs in the page.

/**
 * One line of the results. Lower is better.
 * @typedef {object} Result
 * @property {number} ours
 * @property {number} peers
 * @property {string} unit
 * @property {string} peer
 */

/**
 * The processor time that the page's thread has used, in milliseconds; in Firefox, real time. run.js
 * provides it. Asking takes too long for anything as short as a frame.
 * @returns {Promise<number>}
 */
export function threadMs() {
    return Reflect.get(globalThis, "readThreadMs")();
}

/** @param {number[]} values */
export function median(values) {
    return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/**
 * Runs a loaded game with no window, and times all of that.
 * @param {TickworkGame} game
 * @param {string[]} args
 * @param {Record<string, Uint8Array>} [files]
 * @returns {Promise<{ms: number, lines: string[]}>}
 */
export async function timeHeadless(game, args, files) {
    /** @type {string[]} */
    const lines = [];
    const start = await threadMs();
    const { status, error } = await game.run({
        args: ["--headless", ...args],
        files,
        onOutput: (line) => lines.push(line),
    });
    const ms = (await threadMs()) - start;
    if (status !== 0) throw new Error(`the game ended with status ${status}: ${error}`);
    return { ms, lines };
}
