// Our page and the loader behind it, as a player meets them: on bad servers, in bad browsers, and
// with a cache.
import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { constants, createGzip } from "node:zlib";
import { listen } from "../../tools/tickwork/node/static_files.js";
import { makeFolder, pack } from "./packing.js";
import { ROOT, WEB_BUILD, browserTests } from "./rig.js";

/** @import { ServerResponse } from "node:http" */
/** @import { TestContext } from "node:test" */
/** @import { Tab } from "./rig.js" */

const PROBE = `${WEB_BUILD}/web_probe`;
const readCode = () => readFileSync(`${PROBE}/web_probe.wasm`);

/**
 * Waits for the page to be in that state, through reloads, and returns the text that it shows.
 * @param {Tab} tab
 * @param {string} state
 */
async function textWhen(tab, state) {
    await tab.frame.waitForSelector(`body[data-state=${state}]`);
    return tab.frame.evaluate(() => document.body.innerText);
}

/**
 * Answers for the game's code alone.
 * @param {(response: ServerResponse) => void} answer
 */
const forCode =
    (answer) => (/** @type {string} */ name, /** @type {ServerResponse} */ response) => {
        if (name.endsWith(".wasm")) answer(response);
        return name.endsWith(".wasm");
    };

/**
 * The bytes that the replay's link would save.
 * @param {Tab} tab
 */
async function linkedReplay(tab) {
    const [name, bytes] = await tab.frame.$eval("a#replay", async (link) => {
        const buffer = await (await fetch(link.href)).arrayBuffer();
        return /** @type {const} */ ([link.download, [...new Uint8Array(buffer)]]);
    });
    return { name, bytes: Buffer.from(bytes) };
}

/**
 * Plays a replay in the tab's game, once its run has ended, and returns how that went.
 * @param {Tab} tab
 * @param {Buffer} replay
 */
function verify(tab, replay) {
    return tab.frame.evaluate(
        async (bytes) => {
            const game = await Tickwork.load();
            const files = { "/a.replay": new Uint8Array(bytes) };
            const { status, crash } = await game.run({
                args: ["--headless", "--replay", "/a.replay"],
                files,
            });
            return { status, crash: crash?.message };
        },
        [...replay],
    );
}

