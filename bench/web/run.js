// Runs the browser's benchmarks, and prints a tab-separated line for each case: its name, our
// figure, the peer's, the unit and the peer. `make bench-web` builds what it needs.
//
//     node bench/web/run.js [--browser chromium|firefox] [CASE...]
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { launch } from "../../tests/web/launch.js";
import { ROOT, WEB_BUILD } from "../../tests/web/rig.js";
import { listen, sendFile } from "../../tools/tickwork/node/static_files.js";
import { median } from "./measure.js";

/** @import { Page } from "puppeteer-core" */
/** @import { Result } from "./measure.js" */

const NATIVE_BIN = process.env.NATIVE_BIN ?? `${ROOT}/build/bin`;
const EXAMPLES = readdirSync(`${ROOT}/examples`).filter((name) =>
    readdirSync(WEB_BUILD).includes(name),
);
/** Of random play: five minutes. */
const STEPS = 18_000;
const ROUNDS = 5;

/** The folders that the page reads from, by the start of their addresses. */
const FOLDERS = {
    "/bench/": `${ROOT}/bench/web`,
    "/games/": WEB_BUILD,
    "/pixi/": `${ROOT}/node_modules/pixi.js/dist`,
    "/rapier/": `${ROOT}/node_modules/@dimforge/rapier2d-deterministic-compat/dist`,
    "/": `${ROOT}/examples/hello/assets`,
};
const IMPORTS = {
    "pixi.js": "/pixi/pixi.min.mjs",
    "@dimforge/rapier2d-deterministic-compat": "/rapier/rapier.mjs",
};

/** Isolation, which no game needs, gives `performance.now` its finest steps. */
function serve() {
    return listen(0, (path, _, response) => {
        response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
        response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
        if (path === "/")
            return response.writeHead(200, { "Content-Type": "text/html" }).end(
                `<!doctype html><link rel="icon" href="data:,"><body>
                 <script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`,
            );
        const [start, folder] = Object.entries(FOLDERS).filter(([at]) => path.startsWith(at))[0];
        return sendFile(response, folder, path.slice(start.length - 1));
    });
}

/**
 * @param {Page} page
 * @param {string} name
 */
async function loadGame(page, name) {
    await page.addScriptTag({ url: `/games/${name}/${name}.js` });
    return page.evaluateHandle(() => Tickwork.load());
}

/**
 * @param {Page} page
 * @param {string} module Has a function `race`.
 * @returns {Promise<Result>}
 */
async function racePeer(page, module) {
    const game = await loadGame(page, "races");
    // One call to the page may last only a few minutes.
    const outcome = await game.evaluateHandle((it, url) => {
        /** @type {{result?: Result, error?: string}} */
        const slot = {};
        import(url)
            .then(async ({ race }) => (slot.result = await race(it)))
            .catch((error) => (slot.error = String(error)));
        return slot;
    }, `/bench/${module}`);
    for (;;) {
        const { result, error } = await outcome.jsonValue();
        if (error) throw new Error(`${module}: ${error}`);
        if (result) return result;
        await sleep(1000);
    }
}

/**
 * @param {string} example
 * @param {string[]} args
 */
function timeNative(example, args) {
    // Node does not tell what processor time a child has used, and Bash's `times` does.
    const command = ['"$@" && LC_ALL=C times', "bash", `${NATIVE_BIN}/${example}`, "--headless"];
    const output = execFileSync("bash", ["-c", ...command, ...args], { encoding: "utf8" });
    const lines = output.trim().split("\n");
    const spent = [...lines.splice(-2)[1].matchAll(/(\d+)m([\d.]+)s/g)];
    return { ms: spent.reduce((ms, [, m, s]) => ms + 60_000 * +m + 1000 * +s, 0), lines };
}

/**
 * Gives the page what `threadMs` of measure.js calls.
 * @param {Page} page
 * @param {string} browser
 */
