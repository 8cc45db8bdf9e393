// The rig of the browser tests: it serves a web build on loopback and opens it in a tab. run.js
// starts each browser once, and gives it to all the suites that `browserTests` has collected.
import { dirname, resolve } from "node:path";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { listen, sendFile, sendText } from "../../tools/tickwork/node/static_files.js";

/** @import { IncomingMessage, ServerResponse } from "node:http" */
/** @import { TestContext } from "node:test" */
/** @import { Browser, Frame, Page, Viewport } from "puppeteer-core" */
/** @import { BrowserName } from "../../tools/tickwork/node/browsers.js" */

export const ROOT = resolve(dirname(fileURLToPath(import.meta.url)), "../..");
/** Holds a folder for each game. */
export const WEB_BUILD = resolve(process.env.WEB_BUILD ?? `${ROOT}/build/web`);
/** How long any one wait may take, on a loaded machine. */
export const PATIENCE_MS = 120_000;

/**
 * @typedef {object} OpenOptions
 * @property {string[]} [args] The game's flags.
 * @property {Record<string, string | Uint8Array>} [files] Put in the game's file system, by path.
 * @property {boolean} [start] False leaves the page as it loads. Default: click, and wait for the
 *     game to begin or end.
 * @property {boolean | string} [iframe] In a frame of another site; a string gives its attributes.
 * @property {Viewport} [viewport] Default: 640 by 360.
 * @property {() => void} [prepare] Runs in each document before its own scripts.
 * @property {string} [query] Such as "?a=b".
 * @property {(name: string, response: ServerResponse, request: IncomingMessage) => unknown} [intercept]
 *     Is asked about each file, and returns true if it answers in the server's place.
 */

/** A game in a tab. */
export class Tab {
    /** @type {string[]} What the page has logged, which includes the game's output. */
    output = [];
    /** @type {string[]} Exceptions that nothing caught. */
    errors = [];

    /**
     * @param {Page} page
     * @param {string} url
     */
    constructor(page, url) {
        this.page = page;
        this.url = url;
        page.setDefaultTimeout(PATIENCE_MS);
        page.on("console", (message) => this.output.push(message.text()));
        page.on("pageerror", (error) => this.errors.push(String(error)));
    }

    /** @returns {Frame} The game's own, be it the tab's or an iframe. */
    get frame() {
        return this.page.mainFrame().childFrames()[0] ?? this.page.mainFrame();
    }

    /**
     * Waits until `condition`, which runs in the game's frame, gives something true.
     * @param {() => unknown} condition
     */
    async waitFor(condition) {
        await this.frame.waitForFunction(condition, { polling: 20 });
    }

    /** Clicks on our page when it is ready, and waits for the game to begin or end. */
    async start() {
        await this.waitFor(() => document.body?.dataset.state?.match(/ready|failed/));
        if (!(await this.frame.$("body[data-state=ready]")))
            throw new Error(await this.frame.evaluate(() => document.body.innerText));
        await this.frame.click("#play");
        await this.waitFor(() => probe.hasStarted || probe.ending);
    }

    async reload() {
        await this.page.reload();
        await this.start();
    }

    /** Waits for the run's end. A crash's replay is left out; `readFile` has it. */
    async ending() {
        await this.waitFor(() => probe.ending);
        return this.frame.evaluate(() => {
            const { status, error, crash } = /** @type {TickworkEnding} */ (probe.ending);
            return { status, error, crash: crash?.message ?? null };
        });
    }

    /** Ends the run as closing a window would, and waits for that. */
    async stop() {
        await this.frame.evaluate(() => probe.game?.stop());
        return this.ending();
    }

    /**
     * Waits for the game to print a line that matches, and returns the match. The next call looks
     * only at the lines after it.
     * @param {RegExp} pattern
     */
    async line(pattern) {
        const found = await this.frame
            .waitForFunction(
                (source, flags) => {
                    const wanted = new RegExp(source, flags);
                    const at = probe.lines.findIndex((l, i) => i >= probe.read && wanted.test(l));
                    if (at >= 0) probe.read = at + 1;
                    return at >= 0 && [probe.lines[at]];
                },
                { polling: 20 },
                pattern.source,
                pattern.flags,
            )
            .catch((cause) => {
                throw new Error(`no line matches ${pattern}:\n${this.output.join("\n")}`, {
                    cause,
                });
            });
        return /** @type {RegExpExecArray} */ (pattern.exec(String(await found.jsonValue())));
    }

    /**
     * A file of the game's file system, or null.
     * @param {string} path
     */
    async readFile(path) {
        const text = await this.frame.evaluate((name) => {
            const bytes = probe.game?.readFile(name);
            return bytes ? btoa(Array.from(bytes, (b) => String.fromCharCode(b)).join("")) : null;
        }, path);
        return text === null ? null : Buffer.from(text, "base64");
    }
}

