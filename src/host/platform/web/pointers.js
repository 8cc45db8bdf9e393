// The mouse, pens and fingers. All of them land on the canvas, and a finger is first offered to
// the on-screen controls.
/* exported TwPointers */

/** The `tw_control` for each bit of `MouseEvent.buttons`: left, right, middle, back and forward. */
const TW_MOUSE_CONTROLS = [240, 242, 241, 243, 244];
const [TW_MOUSE_LEFT, TW_MOUSE_RIGHT] = TW_MOUSE_CONTROLS;
/** What one notch of a wheel scrolls, by `WheelEvent.deltaMode`: pixels, lines and pages. */
const TW_NOTCH_LENGTHS = [100, 3, 1];
const [TW_FINGER_DOWN, TW_FINGER_MOVE, TW_FINGER_UP] = [0, 1, 2];

class TwPointers {
    buttons = 0;
    /** @type {Map<number, [number, number]>} Where each finger that the game has is. */
    fingers = new Map();
    /** @type {{id: number, button: number} | null} The finger that is also the pointer. */
    lead = null;

    /**
     * @param {TwWindow} view
     * @param {TwDevices} devices
     */
    constructor(view, devices) {
        const { canvas } = view;
        this.view = view;
        this.devices = devices;
        twListen(canvas, "pointerdown", (event) => this.press(event));
        twListen(canvas, "pointermove", (event) => this.move(event));
        twListen(canvas, "pointerup", (event) => this.lift(event));
        twListen(canvas, "pointercancel", (event) => this.lift(event));
        twListen(canvas, "wheel", (event) => this.turn(event));
        // These would open a menu, select, scroll, leave the page, or take the text field's focus.
        const unwanted = /** @type {const} */ (["contextmenu", "mousedown", "mouseup", "auxclick"]);
        for (const type of unwanted) twListen(canvas, type, (event) => event.preventDefault());
        twListen(canvas, "touchend", (event) => {
            if (event.cancelable) event.preventDefault(); // A double tap would zoom on iOS.
            devices.text.showKeyboard(canvas);
        });
    }

    /** @param {PointerEvent} event */
    press(event) {
        const { controls, text } = this.devices;
        const isFinger = event.pointerType === "touch";
        text.commit();
        this.devices.takeFocus();
        controls.setTouching(isFinger);
        // A drag goes on outside the canvas and its iframe. A script's event has nothing to capture.
        if (event.isTrusted) this.view.canvas.setPointerCapture(event.pointerId);
        if (!isFinger) return this.followMouse(event, event.buttons);

        const place = this.view.placeOf(event);
        if (controls.press(event, () => !!_tw_web_is_on_widget(...place))) return;
        const isRightClick = !this.lead && controls.takeRightClick();
        if (!isRightClick) {
            this.fingers.set(event.pointerId, place);
            _tw_web_finger(TW_FINGER_DOWN, event.pointerId, ...place);
        }
        if (this.lead || this.fingers.size > 1) return;
        this.lead = { id: event.pointerId, button: isRightClick ? TW_MOUSE_RIGHT : TW_MOUSE_LEFT };
        _tw_web_pointer(...place);
        _tw_web_control(this.lead.button, true);
    }

    /** @param {PointerEvent} event */
    move(event) {
        // A second button is reported as a move. A drag that began elsewhere presses nothing.
        if (event.pointerType !== "touch")
            return this.followMouse(event, this.buttons ? event.buttons : 0);
        this.devices.controls.move(event);
        const place = this.view.placeOf(event);
        if (this.fingers.has(event.pointerId)) {
            this.fingers.set(event.pointerId, place);
            _tw_web_finger(TW_FINGER_MOVE, event.pointerId, ...place);
        }
        if (this.lead?.id === event.pointerId) _tw_web_pointer(...place);
    }

    /** @param {PointerEvent} event */
    lift(event) {
        const isPlaced = event.type !== "pointercancel";
        if (event.pointerType !== "touch")
            return isPlaced ? this.followMouse(event, event.buttons) : this.setButtons(0);
        if (isPlaced) this.move(event);
        this.devices.controls.lift(event.pointerId);
        this.liftFinger(event.pointerId);
    }

    /** @param {number} id */
    liftFinger(id) {
        const place = this.fingers.get(id);
        if (place) _tw_web_finger(TW_FINGER_UP, id, ...place);
        this.fingers.delete(id);
        if (this.lead?.id !== id) return;
        _tw_web_control(this.lead.button, false);
        this.lead = null;
    }

    /**
     * @param {MouseEvent} event
     * @param {number} buttons
     */
    followMouse(event, buttons) {
        _tw_web_pointer(...this.view.placeOf(event));
        this.setButtons(buttons);
    }

    /** @param {number} buttons */
    setButtons(buttons) {
        TW_MOUSE_CONTROLS.forEach((control, bit) => {
            if (((buttons ^ this.buttons) >> bit) & 1)
                _tw_web_control(control, !!((buttons >> bit) & 1));
        });
        this.buttons = buttons;
    }

    /** @param {WheelEvent} event */
    turn(event) {
        if (event.ctrlKey || event.metaKey) return; // The browser's zoom.
        event.preventDefault();
        const notch = TW_NOTCH_LENGTHS[event.deltaMode];
        _tw_web_pointer(...this.view.placeOf(event));
        _tw_web_wheel(event.deltaX / notch, event.deltaY / notch);
    }

    release() {
        this.setButtons(0);
        for (const id of this.fingers.keys()) this.liftFinger(id);
        if (this.lead) this.liftFinger(this.lead.id);
    }
}
