// Saves, the profile and the settings in a browser: reloads, closed tabs, and stores that refuse.
import assert from "node:assert/strict";
import { it } from "node:test";
import { send, stateOf, tell } from "./puppet/puppet.js";
import { browserTests } from "./rig.js";
import { holdSeconds, passSeconds } from "./timers.js";

/** @import { TestContext } from "node:test" */
/** @import { Tab, TestBrowser } from "./rig.js" */

/**
 * Saves `number` in `slot`, and gives the result.
 * @param {Tab} tab
 * @param {string} slot
 * @param {number} number
 */
async function save(tab, slot, number) {
    await send(tab, `number ${number}`, `save ${slot}`);
    return (await tab.line(new RegExp(`^save "${slot}" (.*)`)))[1];
}

/**
 * Loads `slot`, and gives the number that it held.
 * @param {Tab} tab
 * @param {string} slot
 */
async function load(tab, slot) {
    await send(tab, `load ${slot}`);
    assert.equal((await tab.line(/^load ".*" (.*)/))[1], "worked");
    return Number((await stateOf(tab)).match(/\d+/));
}

/**
 * @param {TestBrowser} browser
 * @param {TestContext} t
 * @param {Tab} tab
 */
async function openAgain(browser, t, tab) {
    const next = await browser.visit(t, tab.url);
    await next.start();
    return next;
}

/**
 * The game's files, read with none of its code.
 * @param {Tab} tab
 * @returns {Promise<Record<string, Buffer>>}
 */
async function storedFiles(tab) {
    const files = await tab.frame.evaluate(async () => {
        /** @type {(request: IDBRequest) => Promise<any>} */
        const ask = (request) =>
            new Promise((done) => (request.onsuccess = () => done(request.result)));
        const database = await ask(indexedDB.open("tickwork/Puppet/é"));
        const store = database.transaction("files").objectStore("files");
        const [names, contents] = await Promise.all([store.getAllKeys(), store.getAll()].map(ask));
        database.close();
        return /** @type {string[]} */ (names).map((name, i) => [name, contents[i].toHex()]);
    });
    return Object.fromEntries(files.map(([name, hex]) => [name, Buffer.from(hex, "hex")]));
}

/**
 * Keeps a transaction open on the game's files, until the page goes or gets a "release" event.
 * @param {Tab} tab
 */
async function holdStore(tab) {
    await tab.frame.evaluate(
        () =>
            new Promise((resolve) => {
                let isHeld = true;
                addEventListener("release", () => (isHeld = false));
                const opening = indexedDB.open("tickwork/Puppet/é");
                opening.onsuccess = () => {
                    const files = opening.result
                        .transaction("files", "readwrite")
                        .objectStore("files");
                    const hold = () => {
                        if (isHeld) files.count().onsuccess = hold;
                        resolve(true);
                    };
                    files.count().onsuccess = hold;
                };
            }),
    );
}

