// What the tests of web_probe.c share.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { ROOT } from "./rig.js";

/** @import { TestContext } from "node:test" */
/** @import { OpenOptions, Tab, TestBrowser } from "./rig.js" */

export const NATIVE_BUILD = resolve(process.env.NATIVE_BUILD ?? `${ROOT}/build/test`);

/**
 * Opens the probe, and waits until it steps.
 * @param {TestBrowser} browser
 * @param {TestContext} t
 * @param {string[]} modes The probe's own arguments.
 * @param {OpenOptions} [options]
 */
export async function play(browser, t, modes, options = {}) {
    const args = [...(options.args ?? []), "--", ...modes];
    const tab = await browser.open(t, "web_probe", { ...options, args });
    await tab.line(/^step 10$/);
    return tab;
}

/**
 * Waits for each of these lines in turn.
 * @param {Tab} tab
 * @param {string[]} lines
 */
export async function expectLines(tab, ...lines) {
    for (const line of lines)
        await tab.line(new RegExp(`^${line.replace(/[.*+?()[\]\\^$|{}]/g, "\\$&")}$`));
}

/**
 * All that the game has printed and that matches.
 * @param {Tab} tab
 * @param {RegExp} pattern
 */
export async function printed(tab, pattern) {
    return (await tab.frame.evaluate(() => probe.lines)).filter((line) => pattern.test(line));
}

/**
 * Waits for ten whole steps after now, by when all earlier input has been printed.
 * @param {Tab} tab
 */
export async function settle(tab) {
    const count = (await printed(tab, /^step /)).length;
    await tab.frame.waitForFunction(
        (least) => probe.lines.filter((line) => line.startsWith("step ")).length >= least,
        { polling: 20 },
        count + 2,
    );
}

/**
 * Puts another tab in front.
 * @param {TestBrowser} browser
 * @param {TestContext} t
 * @param {Tab} tab
 */
export async function hide(browser, t, tab) {
    await (await browser.visit(t, "about:blank")).page.bringToFront();
    await tab.waitFor(() => document.hidden);
}

/**
 * A path in a folder that goes with the test.
 * @param {TestContext} t
 * @param {string} name
 */
export function scratchPath(t, name) {
    const folder = mkdtempSync(join(tmpdir(), "tickwork-"));
    t.after(() => rmSync(folder, { recursive: true }));
    return join(folder, name);
}

/**
 * Runs the desktop's build of the probe with no window.
 * @param {string[]} args
 */
export function runNatively(...args) {
    const program = `${NATIVE_BUILD}/tests/web/web_probe`;
    const run = spawnSync(program, ["--headless", ...args], { encoding: "utf8" });
    assert.ifError(run.error);
    return { status: run.status, signal: run.signal, output: run.stdout + run.stderr };
}
