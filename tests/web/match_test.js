// Runs match/cases.js with a network of its own, which has only loopback. WebRTC would otherwise
// offer, and send from, each of this machine's addresses.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { it } from "node:test";
import { startDisplay } from "./launch.js";
import { ROOT } from "./rig.js";

// The end of the first process in there ends all that it has started.
const ISOLATE = ["--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"];

const skip =
    spawnSync("unshare", [...ISOLATE, "true"]).status !== 0 && "this user can make no namespace";

it("plays matches between desktops and both browsers", { skip }, async (t) => {
    // A browser offers only the address of its default route.
    const script = `PATH=$PATH:/usr/sbin
        ip link set lo up && ip route add default dev lo src 127.0.0.1 && "$@"`;
    const node = [process.execPath, "--test-reporter=spec", `${ROOT}/tests/web/match/cases.js`];
    // From in there, a new display could not see which numbers are taken.
    const env = { ...process.env, DISPLAY: await startDisplay() };
    const child = spawn("unshare", [...ISOLATE, "sh", "-c", script, "sh", ...node], {
        env,
        stdio: ["ignore", "pipe", "inherit"],
    });
    const [output, [status]] = await Promise.all([text(child.stdout), once(child, "close")]);
    for (const line of output.trim().split("\n")) t.diagnostic(line);
    assert.equal(status, 0);
});
