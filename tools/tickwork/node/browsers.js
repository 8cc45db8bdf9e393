// Finds Chromium and Firefox, and holds the settings with which they draw by WebGL 2 on a machine
// with no GPU, and reach nothing but loopback.
import { canRun, findProgram } from "./programs.js";

/** @typedef {"chromium" | "firefox"} BrowserName */

/** Each is looked for on the PATH, and then where its installer puts it. */
const PROGRAMS = {
    chromium: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"],
    firefox: ["firefox", "firefox-esr"],
};
const INSTALLED = {
    chromium: [
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "C:/Program Files/Google/Chrome/Application/chrome.exe",
    ],
    firefox: [
        "/Applications/Firefox.app/Contents/MacOS/firefox",
        "C:/Program Files/Mozilla Firefox/firefox.exe",
    ],
};

/**
 * Returns its program's path. Throws an error that says how to get it.
 * @param {BrowserName} name
 */
export function findBrowser(name) {
    const variable = `TICKWORK_${name.toUpperCase()}`;
    const chosen = process.env[variable];
    if (chosen && !canRun(chosen)) throw new Error(`${variable} is ${chosen}, which cannot be run`);
    const path = chosen || findProgram(PROGRAMS[name], INSTALLED[name]);
    if (path) return path;
    const debianPackage = name === "firefox" ? "firefox-esr" : name;
    throw new Error(
        `${name} is not on the PATH. Install it (on Debian: apt install ${debianPackage}), ` +
            `or set ${variable} to its program`,
    );
}

export const CHROMIUM_FLAGS = [
    "--no-first-run",
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-update",
    "--disable-extensions",
    "--disable-quic",
    "--disable-sync",
    "--mute-audio",
    "--no-proxy-server",
    "--password-store=basic",
    "--use-mock-keychain",
    // The first rule that matches counts. No page of ours uses HTTPS.
    "--host-resolver-rules=MAP *:443 ~NOTFOUND, MAP 127.0.0.1 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND",
    "--enable-gpu",
    "--ignore-gpu-blocklist",
    // The system's driver, as on the desktop. Chromium's own software one rounds edges otherwise.
    ...(process.platform === "linux" ? ["--use-angle=gl-egl"] : []),
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []), // It refuses to start as root without.
];

export const FIREFOX_PREFERENCES = {
    "webgl.force-enabled": true,
    "network.dns.disabled": true,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "network.manage-offline-status": false,
    "app.normandy.enabled": false,
    "app.update.disabledForTesting": true,
    "browser.aboutwelcome.enabled": false,
    "browser.newtabpage.enabled": false,
    "browser.preonboarding.enabled": false,
    "browser.shell.checkDefaultBrowser": false,
    "browser.startup.homepage_override.mstone": "ignore",
    "datareporting.policy.dataSubmissionEnabled": false,
    "dom.ipc.processPrelaunch.enabled": false,
    "media.volume_scale": "0.0",
};
