// Runs the browser tests: `node tests/web/run.js [FILE...]`, by default every *_test.js here, on the
// games in build/web. BROWSERS=chromium picks one browser, and WEB_BUILD another build.
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { after, before, describe } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "./launch.js";
import { ROOT, TestBrowser, suites } from "./rig.js";

const named = process.argv.slice(2);
const all = readdirSync(`${ROOT}/tests/web`).filter((name) => name.endsWith("_test.js"));
for (const file of named.length > 0 ? named : all.map((name) => `${ROOT}/tests/web/${name}`))
    await import(pathToFileURL(resolve(file)).href);

for (const name of (process.env.BROWSERS ?? "chromium firefox").split(/[ ,]+/)) {
    if (name !== "chromium" && name !== "firefox") throw new Error(`BROWSERS: what is ${name}?`);
    const chosen = suites.filter(({ only = name }) => only === name);
    if (chosen.length === 0) continue;
    describe(name, () => {
        const browser = new TestBrowser(name);
        before(async () => {
            browser.puppeteer = await launch(name);
        });
        after(() => browser.puppeteer?.close());
        for (const { title, define } of chosen) describe(title, () => define(browser));
    });
}
