// `tickwork serve` and `tickwork check` on a web build, run as a user would. TOOL names the tool.
// scripts/check-examples tries both browsers, so these use the one that starts sooner.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { makeFolder, pack } from "./packing.js";
import { PATIENCE_MS, ROOT, WEB_BUILD } from "./rig.js";

/** @import { TestContext } from "node:test" */

const TOOL = process.env.TOOL ?? `${ROOT}/build/test/bin/tickwork`;
const PROBE = `${WEB_BUILD}/web_probe`;

/** @param {() => unknown} condition */
async function until(condition) {
    for (const start = Date.now(); !condition(); await sleep(20))
        assert.ok(Date.now() - start < PATIENCE_MS, `it never came true: ${condition}`);
}

/**
 * Starts the tool in `folder`, in a process group as a shell does, with no display.
 * @param {TestContext} t
 * @param {string} folder
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [variables]
 */
function start(t, folder, args, variables = {}) {
    const temporary = fs.mkdtempSync(`${folder}/temporary`);
    const env = { ...process.env, DISPLAY: "", TMPDIR: temporary, ...variables };
    const child = spawn(TOOL, args, { cwd: folder, env, detached: true });
    t.after(() => child.kill());
    const run = {
        temporary,
        output: "",
        status: once(child, "close").then(([status]) => status),
        /** @param {NodeJS.Signals} signal */
        signalGroup: (signal) => process.kill(-Number(child.pid), signal),
        kill: () => child.kill("SIGKILL"),
        /** Each of its helpers has the temporary folder in its command. */
        helpers: () =>
            execFileSync("ps", ["axww", "-o", "args"], { encoding: "utf8" })
                .split("\n")
                .filter((line) => line.includes(temporary.slice(temporary.lastIndexOf("/")))),
    };
    for (const stream of [child.stdout, child.stderr])
        stream.setEncoding("utf8").on("data", (part) => (run.output += part));
    return run;
}

/**
 * Unlike `fetch`, this sends the path as it is written.
 * @param {string} address
 * @param {string} path
 * @param {import("node:http").RequestOptions} [options]
 */
async function ask(address, path, options = {}) {
    const [response] = await once(
        request(address, { path, agent: false, ...options }).end(),
        "response",
    );
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

describe("tickwork serve", () => {
    /**
     * @param {TestContext} t
     * @param {string} folder
     */
    async function serve(t, folder) {
        const run = start(t, folder, ["serve", "game"]);
        await until(() => /^http.*\n/m.test(run.output));
        return { run, address: String(run.output.match(/^http.*/m)) };
    }

    it("serves its folder, and nothing else", async (t) => {
        const folder = makeFolder(t, {
            "game/index.html": "page",
            "game/é x.wasm": "code",
            "game/.secret": "secret",
            "game-2/secret": "secret",
        });
        fs.symlinkSync("../game-2/secret", `${folder}/game/link`);
        const { run, address } = await serve(t, folder);
        assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/$/);
        assert.equal((await ask(address, "/?a=b")).body, "page");
        const { body, headers } = await ask(address, "/%C3%A9%20x.wasm");
        assert.deepEqual([body, headers["content-type"]], ["code", "application/wasm"]);
        for (const path of [
            "/../game-2/secret",
            "/%2e%2e%2fgame-2/secret",
            "/link",
            "/.secret",
            "/%",
            "/%00",
        ])
            assert.equal((await ask(address, path)).status, 404, path);
        assert.equal((await ask(address, "/", { headers: { Host: "example.test" } })).status, 403);
        assert.equal((await ask(address, "/index.html", { method: "PUT" })).status, 405);

        run.signalGroup("SIGINT");
        assert.equal(await run.status, 0);
        assert.deepEqual([run.helpers(), fs.readdirSync(run.temporary)], [[], []]);
    });

    it("takes another port when its usual one is in use, but not when one is named", async (t) => {
        const folder = makeFolder(t, { "game/index.html": "page" });
        const first = await serve(t, folder);
        const second = await serve(t, folder);
        assert.notEqual(first.address, second.address);
        const third = start(t, folder, ["serve", "game", "--port", new URL(first.address).port]);
        assert.equal(await third.status, 2);
        assert.match(third.output, /cannot listen on port \d+: it is in use/);

        first.run.kill();
        await until(() => first.run.helpers().length === 0);
        second.run.signalGroup("SIGTERM");
        await second.run.status;
    });
});