browserTests("the page", (browser) => {
    /** @type {(title: string, test: (t: TestContext) => Promise<void>) => void} For what is the same in any browser. */
    const once = (title, test) => void (browser.name === "chromium" && it(title, test));

    it("shows true progress behind a server that compresses and knows no types", async (t) => {
        const code = readCode();
        const half = code.length >> 1;
        const gzip = createGzip({ level: 1 });
        const intercept = forCode((response) => {
            gzip.pipe(
                response.writeHead(200, {
                    "Content-Encoding": "gzip",
                    "Content-Type": "text/plain",
                }),
            );
            gzip.write(code.subarray(0, half));
            gzip.flush(constants.Z_SYNC_FLUSH);
        });
        const tab = await browser.open(t, PROBE, { intercept, start: false });
        await tab.waitFor(() => (document.querySelector("progress")?.value ?? 0) > 0.4);
        assert.ok((await tab.frame.$eval("progress", (bar) => bar.value)) <= 0.5);

        await tab.page.mouse.click(20, 200); // A click that comes early is not lost.
        gzip.end(code.subarray(half));
        await tab.line(/^step 10$/);
        assert.deepEqual(tab.errors, []);
    });

    it("starts at a key, takes no flag from its address, and plays again", async (t) => {
        const query = "?args=--headless&--steps=1&--+crash#--help";
        const tab = await browser.open(t, PROBE, { query, start: false });
        await textWhen(tab, "ready");
        await tab.page.keyboard.press("Shift");
        assert.equal(await tab.frame.$("canvas"), null);
        await tab.page.keyboard.press(" ");
        await tab.line(/^step 10$/);
        assert.equal(await tab.page.title(), "Probe");

        await tab.page.keyboard.press("q");
        assert.match(await textWhen(tab, "ended"), /Play again/);
        await tab.frame.click("#play");
        await tab.line(/^step 10$/);
        assert.equal((await tab.frame.$$("canvas")).length, 1);
    });

    it("gives an online game the invitation of a link, and follows the next", async (t) => {
        const folder = pack(makeFolder(t), ["--online=yes"]);
        /** @type {string[]} */
        const requests = [];
        const tab = await browser.open(t, folder, {
            query: "#join=room-a",
            start: false,
            intercept: (_, __, { url, headers }) => requests.push(`${url} ${headers.referer}`),
        });
        assert.match(await textWhen(tab, "ready"), /Join/);
        assert.doesNotMatch(requests.join(), /room-a/);
        // The probe is not online, so it names the flag that it was given.
        await tab.start();
        assert.match(await textWhen(tab, "failed"), /--join/);

        await tab.frame.evaluate(() => (location.hash = "#watch=%3Cb%3E%20--host&join=x"));
        assert.match(await textWhen(tab, "ready"), /Watch/);
        const args = await tab.frame.evaluate(() => Tickwork.linkArgs());
        assert.deepEqual(args, ["--watch=<b> --host&join=x"]);

        await tab.start();
        assert.match(await textWhen(tab, "failed"), /Play without the link/);
        await tab.frame.click("#alone");
        assert.match(await textWhen(tab, "ready"), /Play$/m);
    });

    once("takes nothing else from a link, and nothing at all for an offline game", async (t) => {
        /** @type {(tab: Tab, ending: string) => Promise<string[]>} */
        const argsFor = (tab, ending) =>
            tab.frame.evaluate((url) => {
                history.replaceState(null, "", url);
                return Tickwork.linkArgs();
            }, ending);
        const folder = pack(makeFolder(t), ["--online=yes"]);
        const online = await browser.open(t, folder, { start: false });
        for (const ending of ["#host=1", "#rooms=ws://a", "#a&join=b", "#join=", "?join=a"])
            assert.deepEqual(await argsFor(online, ending), [], ending);
        assert.deepEqual(await argsFor(online, "#join=%"), ["--join=%"]);
        const long = await argsFor(online, `#join=${"a".repeat(9999)}`);
        assert.deepEqual(long, [`--join=${"a".repeat(512)}`]);
        const offline = await browser.open(t, PROBE, { query: "#join=room-a" });
        await offline.line(/^step 10$/);
    });

    once("saves a replay of the run so far, which verifies", async (t) => {
        // The file is not wanted, only the link to it.
        const prepare = () =>
            addEventListener(
                "click",
                (event) => event.target instanceof HTMLAnchorElement && event.preventDefault(),
            );
        const tab = await browser.open(t, PROBE, { prepare });
        await tab.line(/^step 10$/);
        await tab.frame.click("#record");
        const { name, bytes } = await linkedReplay(tab);
        assert.equal(name, "web_probe.replay");
        await tab.stop();
        assert.equal((await verify(tab, bytes)).status, 0);
    });

    it("goes fullscreen from another site's frame, and leaves the keys with the game", async (t) => {
        const tab = await browser.open(t, PROBE, { iframe: true });
        await tab.frame.click("#fullscreen");
        await tab.frame.waitForSelector("#stage:fullscreen #fullscreen[aria-pressed=true]");
        await tab.page.keyboard.press(" ");
        await tab.line(/^jump down$/);
        await tab.frame.evaluate(() => document.exitFullscreen());
        await tab.frame.waitForSelector("#stage:not(:fullscreen) #fullscreen[aria-pressed=false]");
    });

    it("says so while the graphics are lost", async (t) => {
        const tab = await browser.open(t, PROBE);
        const extension = await tab.frame.evaluateHandle(() =>
            document
                .querySelector("canvas")
                ?.getContext("webgl2")
                ?.getExtension("WEBGL_lose_context"),
        );
        await tab.frame.evaluate((context) => context?.loseContext(), extension);
        await tab.waitFor(() => document.body.innerText.includes("Waiting for the graphics"));
        await tab.frame.evaluate((context) => context?.restoreContext(), extension);
        await tab.waitFor(() => !document.body.innerText.includes("Waiting"));
        assert.ok(await tab.frame.$("body[data-state=playing]"));
    });

    it("has no fullscreen button in a frame that forbids it", async (t) => {
        const tab = await browser.open(t, PROBE, { iframe: 'allow="autoplay"', start: false });
        await textWhen(tab, "ready");
        assert.equal(await tab.frame.$eval("#fullscreen", (button) => button.clientWidth), 0);
    });

    it("tells of a crash, and offers a replay that repeats it", async (t) => {
        const tab = await browser.open(t, PROBE, { start: false });
        await textWhen(tab, "ready");
        await tab.frame.evaluate(() => (probe.args = ["--", "crash"]));
        await tab.start();
        assert.match(await textWhen(tab, "crashed"), /an abort in step 3[^]*Download the replay/);
        const { name, bytes } = await linkedReplay(tab);
        assert.equal(name, "web_probe-crash.replay");
        await tab.frame.evaluate(() => (probe.args = []));
        assert.match((await verify(tab, bytes)).crash ?? "", /an abort in step 3/);
    });

    once("says, as text, why a game cannot start", async (t) => {
        const tab = await browser.open(t, PROBE, { args: ["--<b>bold"] });
        assert.match(await textWhen(tab, "failed"), /cannot start[^]*unknown flag --<b>bold/);
    });

    once("says what a browser lacks", async (t) => {
        /** @type {[() => void, RegExp][]} */
        const cases = [
            [() => (HTMLCanvasElement.prototype.getContext = () => null), /needs WebGL 2/],
            [() => Reflect.deleteProperty(globalThis, "WebAssembly"), /needs WebAssembly/],
        ];
        for (const [prepare, message] of cases) {
            const tab = await browser.open(t, PROBE, { prepare, start: false });
            assert.match(await textWhen(tab, "failed"), message);
        }
    });

    it("says that a folder needs a server", async (t) => {
        const tab = await browser.visit(t, pathToFileURL(`${PROBE}/index.html`).href);
        assert.match(await textWhen(tab, "failed"), /tickwork serve/);
    });

    it("tells of a failed download, and tries again", async (t) => {
        const code = readCode();
        const start = code.subarray(0, 1000);
        /** @type {[(response: ServerResponse) => void, RegExp][]} */
        const cases = [
            [(response) => response.writeHead(503).end(), /web_probe.wasm .* answered 503/],
            [
                (response) =>
                    response
                        .writeHead(200, { "Content-Length": code.length })
                        .write(start, () => response.destroy()),
                /the connection was lost|is incomplete/,
            ],
            [(response) => response.end(start), /web_probe.wasm is incomplete/],
            [(response) => response.end(Buffer.alloc(code.length)), /another version/],
        ];
        const answers = [
            ...cases.map(([answer]) => answer),
            (/** @type {ServerResponse} */ r) => r.end(code),
        ];
        const intercept = forCode((response) => answers[0](response));
        const tab = await browser.open(t, PROBE, { intercept, start: false });
        for (const [, message] of cases) {
            assert.match(await textWhen(tab, "failed"), message);
            answers.shift();
            await Promise.all([tab.page.waitForNavigation(), tab.frame.click("#retry")]);
        }
        await textWhen(tab, "ready");
    });

    once("tells of a missing script", async (t) => {
        /** @type {(name: string, response: ServerResponse) => boolean} */
        const intercept = (name, response) =>
            name.endsWith(".js") && !!response.writeHead(404).end();
        const tab = await browser.open(t, PROBE, { intercept, start: false });
        assert.match(await textWhen(tab, "failed"), /script could not be downloaded/);
    });

    for (const kept of [[".html", ".js"], [".html"], [".js", ".wasm", ".data"]])
        (kept.length === 2 ? it : once)(
            `gives the new build to a player whose cache kept the old ${kept}`,
            async (t) => {
                const folder = makeFolder(t, { "assets/a.txt": "old", title: "Old" });
                const options = ["--assets=assets", "--title-file=title"];
                const out = pack(folder, options);
                const { server, port } = await listen(0, (path, _, response) => {
                    if (path === "/away") return response.end("Another site");
                    const isKept = kept.some((ending) => path.endsWith(ending));
                    response.setHeader("Cache-Control", isKept ? "max-age=9999" : "no-store");
                    if (path.endsWith(".html")) response.setHeader("Content-Type", "text/html");
                    response.end(readFileSync(out + path));
                });
                t.after(() => server.close().closeAllConnections());
                const tab = await browser.visit(t, `http://127.0.0.1:${port}/index.html`);
                assert.match(await textWhen(tab, "ready"), /Old/);
                await tab.page.goto(`http://127.0.0.1:${port}/away`);

                writeFileSync(`${folder}/assets/a.txt`, "new");
                writeFileSync(`${folder}/title`, "New");
                pack(folder, options);
                await tab.page.evaluate((url) => location.assign(url), tab.url);
                assert.match(await textWhen(tab, "ready"), /New/);
                const asset = await tab.frame.evaluate(async () =>
                    new TextDecoder().decode(
                        (await Tickwork.load()).readFile("/assets/a.txt") ?? undefined,
                    ),
                );
                assert.equal(asset, "new");
            },
        );

    once("fetches a stale script again, even when it may not reload", async (t) => {
        const folder = makeFolder(t, { "assets/a.txt": "old" });
        const out = pack(folder, ["--assets=assets"]);
        /** @type {Buffer | null} */
        let staleScript = readFileSync(`${out}/probe.js`);
        writeFileSync(`${folder}/assets/a.txt`, "new");
        pack(folder, ["--assets=assets"]);
        const { server, port } = await listen(0, (path, _, response) => {
            const isScript = path.endsWith(".js");
            response.setHeader("Cache-Control", isScript ? "max-age=9999" : "no-store");
            if (path.endsWith(".html")) response.setHeader("Content-Type", "text/html");
            response.end((isScript && staleScript) || readFileSync(out + path));
        });
        t.after(() => server.close().closeAllConnections());
        const tab = await browser.visit(t, `http://127.0.0.1:${port}/index.html`);
        assert.match(await textWhen(tab, "failed"), /another version/);

        staleScript = null;
        // One try renews the cache, and the next runs what that has fetched.
        for (let tries = 0; await tab.frame.$("body[data-state=failed]"); tries++) {
            assert.ok(tries < 2, "the script is still stale");
            await Promise.all([tab.page.waitForNavigation(), tab.frame.click("#retry")]);
            await tab.frame.waitForSelector("body:not([data-state=loading])");
        }
    });

    once("keeps a title as text, and on a phone's screen", async (t) => {
        const title = `</title><img src=x onerror="throw 1"> $& {{script}} ’${"W".repeat(40)}`;
        const out = pack(makeFolder(t, { title }), ["--title-file=title", "--build=shipping"]);
        const tab = await browser.open(t, out, {
            viewport: { width: 320, height: 568 },
            start: false,
        });
        await textWhen(tab, "ready");
        assert.equal(await tab.page.title(), title);
        assert.equal(await tab.frame.$eval("h1", (heading) => heading.textContent), title);
        assert.equal(await tab.frame.$eval("#cover", (cover) => cover.scrollWidth), 320);
        assert.ok(await tab.frame.$("#record[hidden]"));
    });

    once("can be the manual's own page instead", async (t) => {
        const [, html] =
            readFileSync(`${ROOT}/docs/web.md`, "utf8").match(/```html\n([^]*?)```/) ?? [];
        const out = pack(makeFolder(t, { "mine.html": html }), ["--page=mine.html"]);
        const tab = await browser.open(t, out, { start: false });
        await (await tab.frame.waitForSelector("button:enabled"))?.click();
        await tab.line(/^step 10$/);
        assert.deepEqual(tab.errors, []);
    });
});

