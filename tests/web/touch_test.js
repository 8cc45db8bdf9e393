// Fingers and the on-screen controls, at a phone's size. Only Chromium can be made a phone.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { it } from "node:test";
import { expectLines, play, printed, runNatively, scratchPath, settle } from "./playing.js";
import { browserTests } from "./rig.js";

/** @import { Tab } from "./rig.js" */

const PHONE = { width: 640, height: 360, hasTouch: true };

/**
 * The boxes of the controls that can be seen, by their labels.
 * @param {Tab} tab
 */
function controlsOf(tab) {
    return tab.frame.$$eval(".tickwork-controls [aria-label]", (elements) =>
        Object.fromEntries(
            elements
                .filter((element) => element.checkVisibility())
                .map((element) => {
                    const { x, y, width, height } = element.getBoundingClientRect();
                    const box = { x: x + width / 2, y: y + height / 2, width, height };
                    return /** @type {const} */ ([String(element.ariaLabel), box]);
                }),
        ),
    );
}

/**
 * Each must be large enough for a thumb, clear of the others, and inside `room`.
 * @param {Tab} tab
 * @param {{left: number, top: number, right: number, bottom: number}} room
 */
async function assertComfortable(tab, room) {
    const boxes = Object.entries(await controlsOf(tab));
    assert.equal(boxes.length, 5);
    for (const [name, { x, y, width, height }] of boxes) {
        assert.ok(Math.min(width, height) >= 44, `${name} is small`);
        assert.ok(x - width / 2 >= room.left && x + width / 2 <= room.right, `${name} is outside`);
        assert.ok(
            y - height / 2 >= room.top && y + height / 2 <= room.bottom,
            `${name} is outside`,
        );
        for (const [otherName, other] of boxes) {
            const overlaps =
                Math.abs(x - other.x) < (width + other.width) / 2 &&
                Math.abs(y - other.y) < (height + other.height) / 2;
            assert.equal(overlaps, name === otherName, `${name} and ${otherName}`);
        }
    }
}

