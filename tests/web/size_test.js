// Holds the examples' downloads to their budgets. It starts no browser.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { it } from "node:test";
import { gzipSync } from "node:zlib";
import { WEB_BUILD } from "./rig.js";

/**
 * The files of a game whose names match, each gzipped at the level that servers use by default.
 * @param {string} game
 * @param {RegExp} pattern
 */
function gzippedBytes(game, pattern) {
    const paths = readdirSync(`${WEB_BUILD}/${game}`, { recursive: true, encoding: "utf8" })
        .map((name) => `${WEB_BUILD}/${game}/${name}`)
        .filter((path) => pattern.test(path) && statSync(path).isFile());
    assert(paths.some((path) => path.endsWith(".wasm")));
    return paths.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
}

for (const { game, what, pattern, most } of [
    { game: "hello", what: "all of hello", pattern: /./, most: 400_000 },
    { game: "shooter", what: "shooter's code", pattern: /\.(wasm|js|html)$/, most: 900_000 },
]) {
    it(`${what} gzips to at most ${most} bytes`, (t) => {
        const bytes = gzippedBytes(game, pattern);
        t.diagnostic(`${what}: ${bytes} bytes`);
        assert(bytes <= most, `it is ${bytes}; docs/performance.md says how to see what has grown`);
    });
}