describe("packing", () => {
    const page = '<script src="{{script}}"></script>';

    it("takes a page's folder, and later removes only what it wrote", (t) => {
        const files = {
            "page/index.html": page,
            "page/a.css": "",
            "page/.env": "",
            "out/mine": "",
        };
        const folder = makeFolder(t, files);
        const out = pack(folder, ["--page=page"]);
        assert.deepEqual(readdirSync(out).sort(), [
            "a.css",
            "index.html",
            "mine",
            "probe.js",
            "probe.wasm",
        ]);
        rmSync(`${folder}/page/a.css`);
        pack(folder, ["--page=page"]);
        assert.deepEqual([existsSync(`${out}/a.css`), existsSync(`${out}/mine`)], [false, true]);
    });

    it("leaves out hidden assets, but for a Tiled project with no name", (t) => {
        const folder = makeFolder(t, {
            "assets/.env": "secret ",
            "assets/.git/config": "secret ",
            "assets/maps/.tiled-project": "project ",
            "assets/maps/map.tmx": "map",
        });
        symlinkSync("nowhere", `${folder}/assets/maps/.#map.tmx`);
        const out = pack(folder, ["--assets=assets"]);
        assert.equal(readFileSync(`${out}/probe.data`, "utf8"), "project map");
    });

    it("takes a page in UTF-8, and in no other encoding", (t) => {
        const text = `<p>Glück</p>\r\n${page}`;
        const folder = makeFolder(t, {
            "marked.html": `\ufeff${text}`,
            "latin.html": Buffer.from(text, "latin1"),
            "wide/index.html": Buffer.from(`\ufeff${text}`, "utf16le"),
            "unmarked.html": Buffer.from(page, "utf16le"),
        });
        const out = pack(folder, ["--page=marked.html"]);
        assert.match(readFileSync(`${out}/index.html`, "utf8"), /^\ufeff<p>Glück<\/p>\r\n<script/);
        for (const name of ["latin.html", "wide", "unmarked.html"])
            assert.throws(() => pack(folder, [`--page=${name}`]), /save it as UTF-8/);
    });

    it("names what is wrong with a page", (t) => {
        const folder = makeFolder(t, {
            "a.html": "",
            "b/index.html": page,
            "b/probe.js": "",
            "c/a": "",
        });
        assert.throws(() => pack(folder, ["--page=a.html"]), /needs <script src="{{script}}">/);
        assert.throws(() => pack(folder, ["--page=b"]), /holds probe.js, which is the game's own/);
        assert.throws(() => pack(folder, ["--page=c"]), /needs an index.html/);
    });
});
