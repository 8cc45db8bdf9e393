// Starts a browser under puppeteer, for the tests and the benchmarks.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import puppeteer from "puppeteer-core";
import {
    CHROMIUM_FLAGS,
    FIREFOX_PREFERENCES,
    findBrowser,
} from "../../tools/tickwork/node/browsers.js";

/** @import { BrowserName } from "../../tools/tickwork/node/browsers.js" */

/** Firefox has no WebGL without a display. This one ends with this process. */
export async function startDisplay() {
    const flags = [
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-noreset",
        "-screen",
        "0",
        "1280x960x24",
    ];
    const server = spawn("Xvfb", flags, { stdio: ["ignore", "pipe", "ignore"] });
    await once(server, "spawn");
    process.on("exit", () => server.kill());
    const [number] = await once(createInterface({ input: server.stdout }), "line");
    server.stdout.destroy();
    server.unref();
    return `:${number}`;
}

/**
 * @param {BrowserName} name
 * @param {string[]} [flags] More of the browser's own.
 * @param {{preferences?: Record<string, unknown>, display?: string}} [firefox] More of Firefox's
 *     preferences, and a display to use in place of a new one.
 */
export async function launch(name, flags = [], { preferences, display } = {}) {
    const common = { executablePath: findBrowser(name), timeout: 180_000 };
    if (name === "chromium")
        return puppeteer.launch({ ...common, pipe: true, args: [...CHROMIUM_FLAGS, ...flags] });
    return puppeteer.launch({
        ...common,
        browser: "firefox",
        headless: false,
        args: flags,
        // With no sound device its AudioContext never starts, so it is given its own imitation.
        extraPrefsFirefox: {
            ...FIREFOX_PREFERENCES,
            "media.cubeb.force_mock_context": true,
            ...preferences,
        },
        env: {
            ...process.env,
            DISPLAY: display ?? (await startDisplay()),
            MOZ_ENABLE_WAYLAND: "0",
        },
    });
}