browserTests(
    "touch",
    (browser) => {
        it("plays by a stick and buttons, and its replay verifies on a desktop", async (t) => {
            const args = ["--record", "/a.replay"];
            const tab = await play(browser, t, ["menu"], { viewport: PHONE, iframe: true, args });
            const screen = tab.page.touchscreen;
            await screen.tap(320, 100);
            await expectLines(tab, "Mouse Left down", "pointer 160 50", "finger 0 at 160 50 down");
            const controls = await controlsOf(tab);
            const { stick, jump, air_dash: dash, pause } = controls;

            await t.test("it has a control for each action that the game reads", () => {
                const labels = Object.keys(controls).sort();
                assert.deepEqual(labels, ["air_dash", "jump", "pause", "right click", "stick"]);
            });

            await t.test("two thumbs work at once, and are no fingers to the game", async () => {
                await settle(tab);
                const before = await printed(tab, /^(finger|Mouse)/);
                const left = await screen.touchStart(stick.x, stick.y);
                await left.move(stick.x + 90, stick.y);
                await expectLines(tab, "movement 1.0 0.0");
                const right = await screen.touchStart(jump.x, jump.y);
                await expectLines(tab, "jump down");
                await left.move(stick.x, stick.y - 28);
                await expectLines(tab, "movement 0.0 -0.5");
                await right.move(dash.x, dash.y);
                await expectLines(tab, "jump up", "air_dash down");
                await right.end();
                await expectLines(tab, "air_dash up");
                await left.end();
                await expectLines(tab, "movement 0.0 0.0");
                await screen.tap(pause.x, pause.y);
                await expectLines(tab, "pause down", "pause up");
                assert.deepEqual(await printed(tab, /^(finger|Mouse)/), before);
            });

            await t.test(
                "a widget or a sprite button beneath the stick keeps its tap",
                async () => {
                    const [x, y] = [45, 315];
                    assert.ok(Math.hypot(x - stick.x, y - stick.y) < stick.width / 2);
                    await screen.tap(x, y);
                    await expectLines(tab, "menu tapped");
                    await screen.tap(110, 256);
                    await expectLines(tab, "sprite tapped");
                },
            );

            await t.test("other fingers are the game's, and the first is the pointer", async () => {
                const first = await screen.touchStart(300, 100);
                await expectLines(tab, "Mouse Left down", "finger 0 at 150 50 down");
                const second = await screen.touchStart(400, 120);
                await expectLines(tab, "finger 1 at 200 60 down");
                await second.end();
                await expectLines(tab, "finger 1 at 200 60 up");
                await first.move(200, 140);
                await first.end();
                await expectLines(tab, "Mouse Left up", "finger 0 at 100 70 up");
            });

            await t.test("one tap can be a right click", async () => {
                await screen.tap(controls["right click"].x, controls["right click"].y);
                await screen.tap(320, 100);
                await expectLines(tab, "Mouse Right down", "Mouse Right up");
                await screen.tap(320, 100);
                await expectLines(tab, "Mouse Left down");
            });

            await t.test("a key puts the controls away, and lets go of them", async () => {
                const thumb = await screen.touchStart(jump.x, jump.y);
                await expectLines(tab, "jump down");
                await tab.page.keyboard.press("b");
                await expectLines(tab, "jump up");
                assert.deepEqual(await controlsOf(tab), {});
                await thumb.end();
            });

            await t.test("a menu has no controls for what only its widgets read", async () => {
                await tab.page.keyboard.press("n");
                await settle(tab);
                await screen.tap(500, 40);
                await settle(tab);
                assert.deepEqual(Object.keys(await controlsOf(tab)), ["right click"]);
            });

            assert.equal((await tab.stop()).status, 0);
            const path = scratchPath(t, "a.replay");
            writeFileSync(path, (await tab.readFile("/a.replay")) ?? "");
            const { status, output } = runNatively("--replay", path);
            assert.equal(status, 0, output);
            assert.match(output, /^movement 0.0 -0.5$/m);
            assert.deepEqual(tab.errors, []);
        });

        it("keeps the controls in the safe area, either way up", async (t) => {
            const tab = await play(browser, t, [], { viewport: PHONE });
            await tab.page.touchscreen.tap(320, 100);
            const session = await tab.page.createCDPSession();
            const insets = { left: 47, right: 47, top: 20, bottom: 34 };
            await session.send("Emulation.setSafeAreaInsetsOverride", { insets });
            await settle(tab);
            await assertComfortable(tab, { left: 47, right: 593, top: 20, bottom: 326 });

            const upright = { left: 0, right: 0, top: 47, bottom: 34 };
            await session.send("Emulation.setSafeAreaInsetsOverride", { insets: upright });
            await tab.page.setViewport({ ...PHONE, width: 320, height: 568 });
            await settle(tab);
            await assertComfortable(tab, { left: 0, right: 320, top: 47, bottom: 534 });
        });

        for (const mode of ["thumb", "aim"])
            it(`keeps the page's buttons off the controls of "${mode}"`, async (t) => {
                const tab = await play(browser, t, [mode], { viewport: PHONE });
                await tab.page.touchscreen.tap(320, 100);
                for (const [width, height] of [
                    [640, 360],
                    [640, 280],
                    [568, 320],
                    [690, 388],
                    [360, 640],
                    [320, 420],
                ]) {
                    await tab.page.setViewport({ ...PHONE, width, height });
                    await settle(tab);
                    const controls = await controlsOf(tab);
                    assert.equal("right stick" in controls, mode === "aim");
                    const tools = await (await tab.frame.$("#tools"))?.boundingBox();
                    assert.ok(tools?.width);
                    for (const [name, box] of Object.entries(controls)) {
                        const gapX = Math.abs(box.x - tools.x - tools.width / 2);
                        const gapY = Math.abs(box.y - tools.y - tools.height / 2);
                        assert.ok(
                            gapX >= (box.width + tools.width) / 2 ||
                                gapY >= (box.height + tools.height) / 2,
                            `they cover ${name} at ${width} by ${height}`,
                        );
                    }
                }
            });

        it("keeps the small buttons and the page's out of the picture's top and bottom rows", async (t) => {
            const tab = await play(browser, t, [], { viewport: PHONE });
            await tab.page.touchscreen.tap(320, 100);
            for (const [width, height, hasBars] of [
                [667, 375, 0],
                [844, 390, 1],
                [390, 844, 1],
            ]) {
                await tab.page.setViewport({ ...PHONE, width, height });
                await settle(tab);
                const { pause, "right click": click } = await controlsOf(tab);
                const box = await (await tab.frame.$("#tools"))?.boundingBox();
                assert.ok(box);
                const tools = { ...box, x: box.x + box.width / 2, y: box.y + box.height / 2 };
                const scale = Math.min(width / 320, height / 180);
                for (const [name, button] of Object.entries({ pause, click, tools })) {
                    // How far it reaches from the picture's middle: 1 is the picture's edge.
                    const across = Math.abs(button.x - width / 2) / (160 * scale);
                    const down = Math.abs(button.y - height / 2) / (90 * scale);
                    const [halfX, halfY] = [
                        button.width / 320 / scale,
                        button.height / 180 / scale,
                    ];
                    const isClear = hasBars
                        ? across - halfX >= 1 || down - halfY >= 1
                        : down + halfY < 0.61;
                    assert.ok(isClear, `${name} at ${width} by ${height}`);
                }
                const hasHint = await tab.frame.$eval("#turn", (hint) => hint.checkVisibility());
                assert.equal(hasHint, height > width);
            }
        });

        it("leaves a small button in its place when another goes", async (t) => {
            const tab = await play(browser, t, ["menu"], { viewport: PHONE });
            const placeOfClick = async () => {
                await settle(tab);
                await tab.page.touchscreen.tap(500, 40);
                await settle(tab);
                const controls = await controlsOf(tab);
                return { click: controls["right click"], hasPause: "pause" in controls };
            };
            const { click, hasPause } = await placeOfClick();
            assert.ok(click && hasPause);
            await tab.page.keyboard.press("n");
            assert.deepEqual(await placeOfClick(), { click, hasPause: false });
        });

        for (const [why, mode] of [
            ["declines them", "decline"],
            ["reads no action", "idle"],
        ])
            it(`shows no controls in a game that ${why}`, async (t) => {
                const tab = await play(browser, t, [mode], { viewport: PHONE });
                await tab.page.touchscreen.tap(80, 280);
                await expectLines(tab, "finger 0 at 40 140 down");
                assert.deepEqual(await controlsOf(tab), {});
            });
    },
    { only: "chromium" },
);
