// What drives browser_loop.c: animation frames, a timer for a game that keeps time while it gets
// none, and the tab's being hidden or closed.
/* exported twLoop */

const twLoop = {
    hasBegun: false,
    isTimerSet: false,
    /** @type {((delayMs: number) => void) | null} */
    startTimer: null,

    /** @param {string} title */
    begin(title) {
        this.hasBegun = true;
        let request = requestAnimationFrame(function frame(nowMs) {
            request = requestAnimationFrame(frame);
            twEnter(() => _tw_web_frame(nowMs));
        });
        twAtEnd(() => cancelAnimationFrame(request));
        twListen(document, "visibilitychange", () => _tw_web_set_hidden(document.hidden));
        // Firefox cuts a closed tab's `pagehide` short if it takes long, as a thumbnail does.
        twListen(window, "beforeunload", () => _tw_web_suspend_saves());
        // A page that is kept for the Back button can be dropped with no further event.
        twListen(window, "pagehide", () => _tw_web_stop());
        const facts = { title, aspect: twWindow?.aspect ?? 0 };
        // Outside C, so that the page may call the module, and a fault of its own is no crash.
        queueMicrotask(() => twRun.phase === "running" && twHost.onStart?.(facts));
    },

    /** @param {number} delayMs It is ignored while the timer is already set. */
    setTimer(delayMs) {
        if (this.isTimerSet) return;
        this.isTimerSet = true;
        this.startTimer ??= twMakeTimer(() => {
            this.isTimerSet = false;
            twEnter(() => _tw_web_tick());
        });
        this.startTimer(delayMs);
    },
};

/**
 * A hidden page's own timers wake once a second, and later once a minute. A worker's keep time.
 * @param {() => void} wake
 * @returns {(delayMs: number) => void}
 */
function twMakeTimer(wake) {
    /** @type {(delayMs: number) => void} */
    let start = (delayMs) => {
        setTimeout(wake, delayMs);
    };
    const startInPage = start;
    const code = "onmessage = (event) => setTimeout(() => postMessage(0), event.data);";
    const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    twAtEnd(() => URL.revokeObjectURL(address));
    // A site's content security policy may forbid the worker, at once or later.
    try {
        const worker = new Worker(address);
        twAtEnd(() => worker.terminate());
        worker.onmessage = wake;
        worker.onerror = () => {
            start = startInPage;
            wake();
        };
        start = (delayMs) => worker.postMessage(delayMs);
    } catch (error) {
        console.warn(error);
    }
    return (delayMs) => start(delayMs);
}
