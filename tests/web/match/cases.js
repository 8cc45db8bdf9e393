// `horde` in one match on desktops, in Chromium and in Firefox, through `tickwork rooms`. It has two
// seats, so a third machine waits for one. PICTURES names a folder for screenshots.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { after, before, describe, it } from "node:test";
import { sendFile } from "../../../tools/tickwork/node/static_files.js";
import { makeFolder } from "../packing.js";
import { hide, printed, scratchPath } from "../playing.js";
import { WEB_BUILD } from "../rig.js";
import { Program, awaitPackets, countPackets, reportOf, startBrowser } from "./machines.js";

/** @import { AddressInfo } from "node:net" */
/** @import { TestContext } from "node:test" */
/** @import { Tab, TestBrowser } from "../rig.js" */

const viewport = { width: 480, height: 270 };

/** @type {Record<"chromium" | "firefox", TestBrowser>} */
let browsers;
/** @type {Program} */
let servers;
let rooms = "";

/**
 * @param {TestContext} t
 * @param {string[]} args
 */
function runHorde(t, ...args) {
    const program = new Program("horde", ["--headless", "--report", ...args]);
    t.after(() => program.child.kill("SIGKILL"));
    return program;
}

/**
 * Opens a link, and waits until the host is heard.
 * @param {TestBrowser} browser
 * @param {TestContext} t
 * @param {string} query
 */
async function follow(browser, t, query) {
    const args = ["--report", "--record", "/match.replay"];
    const tab = await browser.open(t, "horde", { query, args, viewport, prepare: countPackets });
    await awaitPackets(tab, 5);
    return tab;
}

/**
 * Presses Enter, which starts the night and then brings in the wizard, and walks him to the right.
 * @param {Tab} tab
 * @param {() => Promise<unknown>} isDone
 */
async function playWizard(tab, isDone) {
    while (!(await isDone())) {
        await tab.page.keyboard.press("Enter");
        await tab.page.keyboard.press("ArrowRight", { delay: 200 });
    }
}

/**
 * Verifies a tab's replay on the desktop.
 * @param {TestContext} t
 * @param {Tab} tab
 * @param {string[]} args
 */
async function replay(t, tab, ...args) {
    const path = scratchPath(t, "match.replay");
    writeFileSync(path, (await tab.readFile("/match.replay")) ?? "");
    return runHorde(t, "--replay", path, ...args).report();
}

/**
 * How far the wizard stands to the right of the witch. He comes in at 12.
 * @param {string} path Of a dump.
 */
function wizardsLead(path) {
    /** @type {{worlds: {entities: {name?: string, components: any}[]}[]}} */
    const { worlds } = JSON.parse(readFileSync(path, "utf8"));
    const entities = worlds.flatMap((world) => world.entities);
    const [witch, wizard] = ["Witch", "Wizard"].map(
        (hero) => entities.find(({ name }) => name === hero)?.components.tw_transform.position.x,
    );
    return wizard - witch;
}

/**
 * @param {Tab} tab
 * @param {string} name
 */
async function takePicture(tab, name) {
    if (process.env.PICTURES)
        await tab.page.screenshot({ path: `${process.env.PICTURES}/${name}.png` });
}

/** Runs in a page: its own timers never wake while it is hidden, and it must use the relay. */
function hinder() {
    const start = globalThis.setTimeout;
    /** @type {(run: () => void, delayMs?: number) => unknown} */
    const value = (run, delayMs) =>
        new Error().stack?.includes("horde.js") && document.hidden ? 0 : start(run, delayMs);
    Object.defineProperty(globalThis, "setTimeout", { value });
    globalThis.RTCPeerConnection = class extends RTCPeerConnection {
        constructor(/** @type {RTCConfiguration} */ configuration = {}) {
            super({ ...configuration, iceTransportPolicy: "relay" });
        }
    };
}