browserTests("saves", (browser) => {
    it("keeps the desktop's files across a reload, with what changed just before it", async (t) => {
        const tab = await browser.open(t, "puppet", { iframe: true });
        assert.equal(await save(tab, "quick", 1), "worked");
        await tell(tab, "number 2", "save quick", "load quick");
        await tab.line(/^save "quick" worked/);
        await tab.line(/^load "quick" worked/);
        await tell(tab, "save gone", "delete gone");
        await tab.line(/^delete "gone" worked/);
        // With the store held, nothing more is committed, or reported, before the page is gone.
        await holdStore(tab);
        await tell(
            tab,
            "save held",
            "delete held",
            "number 3",
            "save-on-closing",
            "best 7",
            "cap 30",
        );
        await tell(tab, "next-step", "next-step", "print");
        assert.ok(!tab.output.includes('save "held" worked'));
        await tab.reload();
        assert.equal(await stateOf(tab), "number=0 best=7 cap=30 slots=[closed:3][quick:2]");
        assert.equal(await load(tab, "closed"), 3);

        const files = await storedFiles(tab);
        assert.deepEqual(
            Object.keys(files).filter((name) => /quick|gone|held/.test(name)),
            ["slot-quick.save", "slot-quick.save.backup"],
        );
        assert.match(String(files["settings.txt"]), /^frame_cap = 30$/m);
        assert.equal(files["profile.save"].toString("latin1", 0, 8), "\x89TWP\r\n\x1a\n");
        const redPicture = Buffer.from("ff0000ff".repeat(32 * 18), "hex");
        assert.ok(files["slot-closed.save"].includes(redPicture), "it has its thumbnail");
        assert.deepEqual(await tab.frame.evaluate(() => Object.keys(localStorage)), []);
        assert.deepEqual(tab.errors, []);
    });

    it("loses no finished save to a tab that closes in a run of them", async (t) => {
        let tab = await browser.open(t, "puppet");
        for (const isWarned of [true, false]) {
            await tab.frame.evaluate((warns) => {
                if (warns) return;
                // As when a browser or a phone ends the tab's process.
                Storage.prototype.setItem = () => {};
            }, isWarned);
            await tell(tab, "ballast 50000", "save-each-step");
            for (let i = 0; i < 5; i++) await tab.line(/^save "run" worked/);
            const lines = await tab.frame.evaluate(() =>
                probe.lines.slice(probe.lines.lastIndexOf("did save-each-step")),
            );
            await tab.page.close();
            const finished = lines.filter((line) => line.startsWith('save "run" worked')).length;

            tab = await openAgain(browser, t, tab);
            const state = await stateOf(tab);
            const [, label] = state.match(/\[run:(\d+)\]/) ?? [];
            assert.ok(Number(label) >= finished, `${state}, after ${finished} saves`);
            // A load says if the file was damaged, or its backup was used.
            await send(tab, "load run");
            assert.equal((await tab.line(/^load "run" (.*)/))[1], "worked");
            await tell(tab, "stop-saving", "number 0", "delete run");
            await tab.line(/^delete "run" worked/);
        }
    });

    it("sets aside what another tab has saved, and shares the settings", async (t) => {
        const first = await browser.open(t, "puppet");
        const second = await openAgain(browser, t, first);
        await tell(second, "cap 40");
        assert.equal(await save(second, "quick", 2), "worked");
        await first.page.bringToFront();
        assert.equal(await save(first, "quick", 1), "worked");
        assert.equal(await load(first, "quick (2)"), 2);
        await second.page.close();
        await first.reload();
        assert.equal(await stateOf(first), "number=0 best=0 cap=40 slots=[quick:1][quick (2):2]");
    });

    it("saves as the tab is hidden, and finishes earlier saves after a crash", async (t) => {
        const tab = await browser.open(t, "puppet");
        await tell(tab, "number 3", "save-on-closing");
        await tab.frame.evaluate(() => {
            for (const value of [true, false]) {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }
        });
        await tab.line(/^save "closed" worked/);
        await send(tab, "number 4", "save quick", "next-step", "crash");
        assert.equal((await tab.ending()).status, 134);
        await tab.reload();
        assert.match(await stateOf(tab), /slots=\[quick:4\]\[closed:3\]$/);
    });

    it("finishes the saves around one that fails after a crash, on the main stack", async (t) => {
        const tab = await browser.open(t, "puppet");
        await holdStore(tab);
        await tell(tab, "script globalThis.inside = { twSaves, stackSave }");
        await tell(tab, "number 1", "save before", "next-step", "next-step", "print");
        await tab.frame.evaluate(() => {
            const work = () => {
                probe.lines.push(`stack ${inside.stackSave()}`);
                throw new Error("this job crashes too");
            };
            inside.twSaves.store.add({ work, done() {} });
        });
        await send(tab, "number 2", "save after", "next-step", "next-step", "crash");
        assert.equal((await tab.ending()).status, 134);
        const stack = Number((await tab.line(/^stack (\d+)/))[1]);
        await tab.reload();
        assert.match(await stateOf(tab), /slots=\[after:2\]\[before:1\]$/);
        // The main stack is the first 8 MiB, and grows down.
        assert.ok(stack > 7 << 20 && stack < 8 << 20, `the job's stack was at ${stack}`);
    });

    it("waits once for a held store, and starts from nothing older than a closing save", async (t) => {
        const holder = await browser.open(t, "puppet");
        await tell(holder, "number 3", "save-on-closing");
        await holdStore(holder);
        await holder.stop();

        const tab = await browser.visit(t, holder.url, { prepare: holdSeconds });
        await tab.frame.waitForSelector("body[data-state=ready]");
        await tab.frame.evaluate(() => {
            const { transaction } = IDBDatabase.prototype;
            IDBDatabase.prototype.transaction = function (
                /** @type {Parameters<typeof transaction>} */ ...given
            ) {
                probe.lines.push("waiting");
                return transaction.apply(this, given);
            };
        });
        await tab.frame.click("#play");
        await tab.line(/^waiting$/);
        const cover = await tab.frame.evaluate(() => document.body.innerText);
        await passSeconds(tab, 40);
        await holder.frame.evaluate(() => dispatchEvent(new Event("release")));
        await stateOf(tab);
        assert.match(tab.output.join("\n"), /^load "" failed: .* it does not answer/m);
        assert.match(cover, /Reading your saves/);
        assert.equal(await load(await openAgain(browser, t, tab), "closed"), 3);
    });

    it("saves and says why when the GL context stays lost for ten visible seconds", async (t) => {
        const tab = await browser.open(t, "puppet", { prepare: holdSeconds });
        await tell(tab, "number 5", "save-on-closing");
        await tab.frame.$eval("canvas", async (canvas) => {
            canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
            await new Promise((resolve) => canvas.addEventListener("webglcontextlost", resolve));
        });
        for (const [isHidden, seconds] of /** @type {const} */ ([
            [true, 20],
            [false, 9],
            [false, 1],
        ])) {
            assert.ok(await tab.frame.$("body[data-state=playing]"));
            await tab.frame.evaluate((value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
            }, isHidden);
            await passSeconds(tab, seconds);
        }
        const text = await tab.frame.evaluate(() => document.body.innerText);
        assert.match(text, /The game has stopped[^]*graphics/);
        await tab.reload();
        assert.equal(await load(tab, "closed"), 5);
    });

    it("tells the game of a forbidden store, and plays on", async (t) => {
        const tab = await browser.open(t, "puppet", {
            iframe: 'sandbox="allow-scripts"',
            intercept: (name, response) => response.setHeader("Access-Control-Allow-Origin", "*"),
        });
        await tab.line(
            /^load "" failed: cannot read profile.save: the browser lets this page store/,
        );
        assert.equal(
            await save(tab, "quick", 1),
            "failed: the browser lets this page store nothing",
        );
        await tell(tab, "best 5");
        assert.equal(await stateOf(tab), "number=1 best=5 cap=0 slots=");
        assert.equal((await tab.stop()).status, 0);
        assert.deepEqual(tab.errors, []);
    });
});

