// Starts a browser for `tickwork check`, with all its files in one throw-away folder. It opens no
// port for automation: the page that it is given does the rest.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { CHROMIUM_FLAGS, FIREFOX_PREFERENCES, findBrowser } from "./browsers.js";

/** @import { BrowserName } from "./browsers.js" */

/**
 * @param {BrowserName} name
 * @param {string} profile
 */
function prepareProfile(name, profile) {
    mkdirSync(profile);
    if (name === "chromium") return ["--headless", `--user-data-dir=${profile}`, ...CHROMIUM_FLAGS];
    const lines = Object.entries(FIREFOX_PREFERENCES).map(
        ([key, value]) => `user_pref("${key}", ${JSON.stringify(value)});\n`,
    );
    writeFileSync(join(profile, "user.js"), lines.join(""));
    return ["--headless", "--no-remote", "--profile", profile];
}

/**
 * @param {BrowserName} name
 * @param {string} folder Only this user can read it.
 * @param {string} address
 * @param {(cause: string) => void} onEnd
 * @returns {() => Promise<void>} Ends it, with all of its processes.
 */
export function startBrowser(name, folder, address, onEnd) {
    const program = findBrowser(name);
    // The address is a secret, and any user can read a command line.
    const start = join(folder, "start.html");
    writeFileSync(start, `<script>location.replace(${JSON.stringify(address)})</script>`);
    const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
    const isGroup = process.platform !== "win32";
    const browser = spawn(
        program,
        [...prepareProfile(name, join(folder, "profile")), pathToFileURL(start).href],
        {
            cwd: folder,
            detached: isGroup,
            stdio: ["ignore", "ignore", "pipe"],
            env: {
                MESA_SHADER_CACHE_DIR: cache,
                XAUTHORITY: join(homedir(), ".Xauthority"),
                ...process.env,
                ...(process.platform === "linux" && { HOME: folder }),
                XDG_CACHE_HOME: folder,
                XDG_CONFIG_HOME: folder,
                XDG_DATA_HOME: folder,
                TMPDIR: ".", // A long path would not fit in the name of Chromium's socket.
                DBUS_SESSION_BUS_ADDRESS: "disabled:",
                MOZ_CRASHREPORTER_DISABLE: "1",
            },
        },
    );
    let complaints = "";
    browser.stderr.on("data", (text) => (complaints = (complaints + text).slice(-300)));
    browser.on("error", (error) => onEnd(error.message));
    browser.on("exit", (status, signal) =>
        onEnd(`it ended with ${signal ?? `status ${status}`}: ${complaints.trim()}`),
    );
    // All of its processes hold the pipe, so that closes when the last is gone.
    const closed = once(browser, "close").catch(() => {});

    return async () => {
        try {
            if (browser.pid) process.kill(isGroup ? -browser.pid : browser.pid, "SIGKILL");
        } catch {
            // It had ended.
        }
        await Promise.race([closed, sleep(10_000)]);
    };
}
