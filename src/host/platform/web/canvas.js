// The canvas as a window: its size in the display's own pixels, its focus, and fullscreen.
/* exported twWindow, twAddElement */

/** How long a player looks at a frozen picture before the run gives up its lost GL context. */
const TW_CONTEXT_WAIT_SECONDS = 10;

/** @type {TwWindow} */
let twWindow;

/**
 * Styles are set one by one, which a site's content security policy allows.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element | null} parent
 * @param {Tag} tag
 * @param {string} style
 */
function twAddElement(parent, tag, style) {
    const element = document.createElement(tag);
    element.style.cssText = style;
    parent?.append(element);
    return element;
}

/* exported TwWindow */
class TwWindow {
    isContextLost = false;
    /** @type {boolean | null} The game's request, while it waits for a gesture. */
    wantsFullscreen = null;
    /** @type {WakeLockSentinel | null} */
    wakeLock = null;

    /**
     * @param {HTMLCanvasElement} canvas
     * @param {boolean} hasDevices False while a walk or a replay plays.
     * @param {number} aspect The picture's width over its height, or 0 if it takes the canvas's.
     */
    constructor(canvas, hasDevices, aspect) {
        this.canvas = canvas;
        this.aspect = aspect;
        this.fullscreenElement = twHost.fullscreenElement ?? canvas.parentElement ?? canvas;
        this.cssSize = [canvas.clientWidth, canvas.clientHeight];
        this.exactSize = [0, 0];
        this.watchSize();
        this.watchContext();
        twListen(document, "fullscreenchange", () => this.noteFullscreen());
        twListen(document, "visibilitychange", () => this.keepScreenOn());
        this.keepScreenOn();
        twAtEnd(() => this.wakeLock?.release());
        this.devices = hasDevices ? new TwDevices(this) : null;
        if (this.isFullscreen()) queueMicrotask(() => twEnter(() => this.noteFullscreen()));
    }

    /** A browser need not restore a context, and may put that off while the tab is hidden. */
    watchContext() {
        let timer = 0;
        twListen(this.canvas, "webglcontextlost", () => {
            this.isContextLost = true;
            let seconds = 0;
            timer = window.setInterval(() => {
                if (!document.hidden && ++seconds >= TW_CONTEXT_WAIT_SECONDS)
                    twEnter(() => _tw_web_give_up_context());
            }, 1000);
        });
        twListen(this.canvas, "webglcontextrestored", () => {
            this.isContextLost = false;
            clearInterval(timer);
        });
        twAtEnd(() => clearInterval(timer));
    }

    watchSize() {
        const observers = ["content-box", "device-pixel-content-box"].map((box) => {
            const observer = new ResizeObserver(([entry]) => {
                const exact = entry.devicePixelContentBoxSize?.[0];
                this.cssSize = [entry.contentRect.width, entry.contentRect.height];
                this.exactSize = exact ? [exact.inlineSize, exact.blockSize] : [0, 0];
            });
            // Safari has only the first.
            if (
                box === "content-box" ||
                "devicePixelContentBoxSize" in ResizeObserverEntry.prototype
            )
                observer.observe(this.canvas, {
                    box: /** @type {ResizeObserverBoxOptions} */ (box),
                });
            return observer;
        });
        twAtEnd(() => observers.forEach((observer) => observer.disconnect()));
    }

    /**
     * Gives the canvas a pixel for each of the display's, and returns its size. That clears it, so
     * a picture must follow.
     */
    fit() {
        const { canvas } = this;
        const [width, height] = this.cssSize.map((size, axis) => {
            // Only the browser knows how it snapped the edges, but its word lags behind a zoom.
            const near = size * devicePixelRatio;
            return Math.abs(this.exactSize[axis] - near) < 2
                ? this.exactSize[axis]
                : Math.round(near);
        });
        if (width > 0 && height > 0 && (width !== canvas.width || height !== canvas.height)) {
            const { clientWidth, clientHeight } = canvas;
            canvas.width = width;
            canvas.height = height;
            // Where no style sizes it, it would grow by the density in every frame.
            if (canvas.clientWidth !== clientWidth) canvas.style.width = `${clientWidth}px`;
            if (Math.abs(canvas.clientHeight - clientHeight) > 1)
                canvas.style.height = `${clientHeight}px`;
        }
        return [canvas.width, canvas.height];
    }

    /**
     * From 0 to 1 across and down the canvas.
     * @param {MouseEvent} event
     * @returns {[number, number]}
     */
    placeOf(event) {
        const { left, top, width, height } = this.canvas.getBoundingClientRect();
        return [(event.clientX - left) / (width || 1), (event.clientY - top) / (height || 1)];
    }

    /** Someone may play for an hour with only a pad. The browser lets go when the tab is hidden. */
    keepScreenOn() {
        if (document.hidden) return;
        navigator.wakeLock?.request("screen").then(
            (lock) => {
                if (twRun.phase === "running") this.wakeLock = lock;
                else lock.release();
            },
            () => {}, // An iframe may not be allowed one.
        );
    }

    isFullscreen() {
        return !!document.fullscreenElement?.contains(this.canvas);
    }

    noteFullscreen() {
        this.wantsFullscreen = null;
        _tw_web_fullscreen(this.isFullscreen());
        if (this.isFullscreen()) this.devices?.takeFocus();
    }

    /** Call it in every frame: a browser goes fullscreen only just after a click or a key. */
    applyFullscreen() {
        const on = this.wantsFullscreen;
        if (on === null) return;
        const isPossible = document.fullscreenEnabled && on !== this.isFullscreen();
        if (isPossible && on && navigator.userActivation?.isActive === false) return;
        this.wantsFullscreen = null;
        const tellTruth = () => twEnter(() => this.noteFullscreen());
        if (!isPossible) tellTruth();
        else if (on) this.fullscreenElement.requestFullscreen().catch(tellTruth);
        else document.exitFullscreen().catch(tellTruth);
    }
}
