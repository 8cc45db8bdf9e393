// The devices of a game that a person plays, and the focus that they share.
/* exported TwDevices */

class TwDevices {
    hasFocus = true;

    /** @param {TwWindow} view */
    constructor(view) {
        const { canvas } = view;
        this.canvas = canvas;
        canvas.tabIndex = 0;
        canvas.style.cssText += `;outline: none; touch-action: none; user-select: none;
            -webkit-user-select: none; -webkit-touch-callout: none;
            -webkit-tap-highlight-color: transparent`;
        this.controls = new TwTouchControls(canvas);
        this.text = new TwTextField(canvas);
        this.keys = new TwKeys([canvas, this.text.field], this.text, this.controls);
        this.pointers = new TwPointers(view, this);
        this.pads = new TwPads(this.controls);
        this.motion = new TwMotion(canvas);

        const ours = /** @type {(EventTarget | null)[]} */ ([canvas, this.text.field]);
        for (const element of [canvas, this.text.field]) {
            twListen(element, "focus", () => this.takeFocus());
            twListen(element, "blur", (event) =>
                this.noteFocus(ours.includes(event.relatedTarget)),
            );
        }
        twListen(document, "visibilitychange", () => document.hidden && this.release());
        canvas.focus({ preventScroll: true });
        queueMicrotask(() => twEnter(() => this.noteFocus(document.hasFocus())));
    }

    /** While the game takes text, the field has the focus, even if a page gives it to the canvas. */
    takeFocus() {
        (this.text.isOn ? this.text.field : this.canvas).focus({ preventScroll: true });
        this.noteFocus(true);
    }

    /** @param {boolean} hasFocus */
    noteFocus(hasFocus) {
        if (hasFocus === this.hasFocus) return;
        this.hasFocus = hasFocus;
        _tw_web_focus(hasFocus);
        if (!hasFocus) this.release();
    }

    /** For when the events that would release them go elsewhere. */
    release() {
        this.keys.release();
        this.pointers.release();
        this.controls.release();
    }

    /** @param {boolean} on */
    setTextInput(on) {
        this.text.isOn = on;
        this.controls.setTyping(on);
        // Tab stops only at the one that keeps the focus, so that it can pass the game either way.
        this.canvas.tabIndex = on ? -1 : 0;
        this.text.field.tabIndex = on ? 0 : -1;
        // The player may be typing elsewhere on the page.
        if (this.hasFocus) this.takeFocus();
    }
}
