// Keys, the mouse, text, pads and the canvas, played in a frame of another site as on itch.io.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { it } from "node:test";
import { expectLines, play, printed, runNatively, scratchPath, settle } from "./playing.js";
import { browserTests } from "./rig.js";

/** @import { Tab } from "./rig.js" */

/**
 * Sends a key as the system would, and returns whether the browser would still act on it. A real
 * one would reload the page.
 * @param {Tab} tab
 * @param {string} type
 * @param {KeyboardEventInit} init
 */
function sendKey(tab, type, init) {
    return tab.frame.evaluate(
        (kind, fields) =>
            document.activeElement?.dispatchEvent(
                new KeyboardEvent(kind, { ...fields, bubbles: true, cancelable: true }),
            ),
        type,
        init,
    );
}

/**
 * Plugs in just these pads. Each is a model, the buttons' values by their number, and its axes.
 * @param {Tab} tab
 * @param {([string, Record<number, number>, number[]?] | null)[]} pads
 */
function setPads(tab, pads) {
    return tab.frame.evaluate((given) => {
        const made = given.map(
            (pad, index) =>
                pad && {
                    index,
                    id: pad[0],
                    connected: true,
                    mapping: "standard",
                    buttons: Array.from({ length: 17 }, (_, i) => ({
                        value: pad[1][i] ?? 0,
                        pressed: i in pad[1],
                    })),
                    axes: pad[2] ?? [0, 0, 0, 0],
                    vibrationActuator: {
                        playEffect: async (/** @type {string} */ kind, /** @type {{}} */ effect) =>
                            probe.lines.push(`${pad[0]} ${kind} ${JSON.stringify(effect)}`),
                    },
                },
        );
        Object.defineProperty(navigator, "getGamepads", { value: () => made, configurable: true });
    }, pads);
}

/**
 * @param {Tab} tab
 * @param {number[]} size
 */
function waitForCanvas(tab, ...size) {
    return tab.frame.waitForFunction(
        (wanted) => {
            const canvas = document.querySelector("canvas");
            return `${canvas?.width},${canvas?.height}` === wanted;
        },
        { polling: 20 },
        String(size),
    );
}

