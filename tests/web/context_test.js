// The GL back end on a real WebGL2 context: one that is lost, one that lacks extensions, and what a
// frame asks of it. The picture of `hello` stands still until a key is pressed.
import assert from "node:assert/strict";
import { it } from "node:test";
import { browserTests, PATIENCE_MS } from "./rig.js";

/** @import { Tab } from "./rig.js" */

/**
 * Runs in the page. Counts the calls to WebGL of the next whole frame that draws, by name, and
 * describes its picture.
 * @returns {Promise<{calls: Record<string, number>, picture: string, error: number}>}
 */
async function watchFrame() {
    const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
    const gl = /** @type {WebGL2RenderingContext} */ (canvas.getContext("webgl2"));
    const methods = /** @type {Record<string, unknown>} */ (/** @type {unknown} */ (gl));
    const inherited = Object.getOwnPropertyDescriptors(WebGL2RenderingContext.prototype);
    const names = Object.keys(inherited).filter((n) => typeof inherited[n]?.value === "function");
    /** @type {Record<string, number>} */
    let calls = {};
    for (const name of names) {
        methods[name] = (/** @type {unknown[]} */ ...args) => {
            calls[name] = (calls[name] ?? 0) + 1;
            return Reflect.apply(inherited[name]?.value, gl, args);
        };
    }
    // This callback follows the game's, while the canvas still holds what that drew.
    while (!calls.drawArraysInstanced) {
        calls = {};
        await new Promise(requestAnimationFrame);
    }
    for (const name of names) Reflect.deleteProperty(gl, name);
    const pixels = new Uint8Array(canvas.width * canvas.height * 4);
    gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    const colors = new Uint32Array(pixels.buffer);
    const hash = colors.reduce((sum, color) => Math.imul(sum, 31) ^ color);
    return {
        calls,
        picture: `${new Set(colors).size} colours, hash ${hash}`,
        error: gl.getError(),
    };
}

/** Runs in the page, and returns once the context has gone and come back. */
async function loseAndRestore() {
    const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
    const extension = canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context");
    const event = (/** @type {string} */ name) =>
        new Promise((resolve) => canvas.addEventListener(name, resolve, { once: true }));
    const lost = event("webglcontextlost");
    extension?.loseContext();
    await lost;
    await new Promise(requestAnimationFrame);
    const restored = event("webglcontextrestored");
    extension?.restoreContext();
    await restored;
}

/**
 * A frame of a game that has drawn a few.
 * @param {Tab} tab
 */
async function steadyFrame(tab) {
    await tab.frame.evaluate(watchFrame);
    const frame = await tab.frame.evaluate(watchFrame);
    assert.equal(frame.error, 0);
    assert.doesNotMatch(frame.picture, /^1 colours/);
    return frame;
}

browserTests("WebGL2", (browser) => {
    it("draws in a few calls, and the same after a loss", { timeout: PATIENCE_MS }, async (t) => {
        const tab = await browser.open(t, "hello");
        const { calls, picture } = await steadyFrame(tab);
        const names = Object.keys(calls);
        assert.deepEqual(
            names.filter((name) => /^(get|check|read|finish|create)/.test(name)),
            [],
        );
        assert.ok(Object.values(calls).reduce((a, b) => a + b) <= 40, JSON.stringify(calls));

        for (let round = 0; round < 2; round++) {
            await tab.frame.evaluate(loseAndRestore);
            assert.equal((await steadyFrame(tab)).picture, picture);
        }
        await tab.page.keyboard.down("ArrowRight");
        while ((await tab.frame.evaluate(watchFrame)).picture === picture);
        assert.deepEqual(tab.errors, []);
    });

    it("draws with no extensions", { timeout: PATIENCE_MS }, async (t) => {
        const prepare = () => {
            WebGL2RenderingContext.prototype.getExtension = () => null;
        };
        await steadyFrame(await browser.open(t, "hello", { prepare }));
    });
});
