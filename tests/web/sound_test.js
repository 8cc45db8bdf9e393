// Sound in a browser, by what the game's worklet really plays: a second worklet records it. Times are
// by the audio context's own clock, so a loaded machine changes no sample.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { printed } from "./playing.js";
import { stateOf, tell } from "./puppet/puppet.js";
import { ROOT, browserTests } from "./rig.js";

/** @import { Tab } from "./rig.js" */

/**
 * A mono WAV at 48,000 Hz.
 * @param {number[]} samples From -32768 to 32767.
 */
function wav(samples) {
    const head = "52494646ffffffff57415645666d7420100000000100010080bb0000007701000200100064617461";
    const size = new Uint32Array([2 * samples.length]);
    const file = Buffer.concat([
        Buffer.from(head, "hex"),
        Buffer.from(size.buffer),
        Buffer.from(new Int16Array(samples).buffer),
    ]);
    file.writeUInt32LE(file.length - 8, 4);
    return file;
}

/** 20 ms in which no two samples are alike, and none is 0. */
const RAMP = Array.from({ length: 960 }, (_, i) => 1000 + 16 * i);
const files = {
    "/assets/ramp.wav": wav(RAMP),
    // Streamed: it starts with 11 s of 400 Hz, at half scale.
    "/assets/long.ogg": readFileSync(`${ROOT}/tests/host/audio/files/long.ogg`),
};

/** Runs before the page's scripts. The device has the rate in the address, or else 48,000 Hz. */
function installTape() {
    const recorder = `
        let memory;
        WebAssembly.Instance = new Proxy(WebAssembly.Instance, {construct(Instance, given) {
            const instance = new Instance(...given);
            memory = Object.values(instance.exports).find((e) => e instanceof WebAssembly.Memory);
            return instance;
        }});
        registerProcessor("tape", class extends AudioWorkletProcessor {
            samples = [];
            constructor() {
                super();
                this.port.onmessage = () => {
                    const words = new Int32Array(memory.buffer);
                    let end = words.length;
                    while (words[--end] === 0);
                    this.port.postMessage(4 * end);
                };
            }
            process([[left = new Float32Array(128)]]) {
                if (this.samples.push(...left) < 1024) return true;
                this.port.postMessage({samples: this.samples.splice(0), end: currentFrame + 128,
                                       ms: Date.now()});
                return true;
            }
        });`;
    const sampleRate = Number(new URLSearchParams(location.search).get("rate") ?? 48000);
    globalThis.AudioContext = class extends AudioContext {
        constructor() {
            super({ sampleRate });
            const empty = { firstFrame: 0, messagesPosted: 0, usedBytes: async () => 0 };
            globalThis.tape = { context: this, samples: [], pieces: [], ...empty };
            const worklet = this.audioWorklet;
            const addModule = worklet.addModule.bind(worklet);
            worklet.addModule = (url) =>
                addModule(`data:text/javascript,${encodeURIComponent(recorder)}`).then(() =>
                    addModule(url),
                );
        }
    };
    const Node = AudioWorkletNode;
    globalThis.AudioWorkletNode = class extends Node {
        /** @param {ConstructorParameters<typeof Node>} given */
        constructor(...given) {
            super(...given);
            const post = this.port.postMessage.bind(this.port);
            this.port.postMessage = (/** @type {[unknown, any]} */ ...message) => {
                tape.messagesPosted++;
                post(...message);
            };
            const node = new Node(tape.context, "tape");
            this.connect(node).connect(tape.context.destination);
            /** @type {(bytes: number) => void} */
            let answer = () => {};
            tape.usedBytes = () =>
                new Promise((resolve) => {
                    answer = resolve;
                    node.port.postMessage(null);
                });
            node.port.onmessage = ({ data }) => {
                if (typeof data === "number") return answer(data);
                tape.pieces.push([tape.samples.push(...data.samples), data.ms]);
                tape.firstFrame = data.end - tape.samples.length;
            };
        }
    };
}

/**
 * Waits until the game is heard.
 * @param {Tab} tab
 */
async function whenPlaying(tab) {
    await tab.waitFor(() => globalThis.tape?.samples.length > 0);
    const before = await tab.frame.evaluate(() => tape.messagesPosted);
    await tab.frame.waitForFunction((count) => tape.messagesPosted > count + 1, {}, before);
}

/**
 * `count` samples from the first at or after `from` that is not silent, and that one's place.
 * @param {Tab} tab
 * @param {number} from
 * @param {number} count
 */
async function nextSound(tab, from, count) {
    const found = await tab.frame.waitForFunction(
        (start, length) => {
            const at = tape.samples.findIndex((sample, i) => i >= start && sample !== 0);
            const samples = tape.samples.slice(at, at + length);
            return at >= 0 && samples.length === length && { at, samples };
        },
        { polling: 20 },
        from,
        count,
    );
    return /** @type {{at: number, samples: number[]}} */ (await found.jsonValue());
}

/**
 * Whether all of `samples` are one tone of 400 Hz at half scale: any two of a sine give the next.
 * @param {number[]} samples
 * @param {number} rate
 */
function isTheTone(samples, rate) {
    const period = rate / 400;
    const amplitudeAt = (/** @type {number} */ i) => {
        const quarter = Math.round(period / 4);
        const angle = (2 * Math.PI * quarter) / period;
        const cosine = (samples[i + quarter] - samples[i] * Math.cos(angle)) / Math.sin(angle);
        return Math.hypot(samples[i], cosine);
    };
    return samples.slice(Math.ceil(period)).every((_, i) => Math.abs(amplitudeAt(i) - 0.5) < 0.04);
}

