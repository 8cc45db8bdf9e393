// Telling the game of main.c what to do.

/** @import { Tab } from "../rig.js" */

/**
 * Has one step obey all the `lines`, and does not wait for it.
 * @param {Tab} tab
 * @param {string[]} lines
 */
export async function send(tab, ...lines) {
    await tab.frame.evaluate((given) => void (globalThis.commands ??= []).push(...given), lines);
}

/**
 * The same, but it waits for that step.
 * @param {Tab} tab
 * @param {string[]} lines
 */
export async function tell(tab, ...lines) {
    await send(tab, ...lines);
    await tab.line(new RegExp(`^did ${lines.at(-1)}$`));
}

/**
 * Such as "number=1 best=0 cap=0 slots=[quick:1]", where a slot's label is the number that it holds.
 * @param {Tab} tab
 */
export async function stateOf(tab) {
    await send(tab, "print");
    return (await tab.line(/^number=.*/))[0];
}