browserTests("input", (browser) => {
    it("gives a game keys and the mouse, and its replay verifies on a desktop", async (t) => {
        const tab = await play(browser, t, [], { iframe: true, args: ["--record", "/a.replay"] });
        const { keyboard, mouse } = tab.page;

        await t.test("keys go by their place, and scroll nothing", async () => {
            for (const [code, name] of /** @type {const} */ ([
                ["ArrowDown", "Down"],
                [" ", "Space"],
                ["PageDown", "Page Down"],
                ["End", "End"],
                ["Tab", "Tab"],
                ["Digit0", "0"],
                ["Slash", "Slash"],
            ])) {
                await keyboard.press(code);
                await expectLines(tab, `${name} down`, `${name} up`);
            }
            await sendKey(tab, "keydown", { code: "KeyW", key: "z" });
            await expectLines(tab, "W down", "movement 0.0 -1.0");
            await sendKey(tab, "keyup", { code: "KeyW", key: "z" });
            await expectLines(tab, "W up");
            assert.equal(await tab.page.evaluate(() => scrollY), 0);
        });

        await t.test("the browser keeps its shortcuts", async () => {
            for (const code of ["F5", "F11", "F12"])
                assert.equal(await sendKey(tab, "keydown", { code }), true, code);
            assert.equal(await sendKey(tab, "keydown", { code: "KeyL", ctrlKey: true }), true);
            await sendKey(tab, "keyup", { code: "KeyL" });
            assert.equal(await sendKey(tab, "keydown", { code: "F3" }), false);
            await sendKey(tab, "keyup", { code: "F3" });
            await expectLines(tab, "F3 up");
            assert.deepEqual(await printed(tab, /^F\d+ down/), ["F3 down"]);
        });

        await t.test("no key sticks after Command, or when the focus goes", async () => {
            await sendKey(tab, "keydown", { code: "MetaLeft", metaKey: true });
            await sendKey(tab, "keydown", { code: "KeyD", metaKey: true });
            await expectLines(tab, "D down");
            await sendKey(tab, "keyup", { code: "MetaLeft" });
            await expectLines(tab, "D up");

            await keyboard.down("a");
            await expectLines(tab, "A down");
            await tab.page.evaluate(() => {
                const field = document.body.appendChild(document.createElement("input"));
                field.focus({ preventScroll: true });
            });
            await expectLines(tab, "A up", "focus 0");
            await keyboard.up("a");
            await mouse.click(320, 180);
            await expectLines(tab, "focus 1");
        });

        await t.test("the mouse is in logical pixels, with all its buttons", async () => {
            await mouse.move(100, 60);
            await expectLines(tab, "pointer 50 30");
            await mouse.down();
            await expectLines(tab, "Mouse Left down");
            await mouse.down({ button: "right" });
            await expectLines(tab, "Mouse Right down");
            await mouse.up({ button: "right" });
            await expectLines(tab, "Mouse Right up");
            await mouse.up();
            await expectLines(tab, "Mouse Left up");
            await mouse.wheel({ deltaY: 200 });
            await tab.line(/^wheel 0.0 [1-9]/);
            assert.equal(await tab.page.evaluate(() => scrollY), 0);
        });

        await t.test("a drag goes on outside the canvas", async () => {
            await tab.frame.$eval("canvas", (canvas) => (canvas.style.height = "180px"));
            await waitForCanvas(tab, 640, 180);
            await mouse.move(320, 90);
            await mouse.down();
            await expectLines(tab, "Mouse Left down");
            await mouse.move(330, 300);
            await expectLines(tab, "pointer 170 300");
            await mouse.up();
            await expectLines(tab, "Mouse Left up");
        });

        await t.test("text comes only when it is asked for", async () => {
            assert.deepEqual(await printed(tab, /^text/), []);
            await keyboard.press("t");
            await tab.waitFor(() => document.activeElement?.tagName === "INPUT");
            await keyboard.type("é");
            await expectLines(tab, "text é");
            await keyboard.press("Backspace");
            await expectLines(tab, "Backspace down", "Backspace up");
            await keyboard.press("b");
            await expectLines(tab, "text b");
            assert.deepEqual(await printed(tab, /^Backspace down|^focus 0/), [
                "focus 0",
                "Backspace down",
            ]);
        });

        await t.test("text goes on after the page gives the canvas the focus", async () => {
            await tab.frame.$eval("canvas", (canvas) => canvas.focus());
            assert.equal(await tab.frame.evaluate(() => document.activeElement?.tagName), "INPUT");
            await keyboard.press("h");
            await expectLines(tab, "text h");
        });

        await t.test("the replays verify", async () => {
            const soFar = await tab.frame.evaluate(() => [...(probe.game?.replay() ?? [])]);
            await keyboard.press("g");
            await expectLines(tab, "text g");
            assert.equal((await tab.stop()).status, 0);
            const path = scratchPath(t, "a.replay");
            for (const [bytes, hasLastKey] of /** @type {const} */ ([
                [Buffer.from(soFar), false],
                [await tab.readFile("/a.replay"), true],
            ])) {
                writeFileSync(path, bytes ?? "");
                const { status, output } = runNatively("--replay", path);
                assert.equal(status, 0, output);
                assert.match(output, /^text é$/m);
                assert.equal(/^text g$/m.test(output), hasLastKey);
            }
        });
        assert.deepEqual(tab.errors, []);
    });

    it("lets Tab leave the game while Escape is held, and come back", async (t) => {
        const tab = await play(browser, t, []);
        const { keyboard } = tab.page;
        const focused = () => tab.frame.evaluate(() => document.activeElement?.tagName);
        /** @param {boolean} isBackward */
        const pressTab = async (isBackward) => {
            if (isBackward) await keyboard.down("Shift");
            await keyboard.press("Tab");
            if (isBackward) await keyboard.up("Shift");
        };
        // The page's buttons come after the canvas, and before the field for text.
        for (const home of ["CANVAS", "INPUT"]) {
            const isBackward = home === "INPUT";
            await keyboard.press("Escape");
            await pressTab(isBackward);
            assert.equal(await focused(), home);
            await keyboard.down("Escape");
            await pressTab(isBackward);
            await keyboard.up("Escape");
            assert.equal(await focused(), "BUTTON");
            await pressTab(!isBackward);
            assert.equal(await focused(), home);
            await keyboard.press("t");
            await tab.waitFor(() => document.activeElement?.tagName === "INPUT");
        }
    });

    it("gives a game pads, sensors, fullscreen and the keys that it binds", async (t) => {
        const tab = await play(browser, t, ["two", "crouch"], { iframe: true });
        const { keyboard } = tab.page;

        await t.test("pads follow the standard mapping, and rumble", async () => {
            await setPads(tab, [["red", { 0: 1 }]]);
            await expectLines(tab, "0 Pad South down", "jump down");
            await setPads(tab, [["red", { 7: 0.8, 9: 1, 12: 1 }]]);
            await expectLines(tab, "0 Pad Start down", "0 Pad Up down", "trigger 0.8");
            await setPads(tab, [["red", {}, [-1, 0, 0, 1]]]);
            await expectLines(tab, "0 Right Stick Down down", "movement -1.0 0.0");
            await keyboard.press("r");
            const effect = { duration: 250, strongMagnitude: 1, weakMagnitude: 0.5 };
            await expectLines(tab, `red dual-rumble ${JSON.stringify(effect)}`);
        });

        await t.test("a pad comes back to its own player, at any index", async () => {
            await setPads(tab, [
                ["red", {}],
                ["blue", { 1: 1 }],
            ]);
            await expectLines(tab, "1 Pad East down");
            await setPads(tab, []);
            await expectLines(tab, "1 Pad East up");
            await setPads(tab, [["blue", { 2: 1 }]]);
            await expectLines(tab, "1 Pad West down");
            await setPads(tab, [
                ["blue", {}],
                ["red", { 3: 1 }],
            ]);
            await expectLines(tab, "0 Pad North down");
            await setPads(tab, []);
        });

        await t.test("a game that binds Ctrl and F5 gets them", async () => {
            assert.equal(await sendKey(tab, "keydown", { code: "F5" }), false);
            await sendKey(tab, "keyup", { code: "F5" });
            await expectLines(tab, "air_dash up");
            await sendKey(tab, "keydown", { code: "ControlLeft", ctrlKey: true });
            assert.equal(await sendKey(tab, "keydown", { code: "KeyS", ctrlKey: true }), false);
            assert.equal(await sendKey(tab, "keydown", { code: "KeyL", ctrlKey: true }), true);
            // The system took Ctrl's release.
            await sendKey(tab, "keyup", { code: "KeyS" });
            await expectLines(tab, "air_dash up");
        });

        await t.test("fullscreen follows the game, and the player", async () => {
            await keyboard.press("f");
            await expectLines(tab, "fullscreen 1");
            assert.ok(await tab.frame.evaluate(() => !!document.fullscreenElement));
            await tab.frame.evaluate(() => document.exitFullscreen());
            await expectLines(tab, "fullscreen 0");
        });

        await t.test("quitting ends the run in order, and leaves nothing behind", async () => {
            await keyboard.press("q");
            assert.deepEqual(await tab.ending(), { status: 0, error: "", crash: null });
            assert.deepEqual(await printed(tab, /^(closing|exit hook)/), ["closing", "exit hook"]);
            assert.equal(await tab.frame.$(".tickwork-controls, input"), null);
        });
        assert.deepEqual(tab.errors, []);
    });
});

