// A browser's sound device, for speaker.c: an AudioContext with one node, the worklet. As a library,
// it is left out of a game that has no sounds.

function twMakeAudioContext() {
    if (!globalThis.AudioWorkletNode)
        throw new Error("a browser has AudioWorklet only on https and on localhost");
    const context = new AudioContext({ latencyHint: "interactive" });
    if (context.sampleRate >= 8000 && context.sampleRate <= 384000) return context;
    context.close(); // The mixer has no such rate, so the browser must convert.
    return new AudioContext({ latencyHint: "interactive", sampleRate: 48000 });
}

/** As `Module.makeAudioContext`. Safari may start only a context that is resumed in a gesture. */
function twUnlockAudioContext() {
    try {
        const context = twMakeAudioContext();
        context.resume().catch(() => {});
        return context;
    } catch {
        return undefined; // tw_output_open tries again, and says why it cannot.
    }
}

/**
 * @param {AudioContext} context
 * @param {number[]} calls Those of `tw_worklet_calls`, as indices in the module's table.
 * @returns {TwOutput}
 */
function twOpenOutput(context, calls) {
    /** A device whose clock stands for this many updates is gone, whatever the browser says. */
    const MOST_STALLED_UPDATES = 120;
    const FADE_SECONDS = 0.01;
    const MOST_END_MS = 10000;
    const GESTURES = ["pointerdown", "pointerup", "touchend", "keydown"];

    const fader = new GainNode(context);
    /** @type {AudioWorkletNode | null} */
    let node = null;
    /** What was posted before there was a node. @type {TwSoundMessage[]} */
    const early = [];
    let isClosed = false;
    let clock = 0;
    let stalledUpdates = 0;
    /** After a click, the sounds that open a game wait for the device, which is about to start. */
    let isStarting = navigator.userActivation?.hasBeenActive ?? true;

    // A browser lets sound start only once the page is used, and a phone stops it for a call.
    function resume() {
        if (context.state !== "running" && !isClosed) context.resume().catch(() => {});
    }

    function close() {
        if (isClosed) return;
        isClosed = true;
        early.length = 0;
        for (const type of GESTURES) removeEventListener(type, resume, true);
        document.removeEventListener("visibilitychange", resume);
        fader.gain.setTargetAtTime(0, context.currentTime, FADE_SECONDS / 3);
        setTimeout(endMixer, 200);
    }

    /**
     * Chromium keeps a node, its listeners and its worklet for ever, unless the processor ends
     * before the context is closed. That takes a device that is running.
     */
    function endMixer() {
        const timer = setTimeout(finish, node && context.state === "running" ? MOST_END_MS : 0);
        function finish() {
            clearTimeout(timer);
            if (node) node.onprocessorerror = node.port.onmessage = null;
            context.close().catch(() => {});
        }
        if (node) node.port.onmessage = finish;
        node?.port.postMessage(null);
    }

    /** @param {unknown} cause */
    function giveUp(cause) {
        if (!isClosed) console.warn(`there is no sound: ${cause}`);
        close();
    }

    /** @param {TwSoundMessage} message */
    function send(message) {
        if (node) node.port.postMessage(message, [message.bytes.buffer]);
        else if (!isClosed) early.push(message);
    }

    async function connect() {
        // Unlike a Blob's URL, this also loads in a sandboxed frame.
        const source = encodeURIComponent(`(${twRegisterProcessor})();`);
        await context.audioWorklet.addModule(`data:text/javascript,${source}`);
        if (isClosed) return;
        /** @type {TwProcessorOptions} */
        const processorOptions = {
            module: Module.wasm,
            calls,
            resizeHeap: Object.keys(wasmImports).find(
                (name) => wasmImports[name] === _emscripten_resize_heap,
            ),
        };
        node = new AudioWorkletNode(context, "tickwork", {
            numberOfInputs: 0,
            outputChannelCount: [2],
            processorOptions,
        });
        node.onprocessorerror = (event) => giveUp(event.message ?? "the mixer has failed");
        node.connect(fader).connect(context.destination);
        early.splice(0).forEach(send);
    }

    for (const type of GESTURES) addEventListener(type, resume, true);
    document.addEventListener("visibilitychange", resume);
    resume();
    connect().catch(giveUp);

    return {
        close,
        send,
        isHeard() {
            const isMoving = node !== null && context.currentTime > clock;
            clock = context.currentTime;
            stalledUpdates = isMoving ? 0 : stalledUpdates + 1;
            isStarting &&= !isMoving;
            const isRunning = isStarting || (node !== null && context.state === "running");
            return !isClosed && isRunning && stalledUpdates < MOST_STALLED_UPDATES;
        },
    };
}

addToLibrary({
    $twMakeAudioContext: twMakeAudioContext,
    $twUnlockAudioContext: twUnlockAudioContext,
    $twUnlockAudioContext__postset: "Module.makeAudioContext = twUnlockAudioContext;",
    $twOpenOutput: twOpenOutput,
    $twOpenOutput__deps: ["$twRegisterProcessor", "$wasmTable", "emscripten_resize_heap"],
    $twOutput: null,

    /** @type {(calls: number) => void} */
    tw_output_open: (calls) => {
        try {
            const context = twHost.audioContext ?? twMakeAudioContext();
            twOutput = twOpenOutput(context, [...HEAP32.subarray(calls / 4, calls / 4 + 3)]);
            twHost.audioContext = undefined; // The output closes it, after a fade.
            twAtEnd(twOutput.close);
        } catch (error) {
            console.warn(`there is no sound: ${/** @type {Error} */ (error).message}`);
        }
    },
    tw_output_open__deps: [
        "$twMakeAudioContext",
        "$twUnlockAudioContext",
        "$twOpenOutput",
        "$twOutput",
    ],

    tw_output_close: () => twOutput?.close(),

    tw_output_is_heard: () => twOutput?.isHeard() ?? false,

    /** @type {(receiver: number, bytes: number, size: number) => void} */
    tw_output_post: (receiver, bytes, size) =>
        twOutput?.send({ receiver, bytes: HEAPU8.slice(bytes, bytes + size) }),
});
