// Packs the probe game again with a test's own page, assets or title, which needs no new link.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, copyFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ROOT } from "./rig.js";

/** @import { TestContext } from "node:test" */

const LINKED = process.env.WEB_PROBE_SCRIPT ?? `${ROOT}/build/web-objects/tests/web/web_probe.js`;

/**
 * A folder that lasts as long as the test, with these files in it.
 * @param {TestContext} t
 * @param {Record<string, string | Uint8Array>} [files]
 */
export function makeFolder(t, files = {}) {
    const folder = mkdtempSync(join(tmpdir(), "tickwork tëst "));
    t.after(() => rmSync(folder, { recursive: true }));
    for (const [name, contents] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), contents);
    }
    return folder;
}

/**
 * Packs the game `probe` into out/ of `folder`, and returns that path.
 * @param {string} folder
 * @param {string[]} [options] Those of web/pack.js, with paths from `folder`.
 */
export function pack(folder, options = []) {
    copyFileSync(LINKED, join(folder, "linked.js"));
    copyFileSync(LINKED.replace(/js$/, "wasm"), join(folder, "linked.wasm"));
    const { status, stderr } = spawnSync(
        process.execPath,
        [`${ROOT}/web/pack.js`, "--name=probe", "--program=linked.js", "--folder=out", ...options],
        { cwd: folder, encoding: "utf8" },
    );
    if (status !== 0) throw new Error(stderr);
    return join(folder, "out");
}
