// Time in a tab that is hidden, scrolled away or closed, and how a run crashes.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { it } from "node:test";
import { expectLines, hide, play, printed, runNatively, scratchPath, settle } from "./playing.js";
import { browserTests } from "./rig.js";

/** @import { Tab } from "./rig.js" */

/**
 * The latest count of steps or frames, to ten.
 * @param {Tab} tab
 * @param {"step" | "frame"} what
 */
async function countOf(tab, what) {
    return Number((await printed(tab, new RegExp(`^${what} `))).at(-1)?.split(" ")[1] ?? 0);
}

/** Runs in the page: makes its own timers as slow as a browser does after some minutes hidden. */
function stopPageTimers() {
    const start = globalThis.setTimeout;
    /** @type {(run: () => void, delayMs?: number) => unknown} */
    const value = (run, delayMs) =>
        new Error().stack?.includes("web_probe.js") && document.hidden ? 0 : start(run, delayMs);
    Object.defineProperty(globalThis, "setTimeout", { value });
}

browserTests("the loop", (browser) => {
    it("freezes a hidden tab, after the game has been told and has saved", async (t) => {
        const tab = await play(browser, t, []);
        await hide(browser, t, tab);
        await expectLines(tab, "system pause 1", "closing");
        const frozenAt = await countOf(tab, "step");
        // Another game is the clock: it runs a second's steps meanwhile.
        await (await play(browser, t, [])).line(/^step 60$/);
        assert.equal(await countOf(tab, "step"), frozenAt);
        await tab.page.bringToFront();
        await expectLines(tab, "system pause 0");
        await settle(tab);
    });

    it("keeps time in a hidden tab that asks to, and reports a crash there", async (t) => {
        const tab = await play(browser, t, ["hidden", "later", "divide"], {
            prepare: stopPageTimers,
        });
        await hide(browser, t, tab);
        const [steps, frames] = [await countOf(tab, "step"), await countOf(tab, "frame")];
        await expectLines(tab, `step ${steps + 60}`);
        assert.equal(await countOf(tab, "frame"), frames);
        assert.deepEqual(await printed(tab, /^system pause/), []);

        await tab.frame.$eval("canvas", (canvas) =>
            canvas.dispatchEvent(new KeyboardEvent("keydown", { code: "KeyC" })),
        );
        const { status, crash } = await tab.ending();
        assert.equal(status, 134);
        assert.match(String(crash), /^crashed with a division by zero in step \d+, in "probe"$/);
    });

    it("keeps time in a frame that is scrolled out of sight, and ends as it goes", async (t) => {
        const tab = await play(browser, t, ["hidden"], { iframe: true });
        await tab.page.evaluate(() => scrollTo(0, 2 * innerHeight));
        await expectLines(tab, `step ${(await countOf(tab, "step")) + 90}`);

        // The hooks' output leaves with the frame, so it is posted to the page around it.
        await tab.page.evaluate(() =>
            addEventListener("message", (event) => (document.title = event.data)),
        );
        await tab.frame.evaluate(() => {
            addEventListener("pagehide", () => parent.postMessage(probe.lines.at(-1), "*"));
            setTimeout(() => location.assign("about:blank"));
        });
        await tab.page.waitForFunction(() => document.title === "exit hook", { polling: 20 });
    });

    it("caps frames but not steps, and waits out a lost context", async (t) => {
        const tab = await play(browser, t, [], { args: ["--fps", "10"] });
        await expectLines(tab, "frame 10");
        assert.ok((await countOf(tab, "step")) >= 40);

        const frozen = await tab.frame.evaluate(async () => {
            const canvas = document.querySelector("canvas");
            const extension = canvas?.getContext("webgl2")?.getExtension("WEBGL_lose_context");
            const frame = () => new Promise(requestAnimationFrame);
            const lost = new Promise((resolve) =>
                canvas?.addEventListener("webglcontextlost", resolve),
            );
            extension?.loseContext();
            await lost;
            const count = probe.lines.length;
            for (let i = 0; i < 30; i++) await frame();
            extension?.restoreContext();
            return probe.lines.slice(count);
        });
        assert.deepEqual(frozen, []);
        await settle(tab);
        assert.deepEqual(await tab.stop(), { status: 0, error: "", crash: null });
    });

    it("reports each kind of crash, and verifies a desktop's replay", async (t) => {
        const [walk, path] = [scratchPath(t, "a.walk"), scratchPath(t, "a.replay")];
        writeFileSync(walk, "hold right\nwait 20\npress jump\nwait 70\n");
        const recorded = runNatively("--walk", walk, "--record", path, "--report");
        assert.equal(recorded.status, 0, recorded.output);

        const files = { "/desktop.replay": readFileSync(path) };
        const tab = await browser.open(t, "web_probe", { start: false, files });
        /** @param {string[]} args */
        const run = (args) =>
            tab.frame.evaluate(async (flags) => {
                const game = await Tickwork.load();
                probe.lines = [];
                const { status, crash } = await game.run({ args: ["--headless", ...flags] });
                const output = probe.lines.join("\n");
                return { status, output, ...crash, replay: [...(crash?.replay ?? [])] };
            }, args);

        for (const [mode, cause, signal] of [
            ["crash", "an abort", "SIGABRT"],
            ["null", "a NULL pointer", "SIGSEGV"],
            ["overflow", "a stack overflow", "SIGSEGV"],
            ["recurse", "a stack overflow"],
            ["divide", "a division by zero"],
            ["memory", "no memory left"],
        ])
            await t.test(mode, async () => {
                const { status, message, replay } = await run(["--steps", "9", "--", mode]);
                assert.equal(status, 134);
                assert.equal(message, `crashed with ${cause} in step 3, in "probe"`);
                assert.ok(replay.length > 0);
                if (!signal) return;
                writeFileSync(path, Buffer.from(replay));
                const native = runNatively("--replay", path);
                assert.match(native.output, new RegExp(`${signal} in step 3, in "probe"`));
            });

        await t.test("the C library's write through NULL", async () => {
            const { status, message } = await run(["--steps", "9", "--", "null-fill"]);
            assert.equal(status, 134);
            assert.match(String(message), /^crashed with a write through NULL/);
        });

        await t.test("the stack is as deep as a desktop's", async () => {
            const { status, output } = await run(["--steps", "9", "--", "deep"]);
            assert.equal(status, 0, output);
            assert.match(output, /came back/);
        });

        await t.test("a desktop's replay verifies", async () => {
            const hash = /"hash": "\w+"/.exec(recorded.output)?.[0] ?? "no hash";
            const { status, output } = await run(["--replay", "/desktop.replay", "--report"]);
            assert.equal(status, 0, output);
            assert.ok(output.includes(hash) && output.includes("jump down"), output);
        });
    });
});