async function provideClock(page, browser) {
    if (browser === "firefox") return page.exposeFunction("readThreadMs", () => performance.now());
    const session = await page.createCDPSession();
    await session.send("Performance.enable");
    return page.exposeFunction("readThreadMs", async () => {
        const { metrics } = await session.send("Performance.getMetrics");
        return Number(metrics.find(({ name }) => name === "ThreadTime")?.value) * 1000;
    });
}

/**
 * Plays one recording natively and in the page, in turn. A run of one step is taken from each.
 * @param {Page} page
 * @param {string} example
 * @param {string} scratch
 * @returns {Promise<Result>}
 */
async function raceNative(page, example, scratch) {
    const path = `${scratch}/${example}.replay`;
    timeNative(example, [
        "--soak",
        "--steps",
        `${STEPS}`,
        "--record",
        path,
        "--artifacts",
        scratch,
    ]);
    const game = await loadGame(page, example);
    const files = await page.evaluateHandle(
        (name, text) => ({ [name]: Uint8Array.from(atob(text), (c) => c.charCodeAt(0)) }),
        path,
        readFileSync(path, "base64"),
    );
    /** @type {((args: string[]) => Promise<{ms: number, lines: string[]}>)[]} */
    const sides = [
        (args) =>
            game.evaluate(
                async (it, url, ...rest) => (await import(url)).timeHeadless(it, ...rest),
                "/bench/measure.js",
                args,
                files,
            ),
        async (args) => timeNative(example, args),
    ];

    const play = ["--replay", path, "--no-verify", "--report", "--steps"];
    const times = sides.map(() => /** @type {number[]} */ ([]));
    const hashes = new Set();
    for (let round = 0; round <= ROUNDS; round++) {
        for (const [i, side] of sides.entries()) {
            const [whole, start] = [await side([...play, `${STEPS}`]), await side([...play, "1"])];
            hashes.add(JSON.parse(String(whole.lines.at(-1))).hash);
            // The first round lets the browser optimise the code.
            if (round > 0) times[i].push(((whole.ms - start.ms) * 1000) / (STEPS - 1));
        }
    }
    if (hashes.size !== 1) throw new Error(`${example} ended with other hashes: ${[...hashes]}`);
    return { ours: median(times[0]), peers: median(times[1]), unit: "us/step", peer: "native" };
}

/** @type {Map<string, (page: Page, scratch: string) => Promise<Result>>} */
const cases = new Map([
    ["sprites", (page) => racePeer(page, "sprites.js")],
    ["drum", (page) => racePeer(page, "drum.js")],
]);
for (const example of EXAMPLES)
    cases.set(`steps_${example}`, (page, scratch) => raceNative(page, example, scratch));

const { values, positionals } = parseArgs({
    options: { browser: { type: "string", default: "chromium" } },
    allowPositionals: true,
});
if (values.browser !== "chromium" && values.browser !== "firefox")
    throw new Error("--browser takes chromium or firefox");
for (const name of positionals)
    if (!cases.has(name)) throw new Error(`${name} is not one of ${[...cases.keys()].join(", ")}`);

const { server, port } = await serve();
const browser = await launch(values.browser);
const scratch = mkdtempSync(`${tmpdir()}/tickwork-bench-`);
try {
    console.log(`# ${await browser.version()}`);
    for (const [name, race] of cases) {
        if (positionals.length > 0 && !positionals.includes(name)) continue;
        const page = await browser.newPage();
        await page.setViewport({ width: 1280, height: 720 });
        await page.goto(`http://127.0.0.1:${port}/`);
        await provideClock(page, values.browser);
        const { ours, peers, unit, peer } = await race(page, scratch);
        console.log([name, ours.toPrecision(3), peers.toPrecision(3), unit, peer].join("\t"));
        await page.close();
    }
} finally {
    await browser.close();
    server.close().closeAllConnections();
    rmSync(scratch, { recursive: true });
}
