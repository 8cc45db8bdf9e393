// The web's part of everywhere.sh: GAME is an unpacked archive, and REPORT what Linux printed.
import assert from "node:assert/strict";
import { it } from "node:test";
import { browserTests } from "../web/rig.js";

const { GAME = "", REPORT } = process.env;

browserTests("a shipped game", (browser) => {
    it("plays in another site's frame, as on itch.io", async (t) => {
        const tab = await browser.open(t, GAME, {
            iframe: true,
            args: ["--steps", "20", "--report"],
        });
        assert.deepEqual(await tab.ending(), { status: 0, error: "", crash: null });
        await tab.line(/"steps": 20,/);
        assert.deepEqual(tab.errors, []);
        assert.doesNotMatch(tab.output.join("\n"), /error/);
    });

    it("has the desktop's hash", async (t) => {
        const args = ["--headless", "--steps", "60", "--report"];
        const tab = await browser.open(t, GAME, { args });
        assert.equal((await tab.line(/^\{.*/))[0], REPORT);
    });
});
