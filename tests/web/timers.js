// Lets a test skip the waits that the engine counts in seconds.

/** @import { Tab } from "./rig.js" */

/** Runs before the page's scripts. From then on a timer of one second ticks only by `passSeconds`. */
export function holdSeconds() {
    const { setInterval: set, clearInterval: clear } = window;
    globalThis.secondTimers = new Map();
    Object.assign(window, {
        setInterval(/** @type {() => void} */ tick, /** @type {number} */ ms) {
            if (ms !== 1000) return set(tick, ms);
            const id = set(() => {}, ms);
            secondTimers.set(id, tick);
            return id;
        },
        clearInterval(/** @type {number} */ id) {
            secondTimers.delete(id);
            clear(id);
        },
    });
}

/**
 * @param {Tab} tab
 * @param {number} seconds
 */
export function passSeconds(tab, seconds) {
    return tab.frame.evaluate((count) => {
        for (let i = 0; i < count; i++) secondTimers.forEach((tick) => tick());
    }, seconds);
}
