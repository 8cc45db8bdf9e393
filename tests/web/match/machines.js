// The machines of a match: programs on the desktop, and browsers that can use WebRTC on loopback.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { networkInterfaces } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "../launch.js";
import { NATIVE_BUILD } from "../playing.js";
import { PATIENCE_MS, TestBrowser } from "../rig.js";

/** @import { BrowserName } from "../../../tools/tickwork/node/browsers.js" */
/** @import { Tab } from "../rig.js" */

/** @typedef {{steps: number, hash: string, state: string, desyncs: number}} Report */

/** A program of the native build. */
export class Program {
    stdout = "";
    stderr = "";

    /**
     * @param {string} name
     * @param {string[]} args
     */
    constructor(name, args) {
        this.child = spawn(`${NATIVE_BUILD}/bin/${name}`, args);
        this.child.stdout.on("data", (chunk) => (this.stdout += chunk));
        this.child.stderr.on("data", (chunk) => (this.stderr += chunk));
        this.closing = once(this.child, "close");
    }

    async firstLine() {
        for (const start = Date.now(); !this.stdout.includes("\n"); await sleep(20))
            assert.ok(
                this.child.exitCode === null && Date.now() - start < PATIENCE_MS,
                this.stderr,
            );
        return this.stdout.split("\n")[0];
    }

    /** Waits for it to end well, and returns what `--report` has printed. */
    async report() {
        const timer = setTimeout(() => this.child.kill("SIGKILL"), PATIENCE_MS);
        const [status] = await this.closing;
        clearTimeout(timer);
        assert.equal(status, 0, this.stdout + this.stderr);
        return findReport(this.stdout.split("\n"));
    }
}

/**
 * @param {string[]} lines
 * @returns {Report}
 */
function findReport(lines) {
    return JSON.parse(lines.find((line) => line.startsWith('{"steps"')) ?? assert.fail(`${lines}`));
}

/**
 * Waits for a tab's game to end well, and returns what `--report` has printed.
 * @param {Tab} tab
 */
export async function reportOf(tab) {
    assert.deepEqual(await tab.ending(), { status: 0, error: "", crash: null });
    assert.deepEqual(tab.errors, []);
    return findReport(await tab.frame.evaluate(() => probe.lines));
}

/** @param {BrowserName} name */
export async function startBrowser(name) {
    assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "run this through match_test.js");
    const flags = [
        "--allow-loopback-in-peer-connection",
        "--disable-features=WebRtcHideLocalIpsWithMdns",
        "--ignore-certificate-errors",
    ];
    const preferences = {
        "media.peerconnection.ice.loopback": true,
        "media.peerconnection.ice.obfuscate_host_addresses": false,
    };
    const browser = new TestBrowser(name);
    browser.puppeteer = await launch(name, name === "chromium" ? flags : [], {
        preferences,
        display: process.env.DISPLAY,
    });
    return browser;
}

/** Runs in a page: counts the packets that come to it. */
export function countPackets() {
    const create = RTCPeerConnection.prototype.createDataChannel;
    globalThis.packetCount = 0;
    /** @param {Parameters<typeof create>} args */
    RTCPeerConnection.prototype.createDataChannel = function (...args) {
        const channel = create.apply(this, args);
        channel.addEventListener("message", () => packetCount++);
        return channel;
    };
}

/**
 * Waits until so many more packets have come to a tab that has `countPackets`.
 * @param {Tab} tab
 * @param {number} count
 */
export async function awaitPackets(tab, count) {
    const least = count + (await tab.frame.evaluate(() => packetCount));
    await tab.frame.waitForFunction(
        (n) => packetCount >= n || probe.ending,
        { polling: 20 },
        least,
    );
}