browserTests(
    "input that only Chromium can be given",
    (browser) => {
        it("follows an input method, the display's density and a phone's sensors", async (t) => {
            const tab = await play(browser, t, []);
            const { keyboard, mouse } = tab.page;
            const session = await tab.page.createCDPSession();

            await t.test("the canvas has the display's own pixels", async () => {
                await tab.page.setViewport({ width: 400, height: 400, deviceScaleFactor: 1.5 });
                await waitForCanvas(tab, 600, 600);
                await mouse.click(200, 200);
                await expectLines(tab, "pointer 160 90");
                await tab.page.setViewport({ width: 400, height: 400, deviceScaleFactor: 0.5 });
                await waitForCanvas(tab, 200, 200);
            });

            await t.test("sensors are read only while the game asks", async () => {
                const tilt = (/** @type {number} */ x) =>
                    tab.frame.evaluate((force) => {
                        const accelerationIncludingGravity = { x: force, y: 9, z: 0 };
                        const rotationRate = { alpha: 0, beta: 0, gamma: 180 };
                        const init = { accelerationIncludingGravity, rotationRate };
                        dispatchEvent(new DeviceMotionEvent("devicemotion", init));
                    }, x);
                await tilt(1);
                await keyboard.press("m");
                await settle(tab);
                await tilt(2);
                await expectLines(tab, "tilt 2.0 spin 3.14");
                await keyboard.press("m");
                await expectLines(tab, "tilt 0.0 spin 0.00");
                assert.equal((await printed(tab, /^tilt/)).length, 2);
            });

            await t.test("an iPhone's acceleration gets the standard's sign", async () => {
                await keyboard.press("m");
                await settle(tab);
                await tab.frame.evaluate(() => {
                    Object.defineProperty(navigator, "platform", { value: "iPhone" });
                    const accelerationIncludingGravity = { x: -3, y: -9, z: 0 };
                    const rotationRate = { alpha: 0, beta: 0, gamma: 180 };
                    const init = { accelerationIncludingGravity, rotationRate };
                    dispatchEvent(new DeviceMotionEvent("devicemotion", init));
                });
                assert.equal((await tab.line(/^tilt .*/))[0], "tilt 3.0 spin 3.14");
            });

            await t.test("composed text is shown, and comes once when it is done", async () => {
                await keyboard.press("t");
                await tab.waitFor(() => document.activeElement?.tagName === "INPUT");
                const opacity = () => tab.frame.$eval("input", (field) => field.style.opacity);
                const caret = { selectionStart: 3, selectionEnd: 3 };
                await session.send("Input.imeSetComposition", { text: "にほん", ...caret });
                assert.equal(await opacity(), "1");
                await sendKey(tab, "keydown", { code: "Enter", isComposing: true });
                await session.send("Input.insertText", { text: "日本" });
                await settle(tab);
                assert.deepEqual(await printed(tab, /^(text|Return)/), ["text 日本"]);
                assert.equal(await opacity(), "0");
            });

            await t.test("a phone's keyboard, which has no keys, can delete", async () => {
                await tab.frame.evaluate(() => document.execCommand("delete"));
                await expectLines(tab, "Backspace down", "Backspace up");
            });
        });
    },
    { only: "chromium" },
);