/**
 * Runs in the page, after the game's script. Our page takes no flags from outside, so the tests'
 * are added to its call.
 * @param {string[]} args
 * @param {[string, number[]][]} files
 */
function installProbe(args, files) {
    globalThis.probe = { args, lines: [], read: 0, hasStarted: false };
    const load = Tickwork.load;
    Tickwork.load = async (options) => {
        const game = (probe.game = await load(options));
        const run = game.run;
        game.run = async (given = {}) =>
            (probe.ending = await run({
                ...given,
                args: [...probe.args, ...(given.args ?? [])],
                files: {
                    ...Object.fromEntries(files.map(([path, b]) => [path, new Uint8Array(b)])),
                    ...given.files,
                },
                onStart(facts) {
                    given.onStart?.(facts);
                    probe.hasStarted = true;
                },
                onOutput(line, isError) {
                    console.log(line);
                    given.onOutput?.(line, isError);
                    probe.lines.push(line);
                },
            }));
        return game;
    };
}

/** The browser that a suite runs in. */
export class TestBrowser {
    /** @type {Browser | undefined} Set while the suites run. */
    puppeteer;

    /** @param {BrowserName} name */
    constructor(name) {
        this.name = name;
    }

    /**
     * Opens any address in a new tab, which closes with the test.
     * @param {TestContext} t
     * @param {string} url
     * @param {Pick<OpenOptions, "viewport" | "prepare">} [options]
     */
    async visit(t, url, { viewport = { width: 640, height: 360 }, prepare } = {}) {
        const page = await /** @type {Browser} */ (this.puppeteer).newPage();
        t.after(() => page.isClosed() || page.close());
        const tab = new Tab(page, url);
        await page.setViewport(viewport);
        if (prepare) await page.evaluateOnNewDocument(prepare);
        await page.goto(url);
        return tab;
    }

    /**
     * Serves a game below a sub-path of a new origin, so with no saves, and opens it. To come back
     * as the same player, `visit` the tab's `url`.
     * @param {TestContext} t
     * @param {string} game A folder of `WEB_BUILD`, or a whole path.
     * @param {OpenOptions} [options]
     */
    async open(t, game, options = {}) {
        const tab = await this.visit(t, await serve(t, game, options), options);
        if (options.start ?? true) await tab.start();
        return tab;
    }
}

/**
 * Serves a game until the test ends, and returns the address to open.
 * @param {TestContext} t
 * @param {string} game
 * @param {OpenOptions} options
 */
export async function serve(t, game, { args = [], files = {}, iframe, query = "", intercept }) {
    const folder = resolve(WEB_BUILD, game);
    const below = "/some%20where/1234/";
    const bytes = Object.entries(files).map(([path, data]) => [path, [...Buffer.from(data)]]);
    const probeCall = `\n;(${installProbe})(${JSON.stringify(args)}, ${JSON.stringify(bytes)});`;
    const attributes =
        typeof iframe === "string" ? iframe : 'allow="autoplay; fullscreen; gamepad"';

    const { server, port } = await listen(0, async (path, request, response) => {
        const name = path.slice(below.length);
        if (path === "/") {
            // Taller than any window, so that a test can see whether keys scroll it.
            response.writeHead(200, { "Content-Type": "text/html" }).end(
                `<!doctype html><link rel="icon" href="data:,"><body style="margin:0;height:300vh">
                 <iframe ${attributes} style="border:0;width:100%;height:100vh"
                         src="http://127.0.0.1:${port}${below}${query}"></iframe>`,
            );
        } else if (!path.startsWith(below)) {
            sendText(response, 404, "The game is not here.");
        } else if ((await intercept?.(name, response, request)) === true) {
            return;
        } else if (/^[^/]+\.js$/.test(name)) {
            const script = await readFile(resolve(folder, decodeURIComponent(name)), "utf8");
            response.writeHead(200, { "Content-Type": "text/javascript" });
            response.end(script.includes("installTickwork") ? script + probeCall : script);
        } else {
            await sendFile(response, folder, `/${name}`);
        }
    });
    t.after(() => server.close().closeAllConnections());
    return iframe ? `http://localhost:${port}/` : `http://127.0.0.1:${port}${below}${query}`;
}

/** @type {{title: string, define: (browser: TestBrowser) => void, only?: BrowserName}[]} */
export const suites = [];

/**
 * Adds a suite, whose `define` calls `it` of node:test. It runs in each browser, or `only` in one.
 * @param {string} title
 * @param {(browser: TestBrowser) => void} define
 * @param {{only?: BrowserName}} [options]
 */
export function browserTests(title, define, { only } = {}) {
    suites.push({ title, define, only });
}