describe("a match", () => {
    before(async () => {
        servers = new Program("tickwork", ["rooms"]);
        const [chromium, firefox] = await Promise.all([
            startBrowser("chromium"),
            startBrowser("firefox"),
        ]);
        browsers = { chromium, firefox };
        rooms = await servers.firstLine();
    });
    after(async () => {
        servers.child.kill();
        for (const browser of Object.values(browsers)) await browser.puppeteer?.close();
        await servers.closing;
    });

    it("ends on one hash on a desktop and in two browsers that have followed a link", async (t) => {
        const dump = scratchPath(t, "dump.json");
        const flags = ["--players", "3", "--steps", "600", "--dump", dump];
        const host = runHorde(t, "--host", "--rooms", rooms, ...flags);
        const link = `#join=${await host.firstLine()}`;
        /** @type {(tab: Tab, name: string) => Promise<unknown>} */
        const play = (tab, name) =>
            Promise.all([
                playWizard(tab, () => tab.frame.evaluate(() => probe.ending)),
                awaitPackets(tab, 400).then(() => takePicture(tab, name)),
            ]);
        const first = await follow(browsers.chromium, t, link);
        const firstsPlay = play(first, "chromium");
        const second = await follow(browsers.firefox, t, link);
        await Promise.all([firstsPlay, play(second, "firefox")]);

        const { hash, steps, desyncs } = await host.report();
        assert.deepEqual([steps, desyncs], [600, 0]);
        assert.ok(wizardsLead(dump) > 20, "the keys have not moved the wizard");
        for (const tab of [first, second]) {
            const report = await reportOf(tab);
            assert.deepEqual([report.steps, report.hash, report.desyncs], [600, hash, 0]);
            assert.equal((await replay(t, tab)).hash, hash);
        }
    });

    for (const name of /** @type {const} */ (["chromium", "firefox"]))
        it(`is hosted from a hidden tab of ${name}, through the relay`, async (t) => {
            const args = [
                "--host",
                "--rooms",
                rooms,
                "--players",
                "2",
                "--steps",
                "180",
                "--report",
            ];
            const tab = await browsers[name].open(t, "horde", {
                args,
                viewport,
                prepare: hinder,
                query: "?a=b#old",
            });
            const [link] = await tab.line(/.*#join=.*/);
            assert.match(link.replace(tab.url.replace("#old", ""), "PAGE"), /^PAGE#join=room-\w+$/);
            await hide(browsers[name], t, tab);

            const walk = `${makeFolder(t, { "a.walk": "wait 5\nkey Return\nwait 1000\n" })}/a.walk`;
            const guest = runHorde(t, "--join", link, "--walk", walk, "--steps", "180");
            const [theirs, ours] = [await guest.report(), await reportOf(tab)];
            assert.deepEqual([ours.steps, ours.state, ours.hash], [180, "Playing", theirs.hash]);
        });

    it("goes on under a browser when its host leaves, and takes a newcomer", async (t) => {
        const host = runHorde(t, "--host", "--rooms", rooms, "--players", "2");
        const invitation = await host.firstLine();
        const heir = await follow(browsers.firefox, t, `#join=${invitation}`);
        await playWizard(heir, () => heir.frame.evaluate(() => packetCount > 200 || probe.ending));
        const watcher = await follow(browsers.chromium, t, `#watch=${invitation}`);
        await hide(browsers.chromium, t, watcher);
        host.child.kill();
        const left = await host.report();
        await heir.line(/this machine is now the host/);
        await awaitPackets(watcher, 60);

        const dump = scratchPath(t, "dump.json");
        const flags = ["--steps", "60", "--dump", dump];
        const newcomer = await runHorde(t, "--join", invitation, ...flags).report();
        assert.ok(newcomer.steps > left.steps + 60);
        assert.ok(wizardsLead(dump) > 20, "the keys have not moved the wizard");
        await awaitPackets(watcher, 60);
        await takePicture(heir, "heir");
        for (const tab of [watcher, heir]) await tab.stop();
        // Each has left at another step. A replay also counts those in which a state was loaded.
        for (const tab of [watcher, heir]) {
            const [last, whole] = [await reportOf(tab), await replay(t, tab)];
            assert.deepEqual([whole.hash, last.desyncs], [last.hash, 0]);
            assert.ok(last.steps >= newcomer.steps);
            const steps = whole.steps - (last.steps - newcomer.steps);
            assert.equal((await replay(t, tab, "--steps", `${steps}`)).hash, newcomer.hash);
        }
    });

    it("keeps a tab's token across a reload, and then renews it", async (t) => {
        const host = runHorde(t, "--host", "--rooms", rooms);
        const invitation = await host.firstLine();
        const tab = await follow(browsers.chromium, t, `#join=${invitation}`);
        const kept = () =>
            tab.frame.evaluate(() =>
                Object.entries(sessionStorage).filter(([key]) => key.startsWith("tickwork-ticket")),
            );
        await tab.waitFor(() => Object.keys(sessionStorage).join().includes("tickwork-ticket"));
        const before = await kept();
        assert.match(before.join(), /^tickwork-ticket-[0-9a-f]{32}(,\d+){16}$/);

        await tab.page.reload();
        assert.deepEqual(await kept(), before);
        await tab.start();
        await tab.frame.waitForFunction(
            ([key, token]) => sessionStorage.getItem(key) !== token,
            { polling: 20 },
            before[0],
        );
        assert.equal((await kept()).length, 1);
    });

    it("shows a link that is no invitation as an error, and obeys nothing in it", async (t) => {
        const query = `#join=x --host --rooms ${rooms} <img src=x>`;
        const tab = await browsers.chromium.open(t, "horde", { query, viewport });
        const { status, error } = await tab.ending();
        assert.equal(status, 2);
        assert.match(error, /cannot join: that is not an invitation/);
        assert.deepEqual(await printed(tab, /room-/), []);
    });

    it("is hosted from an https page only through a broker with TLS", async (t) => {
        const pemPath = scratchPath(t, "both.pem");
        const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout - -out -";
        const words = [...request.split(" "), "-addext", "subjectAltName=IP:127.0.0.1"];
        const pem = execFileSync("openssl", words, { stdio: "pipe" });
        writeFileSync(pemPath, pem);
        const secure = new Program("tickwork", ["rooms", "--cert", pemPath, "--key", pemPath]);
        t.after(() => secure.child.kill() && secure.closing);
        const server = createServer({ key: pem, cert: pem }, ({ url = "" }, response) =>
            sendFile(response, `${WEB_BUILD}/horde`, url.split("?")[0]),
        );
        await once(server.listen(0, "127.0.0.1"), "listening");
        t.after(() => server.close().closeAllConnections());
        const page = `https://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}/`;

        /** @param {string} url */
        async function firstLineThrough(url) {
            const tab = await browsers.chromium.visit(t, page, { viewport });
            await tab.page.evaluate(
                async (args) => {
                    const canvas = document.body.appendChild(document.createElement("canvas"));
                    const onOutput = (/** @type {string} */ line) =>
                        (document.body.dataset.said ??= line);
                    (await Tickwork.load()).run({ canvas, args, onOutput });
                },
                ["--host", "--rooms", url],
            );
            await tab.waitFor(() => document.body.dataset.said);
            return String(await tab.page.evaluate(() => document.body.dataset.said));
        }
        assert.match(await firstLineThrough("ws://rooms.invalid"), /https needs a broker with TLS/);
        assert.match(await firstLineThrough(await secure.firstLine()), /^https:.*#join=room-/);
    });
});
