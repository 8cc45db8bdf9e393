// The keyboard: keys by their place, and which of them are left to the browser.
/* exported TwKeys */

const TW_FIRST_KEY = 4;
const TW_FIRST_MODIFIER = 224;

/** The `tw_control` of each `KeyboardEvent.code`. The lists are in the order of USB's usages. */
const twKeyControls = (() => {
    const digits = [..."1234567890"];
    const plain = [
        ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `Key${letter}`),
        ...digits.map((digit) => `Digit${digit}`),
        "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash IntlHash",
        "Semicolon Quote Backquote Comma Period Slash CapsLock",
        "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PrintScreen ScrollLock Pause",
        "Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp",
        "NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter",
        ...digits.map((digit) => `Numpad${digit}`),
        "NumpadDecimal IntlBackslash ContextMenu",
    ].flatMap((codes) => codes.split(" "));
    const modifiers = ["Left", "Right"].flatMap((side) =>
        ["Control", "Shift", "Alt", "Meta"].map((name) => name + side),
    );
    return new Map([
        ...plain.map((code, i) => /** @type {const} */ ([code, TW_FIRST_KEY + i])),
        ...modifiers.map((code, i) => /** @type {const} */ ([code, TW_FIRST_MODIFIER + i])),
    ]);
})();

/** Reload, the address bar, fullscreen and the developer's tools. */
const TW_BROWSER_KEYS = /^F(5|6|11|12)$/;
const TW_SCROLLING_KEYS = /^(Arrow(Up|Down)|Space|Home|End)$/;
const TW_SHORTCUT_MODIFIERS = /^(Control|Alt|Meta)/;

class TwKeys {
    /** @type {Set<string>} The codes of those that the game holds. */
    held = new Set();

    /**
     * @param {HTMLElement[]} elements Those that can have the game's focus.
     * @param {TwTextField} text
     * @param {TwTouchControls} controls
     */
    constructor(elements, text, controls) {
        this.text = text;
        this.controls = controls;
        for (const element of elements) {
            twListen(element, "keydown", (event) => this.press(event));
            twListen(element, "keyup", (event) => this.lift(event));
        }
    }

    /** @param {KeyboardEvent} event A phone's keyboard names its few keys, but has no places. */
    codeOf(event) {
        return twKeyControls.has(event.code) || !/^(Enter|Backspace)$/.test(event.key)
            ? event.code
            : event.key;
    }

    /**
     * @param {string} code
     * @param {boolean} isDown
     */
    set(code, isDown) {
        const control = twKeyControls.get(code);
        if (!control || isDown === this.held.has(code)) return;
        if (isDown) this.held.add(code);
        else this.held.delete(code);
        _tw_web_control(control, isDown);
    }

    /** @param {string} code */
    isBound(code) {
        return !!_tw_web_is_bound(twKeyControls.get(code) ?? 0);
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        const code = this.codeOf(event);
        const composingKeyCode = 229; // Safari's only sign, on the key that ends a composition.
        if (event.isComposing || event.keyCode === composingKeyCode) return;
        this.liftStaleModifiers(event);
        if (!twKeyControls.has(code) || (TW_BROWSER_KEYS.test(code) && !this.isBound(code))) return;
        // The keyboard's way out. Tab after Escape would not do: a pause menu is used that way.
        if (code === "Tab" && this.held.has("Escape")) return;
        if (!this.text.isOn) this.controls.setTouching(false);
        if (!this.isLeftToBrowser(event, code)) event.preventDefault();
        this.set(code, true);
    }

    /**
     * @param {KeyboardEvent} event
     * @param {string} code
     */
    isLeftToBrowser(event, code) {
        if (this.text.isOn && ([...event.key].length === 1 || event.key === "Dead")) return true;
        if (this.text.isOn && code === "Backspace") return false; // The field would report it again.
        if (TW_SHORTCUT_MODIFIERS.test(code)) return !this.isBound(code);
        if (!(event.ctrlKey || event.altKey || event.metaKey) || TW_SCROLLING_KEYS.test(code))
            return false;
        // In a game that crouches by Ctrl, Ctrl+S is to crouch and walk, not to save the page.
        const modifiers = [...this.held].filter((held) => TW_SHORTCUT_MODIFIERS.test(held));
        return !(modifiers.length && [code, ...modifiers].every((key) => this.isBound(key)));
    }

    /** @param {KeyboardEvent} event */
    lift(event) {
        const code = this.codeOf(event);
        // Alone, Alt opens the browser's menu as it comes up.
        if (code.startsWith("Alt") && this.isBound(code)) event.preventDefault();
        this.set(code, false);
        if (code.startsWith("Meta")) this.liftPlainKeys();
        this.liftStaleModifiers(event);
    }

    /** macOS does not report a key that comes up while Command is down. */
    liftPlainKeys() {
        for (const code of this.held)
            if ((twKeyControls.get(code) ?? 0) < TW_FIRST_MODIFIER) this.set(code, false);
    }

    /** @param {KeyboardEvent} event The system keeps the releases of its own shortcuts. */
    liftStaleModifiers(event) {
        for (const code of this.held) {
            const name = /^(Control|Shift|Alt|Meta)/.exec(code)?.[0];
            const isAltGraph = code === "AltRight" && event.getModifierState("AltGraph");
            if (!name || code === event.code || event.getModifierState(name) || isAltGraph)
                continue;
            this.set(code, false);
            if (name === "Meta") this.liftPlainKeys();
        }
    }

    release() {
        for (const code of this.held) this.set(code, false);
    }
}
