// A page that plays again and again keeps nothing of the runs that have ended.
import assert from "node:assert/strict";
import { it } from "node:test";
import { tell } from "./puppet/puppet.js";
import { PATIENCE_MS, browserTests } from "./rig.js";

/** Runs before the page's scripts. Prints a line as each memory and sound device is collected. */
function watchMemories() {
    const registry = new FinalizationRegistry((name) => console.log(`collected ${name}`));
    const { instantiate } = WebAssembly;
    let [memories, devices] = [0, 0];
    globalThis.AudioContext = class extends AudioContext {
        constructor() {
            super();
            registry.register(this, `device ${++devices}`);
        }
    };
    Object.assign(WebAssembly, {
        async instantiate(/** @type {WebAssembly.Module} */ wasm, /** @type {{}} */ imports) {
            const instance = await instantiate(wasm, imports);
            const memory = Object.values(instance.exports).find(
                (part) => part instanceof WebAssembly.Memory,
            );
            if (memory) registry.register(memory, `memory ${++memories}`);
            return instance;
        },
    });
}

browserTests(
    "memory",
    (browser) => {
        it("is collected after a run, even if the page keeps its canvas", async (t) => {
            const tab = await browser.open(t, "puppet", { prepare: watchMemories });
            await tab.frame.$("canvas"); // The handle keeps it.
            // A transaction that cannot begin makes the store connect again.
            await tab.frame.evaluate(() => {
                const { transaction } = IDBDatabase.prototype;
                IDBDatabase.prototype.transaction = function (
                    /** @type {Parameters<typeof transaction>} */ ...given
                ) {
                    if (given[1] !== "readwrite") return transaction.apply(this, given);
                    IDBDatabase.prototype.transaction = transaction;
                    throw new Error("broken");
                };
            });
            await tell(tab, "save quick");
            await tab.line(/^save "quick" failed/);
            await tell(tab, "save-on-closing");
            await tab.stop();
            await tab.frame.click("#play");
            await tell(tab, "print");

            const devtools = await tab.page.createCDPSession();
            const deadline = Date.now() + PATIENCE_MS;
            for (const part of ["memory", "device"])
                while (!tab.output.includes(`collected ${part} 1`)) {
                    assert.ok(Date.now() < deadline, `the first run's ${part} is still held`);
                    await devtools.send("HeapProfiler.collectGarbage");
                }
            assert.deepEqual(tab.errors, []);
        });
    },
    { only: "chromium" },
);