browserTests(
    "saves, with Chromium's controls",
    (browser) => {
        it("tells the game of a full store, which keeps the old save", async (t) => {
            const tab = await browser.open(t, "puppet", { start: false });
            const devtools = await tab.page.createCDPSession();
            const { origin } = new URL(tab.url);
            await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 500_000 });
            await tab.start();
            assert.equal(await save(tab, "quick", 1), "worked");
            await tell(tab, "ballast 1000000");
            assert.equal(await save(tab, "quick", 2), "failed: the browser's storage is full");
            assert.equal(await load(tab, "quick"), 1);
            assert.equal(await save(tab, "quick", 3), "worked");
            assert.equal(await stateOf(tab), "number=3 best=0 cap=0 slots=[quick:3]");
        });

        it("keeps a closing save for which localStorage has no room", async (t) => {
            const tab = await browser.open(t, "puppet");
            await tab.frame.evaluate(() => {
                for (let size = 1 << 22; size > 64; size >>= 1)
                    try {
                        localStorage.setItem(`another game's ${size}`, "x".repeat(size));
                    } catch {
                        // A smaller one may fit.
                    }
            });
            await tell(tab, "number 6", "save-on-closing");
            await tab.stop();
            await tab.reload();
            assert.equal(await load(tab, "closed"), 6);
        });
    },
    { only: "chromium" },
);
