// Reads the browser's gamepads, tells pads.c what has changed, and makes them rumble.
/* exported TwPads */

class TwPads {
    /** @type {Map<number, {model: string, buttons: number[], axes: number[]}>} By their index. */
    seen = new Map();

    /** @param {TwTouchControls} controls */
    constructor(controls) {
        this.controls = controls;
        // A pad may leave and another take its index between two frames.
        twListen(window, "gamepaddisconnected", (event) => this.remove(event.gamepad.index));
        twAtEnd(() => this.list().forEach((pad) => this.rumble(pad.index, 0, 0, 0)));
    }

    /** @returns {Gamepad[]} */
    list() {
        try {
            return navigator.getGamepads().flatMap((pad) => (pad?.connected ? [pad] : []));
        } catch {
            return []; // The page is not secure, or its iframe is not allowed them.
        }
    }

    /** @param {number} index */
    remove(index) {
        if (this.seen.delete(index)) _tw_web_pad_removed(index);
    }

    poll() {
        const pads = this.list();
        for (const [index, { model }] of this.seen)
            if (!pads.some((pad) => pad.index === index && pad.id === model)) this.remove(index);
        for (const pad of pads) this.read(pad);
    }

    /** @param {Gamepad} pad */
    read(pad) {
        // Of an unknown layout only the first stick is trusted, and only once it moves: a wheel's
        // pedal rests at the end of an axis.
        const isStandard = pad.mapping === "standard";
        const axes = pad.axes.slice(0, isStandard ? 4 : 2);
        const buttons = pad.buttons.map((button) => button.value || +button.pressed);
        const before = this.seen.get(pad.index) ?? { buttons: [], axes: isStandard ? [] : axes };
        if (!this.seen.has(pad.index))
            twWithText(pad.id, (model) => _tw_web_pad_added(pad.index, model));
        this.seen.set(pad.index, { model: pad.id, buttons, axes });

        buttons.forEach((strength, button) => {
            if (strength === (before.buttons[button] ?? 0)) return;
            if (strength > 0.5) this.controls.setTouching(false);
            _tw_web_pad_button(pad.index, button, strength);
        });
        for (let x = 0; x + 1 < axes.length; x += 2)
            if (axes[x] !== before.axes[x] || axes[x + 1] !== before.axes[x + 1])
                _tw_web_pad_stick(pad.index, x > 0, axes[x], axes[x + 1]);
    }

    /**
     * @param {number} index
     * @param {number} heavy
     * @param {number} light
     * @param {number} seconds
     */
    rumble(index, heavy, light, seconds) {
        const longestMs = 5000; // A browser refuses a longer effect.
        const motors = this.list().find((pad) => pad.index === index)?.vibrationActuator;
        const duration = Math.min(seconds * 1000, longestMs);
        motors
            ?.playEffect?.("dual-rumble", {
                duration,
                strongMagnitude: heavy,
                weakMagnitude: light,
            })
            .catch(() => {}); // It has no such motors, or the tab is hidden.
    }
}
