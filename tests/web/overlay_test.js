// The online overlay in a page: its button, the clipboard, and what it keeps from the game.
import assert from "node:assert/strict";
import { it } from "node:test";
import { expectLines, printed, settle } from "./playing.js";
import { browserTests } from "./rig.js";

/** @import { TestContext } from "node:test" */
/** @import { KeyInput } from "puppeteer-core" */
/** @import { OpenOptions, Tab, TestBrowser } from "./rig.js" */

const BUTTON = ".tickwork-online";
const INVITATION = "pretended-invitation";

/**
 * @param {TestBrowser} browser
 * @param {TestContext} t
 * @param {OpenOptions} [options]
 */
async function open(browser, t, options = {}) {
    const tab = await browser.open(t, "overlay_probe", { ...options, args: ["--", "pretend"] });
    await settle(tab);
    return tab;
}

/**
 * @param {Tab} tab
 * @param {KeyInput[]} keys
 */
async function press(tab, ...keys) {
    for (const key of keys) await tab.page.keyboard.press(key);
    await settle(tab);
}

/** @param {Tab} tab */
async function paste(tab) {
    await tab.page.keyboard.down("Control");
    await tab.page.keyboard.press("v");
    await tab.page.keyboard.up("Control");
    await settle(tab);
}

function removeClipboard() {
    Object.defineProperty(navigator, "clipboard", { value: undefined });
}

browserTests("the overlay", (browser) => {
    for (const [page, options] of /** @type {[string, OpenOptions][]} */ ([
        ["a secure page", {}],
        ["a page with no navigator.clipboard", { prepare: removeClipboard }],
        ["another site's iframe", { iframe: true }],
    ])) {
        it(`copies an invitation and pastes it, in ${page}`, async (t) => {
            const tab = await open(browser, t, options);
            await tab.frame.click(BUTTON);
            await press(tab, "Enter");
            await expectLines(tab, "playing with 1");
            await press(tab, "Enter"); // Copy.
            await press(tab, "ArrowUp", "ArrowUp", "Enter"); // Leave.
            await expectLines(tab, "offline with 0");
            await paste(tab);
            await press(tab, "Enter");
            await expectLines(tab, `join ${INVITATION}`);
            await press(tab, "Escape", "x");
            assert.deepEqual(await printed(tab, /^player/), ["player 0 pressed X"]);
            assert.deepEqual(tab.errors, []);
        });
    }

    it("takes a typed invitation, of which the game hears nothing", async (t) => {
        const tab = await open(browser, t);
        await press(tab, "F2", "ArrowDown", "Enter");
        await tab.page.keyboard.type("typed wasd?");
        await press(tab, "Backspace", "Enter");
        await expectLines(tab, "join typed wasd");
        assert.deepEqual(await printed(tab, /^player/), []);
    });
});

browserTests(
    "the overlay, where a test can grant permissions and touch",
    (browser) => {
        it("pastes by its button what the game has copied", async (t) => {
            const tab = await open(browser, t);
            const context = tab.page.browserContext();
            await context.overridePermissions(new URL(tab.url).origin, [
                "clipboard-read",
                "clipboard-sanitized-write",
            ]);
            t.after(() => context.clearPermissionOverrides());
            await tab.frame.evaluate(() => navigator.clipboard.writeText("something else"));
            await press(tab, "F2", "Enter");
            await press(tab, "F2", "c");
            await press(tab, "F2", "ArrowUp", "ArrowUp", "Enter"); // Leave.
            await expectLines(tab, "playing with 1", "offline with 0");
            await press(tab, "Tab", "Tab", "Enter"); // Paste.
            await press(tab, "Enter");
            await expectLines(tab, `join ${INVITATION}`);
        });

        it("opens by a tap on a phone, and puts the on-screen controls away", async (t) => {
            const viewport = { width: 390, height: 844, hasTouch: true, deviceScaleFactor: 2 };
            const tab = await open(browser, t, { viewport });
            const countControls = () =>
                tab.frame.$$eval(".tickwork-controls [aria-label]", (all) => all.length);
            assert.notEqual(await countControls(), 0);
            await tab.frame.tap(BUTTON);
            await settle(tab);
            assert.equal(await countControls(), 0);
            await tab.page.touchscreen.tap(195, 385); // Host a match.
            await expectLines(tab, "playing with 1");
            await press(tab, "F2");
            assert.notEqual(await countControls(), 0);
            assert.deepEqual(await printed(tab, /^player/), []);
        });
    },
    { only: "chromium" },
);
