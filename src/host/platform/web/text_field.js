// Typed text. It comes through a real field, as only that opens an input method or a phone's
// keyboard. The field is unseen, except while it holds text that is still being composed.
/* exported TwTextField */

/** It always holds this, or a phone would not report Backspace. */
const TW_FIELD_PADDING = "\u200b";

class TwTextField {
    isOn = false;
    isComposing = false;

    /** @param {HTMLCanvasElement} canvas */
    constructor(canvas) {
        // At the top, a phone's keyboard does not cover it. iOS zooms in on text under 16px.
        const field = twAddElement(
            canvas.parentElement,
            "input",
            `position: absolute; left: 20%; top: calc(8px + env(safe-area-inset-top)); width: 60%;
            box-sizing: border-box; padding: 6px 10px; border: 0; border-radius: 6px; outline: none;
            font: 18px system-ui, sans-serif; color: #fff; background: #222; opacity: 0;
            pointer-events: none`,
        );
        this.field = field;
        twAtEnd(() => field.remove());
        field.tabIndex = -1;
        field.spellcheck = false;
        field.value = TW_FIELD_PADDING;
        field.setAttribute("aria-label", "Text for the game");
        for (const help of ["autocomplete", "autocorrect", "autocapitalize"])
            field.setAttribute(help, "off");
        twListen(field, "compositionstart", () => this.setComposing(true));
        twListen(field, "compositionend", () => this.setComposing(false));
        twListen(field, "input", () => this.flush());
        twListen(field, "focus", () => this.isComposing || this.flush());
    }

    /** @param {boolean} on */
    setComposing(on) {
        this.isComposing = on;
        this.field.style.opacity = on ? "1" : "0";
        this.flush();
    }

    flush() {
        if (this.isComposing) return;
        const { value } = this.field;
        this.field.value = TW_FIELD_PADDING;
        this.field.setSelectionRange(1, 1);
        if (!this.isOn) return;
        if (value === "") {
            for (const isDown of [true, false])
                _tw_web_control(twKeyControls.get("Backspace") ?? 0, isDown);
        }
        // In pieces, as what is pasted may be larger than the stack.
        for (const piece of value.replace(TW_FIELD_PADDING, "").match(/.{1,256}/gsu) ?? [])
            twWithText(piece, _tw_web_text);
    }

    /** Takes a word that is half composed as it stands, before a tap acts on the text. */
    commit() {
        if (!this.isComposing) return;
        this.isComposing = false;
        this.field.style.opacity = "0";
        this.flush();
    }

    /**
     * A phone opens its keyboard only for a focus that moves during a tap.
     * @param {HTMLCanvasElement} canvas
     */
    showKeyboard(canvas) {
        if (!this.isOn) return;
        canvas.focus({ preventScroll: true });
        this.field.focus({ preventScroll: true });
    }
}