/**
 * A machine so loaded that the game stands for a second pauses its sound, as it should. So what
 * needs the game to keep up must hold in one of several tries.
 * @param {() => Promise<boolean>} holds
 */
async function inSomeTry(holds) {
    for (let tries = 0; tries < 8; tries++) if (await holds()) return true;
    return false;
}

browserTests("sound", (browser) => {
    it("plays a sound's own samples, within 50 ms, and then after a suspension", async (t) => {
        const tab = await browser.open(t, "puppet", { files, prepare: installTape, iframe: true });
        await whenPlaying(tab);
        /** In milliseconds, from before the step that asks for it; or Infinity if it is not right. */
        const delay = async () => {
            const from = await tab.frame.evaluate(() => tape.samples.length);
            const asked = await tab.frame.evaluate(
                () =>
                    new Promise((resolve) => {
                        const shift = () => {
                            resolve(tape.context.currentTime * 48000 - tape.firstFrame);
                            globalThis.commands = [];
                            return "play ramp.wav";
                        };
                        globalThis.commands = Object.assign([], { shift });
                    }),
            );
            const { at, samples } = await nextSound(tab, from, RAMP.length + 10);
            // Its first sample is faded to 0, and all of its first and last 2 ms are ramped.
            assert.deepEqual(
                samples.slice(199, 799).map((sample) => sample * 32768),
                RAMP.slice(200, 800),
            );
            assert.ok(samples.slice(RAMP.length).every((sample) => sample === 0));
            const ms = (at - asked) / 48;
            t.diagnostic(`delay: ${ms.toFixed(1)} ms`);
            return ms;
        };
        assert.ok(await inSomeTry(async () => (await delay()) < 50));

        await tab.frame.evaluate(() => tape.context.suspend());
        await tell(tab, "next-step", "play ramp.wav", "next-step", "print");
        const [posted, length] = await tab.frame.evaluate(() => [
            tape.messagesPosted,
            tape.samples.length,
        ]);
        await tell(tab, "music long.ogg");
        assert.equal(await tab.frame.evaluate(() => tape.messagesPosted), posted);
        await tab.page.keyboard.press("x");
        // The request was dropped, and the music fades in.
        assert.ok(
            (await nextSound(tab, length, 2000)).samples.some((sample, i) => i < 200 && sample < 0),
        );

        await tab.stop();
        await tab.waitFor(() => tape.context.state === "closed");
        assert.deepEqual(tab.errors, []);
    });

    it("streams through a slow frame, pauses for a frozen one, and leaks nothing", async (t) => {
        const rate = 22050;
        const query = `?rate=${rate}`;
        const tab = await browser.open(t, "puppet", { files, prepare: installTape, query });
        await whenPlaying(tab);

        /** What was played while the main thread was busy for so long. @param {number} ms */
        const playedWhileBusy = async (ms) => {
            await tell(tab, "quiet", "next-step", "music long.ogg");
            await nextSound(tab, await tab.frame.evaluate(() => tape.samples.length), rate / 5);
            const [start, end] = await tab.frame.evaluate((length) => {
                const now = Date.now();
                while (Date.now() < now + length);
                return [now, Date.now()];
            }, ms);
            await tab.frame.waitForFunction((at) => tape.pieces.some(([, ms]) => ms > at), {}, end);
            return tab.frame.evaluate(
                (from, to) => {
                    const within = tape.pieces.filter(([, ms]) => ms >= from && ms <= to);
                    return tape.samples.slice(within[0]?.[0] ?? 0, within.at(-1)?.[0] ?? 0);
                },
                start,
                end,
            );
        };
        const playsOn = async () => {
            const samples = await playedWhileBusy(300);
            return samples.length > 0.15 * rate && isTheTone(samples, rate);
        };
        assert.ok(await inSomeTry(playsOn));
        const pauses = async () => {
            const samples = await playedWhileBusy(1800);
            return samples.length > 1000 && samples.slice(-1000).every((sample) => sample === 0);
        };
        assert.ok(await inSomeTry(pauses));
        await nextSound(tab, await tab.frame.evaluate(() => tape.samples.length), 100);

        // A stream takes about 100 KB while it plays, and a few may be fading at once.
        const change = ["quiet", "next-step", "music long.ogg", "play ramp.wav", "next-step"];
        const before = await tab.frame.evaluate(() => tape.usedBytes());
        await tell(tab, ...Array(40).fill(change).flat(), "print");
        const growth = (await tab.frame.evaluate(() => tape.usedBytes())) - before;
        assert.ok(growth < 1_000_000, `the mixer has taken ${growth} more bytes`);
    });

    it("opens the device within the click that starts each run", async (t) => {
        const prepare = () => {
            globalThis.AudioContext = class extends AudioContext {
                constructor() {
                    super();
                    probe.lines.push(`opened in ${window.event?.type}`);
                }
            };
        };
        const tab = await browser.open(t, "puppet", { prepare });
        await tab.stop();
        await tab.frame.click("#play");
        await stateOf(tab);
        assert.deepEqual(await printed(tab, /^opened/), ["opened in click", "opened in click"]);
    });

    it("plays on silently with no AudioWorklet", async (t) => {
        const prepare = () => Reflect.deleteProperty(globalThis, "AudioWorkletNode");
        const tab = await browser.open(t, "puppet", { files, prepare });
        await tell(tab, "play ramp.wav", "music long.ogg", "play missing.wav");
        await tab.line(/missing\.wav/);
        assert.match(await stateOf(tab), /^number=0/);
        assert.match(tab.output.join("\n"), /there is no sound: .* https/);
        assert.deepEqual(tab.errors, []);
    });
});