describe("tickwork check, in a browser", () => {
    it("judges, reports and keeps pictures and replays as for a native game", async (t) => {
        const frames = `${ROOT}/examples/hello/checks/frames`;
        const folder = makeFolder(t, {
            "my checks/crash.walk": "arguments crash\nwait 5\n",
            "my checks/déep/frames/moved.png": fs.readFileSync(`${frames}/moved.png`),
            "my checks/déep/other.walk": "wait 1\nframe moved\n",
            "my checks/fine.walk": "wait 10\n",
            "my checks/typo.walk": "wiat 5\n",
        });
        const reports = ["--junit", "out.xml", "--html", "out.html", "--artifacts", "kept"];
        const run = start(t, folder, [
            "check",
            PROBE,
            "my checks",
            "--jobs=2",
            "--sync-test=2",
            ...reports,
        ]);
        assert.equal(await run.status, 1, run.output);
        assert.match(run.output, /ok {3}fine.walk/);
        assert.match(run.output, /FAIL typo.walk has bad input.*\n.*my checks\/typo.walk:1/);
        assert.match(run.output, /FAIL déep\/other.walk failed.*\n.*frame moved differs/);
        assert.match(run.output, /FAIL crash.walk crashed[^]*an abort in step 3/);
        assert.match(run.output, /1 passed, 3 failed\n$/);

        const [, replay] = run.output.match(/To see it again: --replay (.*)/) ?? [];
        assert.equal(fs.statSync(`${folder}/${replay}`).mode & 0o777, 0o600);
        assert.ok(fs.existsSync(`${folder}/kept/déep/other.walk.out/moved.actual.png`));
        assert.deepEqual(
            fs.readFileSync(`${folder}/my checks/déep/frames/moved.png`),
            fs.readFileSync(`${frames}/moved.png`),
        );
        assert.match(
            fs.readFileSync(`${folder}/out.xml`, "utf8"),
            /name="web_probe" tests="4" failures="3"/,
        );
        assert.match(fs.readFileSync(`${folder}/out.html`, "utf8"), /data:image\/png/);
        assert.deepEqual([run.helpers(), fs.readdirSync(run.temporary)], [[], []]);
    });

    it("records frames, passes on arguments, and is interrupted in a hang", async (t) => {
        const folder = makeFolder(t, {
            "checks/a.walk": "wait 1\nframe née\n",
            "checks/b.walk": "wait 2\nframe née\n",
            "checks/c.walk": "wait 5\n",
        });
        const run = start(t, folder, [
            "check",
            PROBE,
            "checks",
            "--jobs=1",
            "--update",
            "--",
            "hang",
        ]);
        await until(() => run.output.includes("[2/3]") && run.helpers().join().includes("c.walk"));
        assert.equal(run.output.match(/recorded checks\/frames\/née.png/g)?.length, 1, run.output);
        assert.deepEqual(fs.readdirSync(`${folder}/checks/frames`), ["née.png"]);

        // Its server answers no one who lacks the secret, which is in no command line.
        const files = fs.readdirSync(run.temporary, { recursive: true, encoding: "utf8" });
        const place = `${run.temporary}/${files.find((name) => name.endsWith("/address"))}`;
        const address = new URL(fs.readFileSync(place, "utf8"));
        assert.equal((await ask(address.origin, "/run", { method: "POST" })).status, 404);
        assert.ok(!run.helpers().join().includes(address.pathname));

        run.signalGroup("SIGINT");
        assert.equal(await run.status, 1);
        assert.match(run.output, /Interrupted, with 1 not finished.\n2 passed, 0 failed\n$/);
        assert.deepEqual([run.helpers(), fs.readdirSync(run.temporary)], [[], []]);
    });

    it("fails a hung check at its limit, and ends the browser if the tool is killed", async (t) => {
        const walk = "arguments hang\nwait 5\n";
        const names = Array.from({ length: 100 }, (_, i) => [`checks/${i}.walk`, walk]);
        const folder = makeFolder(t, Object.fromEntries(names));
        const run = start(t, folder, ["check", PROBE, "checks", "--jobs=1", "--timeout=1s"]);
        await until(() => run.output.match(/FAIL \d+.walk hung: still running after 1 s/g)?.[1]);
        run.kill();
        await until(() => run.helpers().length === 0);
    });

    it("names a shipping build, and a browser that is missing or broken", async (t) => {
        const folder = makeFolder(t, {
            "a.walk": "wait 1\n",
            broken: "#!/bin/sh\necho no luck >&2\n",
        });
        fs.chmodSync(`${folder}/broken`, 0o755);
        fs.mkdirSync(`${folder}/bin`);
        fs.symlinkSync(process.execPath, `${folder}/bin/node`);
        /** @type {[string[], NodeJS.ProcessEnv, RegExp][]} */
        const cases = [
            [[pack(folder, ["--build=shipping"])], {}, /is a shipping build/],
            [[PROBE, "--browser=firefox"], { PATH: `${folder}/bin` }, /apt install firefox-esr/],
            [[PROBE], { TICKWORK_CHROMIUM: `${folder}/broken` }, /cannot run chromium: it ended/],
        ];
        for (const [args, variables, message] of cases) {
            const run = start(t, folder, ["check", ...args, "a.walk"], variables);
            assert.equal(await run.status, 2, run.output);
            assert.match(run.output, message);
            assert.deepEqual(fs.readdirSync(run.temporary), []);
        }
    });
});
