// The on-screen sticks and buttons. touch_controls.c says which actions the game is reading, and
// what each should be. The elements only show them: fingers land on the canvas, so that a menu
// beneath a control keeps its taps, and a thumb can roll from one button to the next.
/* exported TwTouchControls */

/** As `tw_touch_role`. Below these are the ways of two sticks: left, right, up and down of each. */
const [TW_ROLE_BUTTON, TW_ROLE_MINOR] = [8, 9];
/** As `TW_RIGHT_CLICK`: no action, but the button that makes the next tap a right click. */
const TW_RIGHT_CLICK = 64;

// Lengths are in CSS pixels, which are about a sixth of a millimetre on any phone.
const TW_STICK_SIZE = 124;
const TW_BUTTON_SIZE = 68;
const TW_EDGE_GAP = 18;
/** How far outside a control a thumb still counts. */
const TW_REACH = 12;
/** From the bottom right corner, the easiest for a thumb first. They clear a game's bottom row. */
const TW_BUTTON_PLACES = [
    [0, 40],
    [80, 22],
    [0, 120],
    [80, 102],
];
/** Two more go the way that the screen has room. */
const TW_WIDE_PLACES = [...TW_BUTTON_PLACES, [160, 22], [160, 102]];
const TW_TALL_PLACES = [...TW_BUTTON_PLACES, [0, 200], [80, 182]];
const [TW_MINOR_WIDTH, TW_MINOR_HEIGHT, TW_MINOR_GAP] = [64, 44, 4];
const TW_MINOR_SIZE = `width: ${TW_MINOR_WIDTH}px; height: ${TW_MINOR_HEIGHT}px;`;
/** So many small buttons each have a place that no other takes, even while they are away. */
const TW_KEPT_MINORS = 6;
/** How far down a picture the scores and buttons in its top corners tend to reach. */
const TW_HUD_DEPTH = "21%";
const TW_DEAD_ZONE = 0.2;
const TW_FULL_TRAVEL = 0.7;
/** Strengths are rounded to this many, so that a thumb at rest adds nothing to a recording. */
const TW_STRENGTH_LEVELS = 32;

const TW_CONTROL_STYLE = `display: flex; align-items: center; justify-content: center;
    box-sizing: border-box; border: 2px solid #fff8; background: #0005; color: #fffd;
    box-shadow: 0 0 0 1px #0004; text-shadow: 0 1px 2px #000; text-align: center;
    overflow: hidden; overflow-wrap: anywhere; font: 600 13px/1.1 system-ui, sans-serif;`;

/**
 * @typedef {{action: number, role: number, name: string}} TwOffer
 * @typedef {{element: HTMLElement, actions: (number | undefined)[], knob?: HTMLElement}} TwControl
 * A button has one action, and a stick has a knob and one for each way.
 */

class TwTouchControls {
    isTouching = matchMedia("(hover: none) and (pointer: coarse)").matches;
    isTyping = false;
    isRightClickNext = false;
    /** @type {TwOffer[]} Those of the list that C is giving. */
    nextOffers = [];
    /** @type {TwOffer[]} */
    offers = [];
    isWide = true;
    /** @type {Map<string, TwControl>} */
    shown = new Map();
    /** @type {Map<number, number>} The place that each action's button last had. */
    places = new Map();
    /** @type {Map<number, number>} Likewise, among the small buttons. */
    minorPlaces = new Map();
    /** @type {Map<number, {key: string, x: number, y: number}>} The fingers on controls. */
    grips = new Map();
    /** @type {Map<number, number>} As last posted, by action. */
    strengths = new Map();

    /** @param {HTMLCanvasElement} canvas */
    constructor(canvas) {
        const inset = ["top", "right", "bottom", "left"]
            .map((side) => `${side}: env(safe-area-inset-${side}, 0px);`)
            .join("");
        this.root = twAddElement(
            canvas.parentElement,
            "div",
            `position: absolute; ${inset} pointer-events: none; user-select: none;
            -webkit-user-select: none`,
        );
        this.root.className = "tickwork-controls";
        this.minors = twAddElement(this.root, "div", "");
        const observer = new ResizeObserver(() => twEnter(() => this.rebuild()));
        observer.observe(canvas);
        twAtEnd(() => {
            observer.disconnect();
            this.root.remove();
        });
        this.canvas = canvas;
        this.showOrHide();
    }

    // ---- Showing -------------------------------------------------------------------------------

    /** They keep to a bar beside or above the picture, or else to the middle of its left edge. */
    arrangeMinors() {
        const { clientWidth: width, clientHeight: height } = this.canvas;
        const aspect = twWindow.aspect || width / height;
        const inset = getComputedStyle(this.root);
        const roomBeside = (width - height * aspect) / 2 - parseFloat(inset.left);
        const roomAbove = (height - width / aspect) / 2 - parseFloat(inset.top);
        const isAbove = roomAbove >= TW_MINOR_GAP + TW_MINOR_HEIGHT;
        const isInBar = isAbove || roomBeside >= TW_MINOR_GAP + TW_MINOR_WIDTH;
        const clearance = TW_STICK_SIZE + TW_EDGE_GAP + TW_REACH;
        this.minors.style.cssText = `position: absolute; left: ${TW_MINOR_GAP}px;
            top: ${isInBar ? `${TW_MINOR_GAP}px` : TW_HUD_DEPTH}; display: flex;
            gap: ${TW_MINOR_GAP}px; flex-flow: ${isAbove ? "row" : "column"} wrap;
            align-content: start; ${isAbove ? "right: 56px" : `bottom: ${clearance}px`}`;
    }

    /** @param {boolean} on Whether the latest device that the player used was the screen. */
    setTouching(on) {
        if (on === this.isTouching) return;
        this.isTouching = on;
        this.showOrHide();
    }

    /** @param {boolean} on */
    setTyping(on) {
        this.isTyping = on;
        this.showOrHide();
    }

    showOrHide() {
        this.root.hidden = !this.isTouching || this.isTyping;
        if (this.root.hidden) this.release();
    }

    showNext() {
        this.offers = this.nextOffers.splice(0);
        this.rebuild();
    }

    /** Makes the controls those of `offers`. A finger keeps hold of one that is still there. */
    rebuild() {
        this.isWide = this.canvas.clientWidth > this.canvas.clientHeight;
        this.arrangeMinors();
        for (const { element } of this.shown.values()) element.remove();
        this.minors.replaceChildren();
        // Those that are on the screen come first, and so win a place that two have had.
        const isShown = (/** @type {TwOffer} */ { action }) => +this.shown.has(`button ${action}`);
        const offers = [...this.offers].sort((a, b) => isShown(b) - isShown(a));
        this.shown.clear();
        for (const { action, role } of offers.filter(({ role }) => role < TW_ROLE_BUTTON))
            (this.shown.get(`stick ${role >> 2}`) ?? this.addStick(role >> 2)).actions[role & 3] =
                action;

        const buttons = offers.filter(({ role }) => role === TW_ROLE_BUTTON);
        const hasRightStick = this.shown.has("stick 1");
        const count = hasRightStick ? 2 : TW_WIDE_PLACES.length;
        const placed = this.place(buttons, this.places, count, 0);
        placed.forEach((offer, place) => {
            if (offer) this.addButton(offer, place, hasRightStick ? TW_STICK_SIZE + TW_REACH : 0);
        });
        const minors = offers.filter((offer) =>
            buttons.includes(offer) ? !placed.includes(offer) : offer.role === TW_ROLE_MINOR,
        );
        for (const offer of this.place(minors, this.minorPlaces, Infinity, TW_KEPT_MINORS)) {
            if (offer) this.addButton(offer, -1, 0);
            else twAddElement(this.minors, "div", TW_MINOR_SIZE);
        }
        this.isRightClickNext &&= this.shown.has(`button ${TW_RIGHT_CLICK}`);
        this.update();
    }

    /**
     * A button stays where it was, so that a thumb can learn it.
     * @param {TwOffer[]} buttons
     * @param {Map<number, number>} places The last of each action, which this updates.
     * @param {number} count How many places there are.
     * @param {number} kept How many of them wait for a button that has gone.
     */
    place(buttons, places, count, kept) {
        /** @type {(TwOffer | undefined)[]} */
        const placed = [];
        for (const offer of buttons) {
            const last = places.get(offer.action) ?? count;
            if (last < count) placed[last] ??= offer;
        }
        for (const offer of buttons.filter((button) => !placed.includes(button))) {
            let free = 0;
            while (placed[free] || (free < kept && [...places.values()].includes(free))) free++;
            if (free >= count) break;
            placed[free] = offer;
            places.set(offer.action, free);
        }
        return placed;
    }

    /** @param {number} side 0 for the left. */
    addStick(side) {
        const element = twAddElement(
            this.root,
            "div",
            `${TW_CONTROL_STYLE} position: absolute; border-radius: 50%; overflow: visible;
            width: ${TW_STICK_SIZE}px; height: ${TW_STICK_SIZE}px; bottom: ${TW_EDGE_GAP}px;
            ${side ? "right" : "left"}: ${TW_EDGE_GAP}px`,
        );
        element.setAttribute("aria-label", side ? "right stick" : "stick");
        const style = "width: 45%; height: 45%; border-radius: 50%; background: #fff6";
        /** @type {TwControl} */
        const stick = { element, actions: [], knob: twAddElement(element, "div", style) };
        this.shown.set(`stick ${side}`, stick);
        return stick;
    }

    /**
     * @param {TwOffer} offer
     * @param {number} place Or -1, for the next small one.
     * @param {number} lift Above a stick.
     */
    addButton({ action, name }, place, lift) {
        const [right, bottom] = (this.isWide ? TW_WIDE_PLACES : TW_TALL_PLACES)[place] ?? [0, 0];
        const element = twAddElement(
            place < 0 ? this.minors : this.root,
            "div",
            TW_CONTROL_STYLE +
                (place < 0
                    ? `${TW_MINOR_SIZE} font-size: 12px; border-radius: 12px`
                    : `position: absolute; border-radius: 50%; width: ${TW_BUTTON_SIZE}px;
                    height: ${TW_BUTTON_SIZE}px; right: ${TW_EDGE_GAP + right}px;
                    bottom: ${TW_EDGE_GAP + bottom + lift}px`),
        );
        element.textContent = name.replaceAll("_", " ");
        element.setAttribute("aria-label", name);
        this.shown.set(`button ${action}`, { element, actions: [action] });
    }

    // ---- Fingers -------------------------------------------------------------------------------

    /**
     * The key of the control that is nearest to the finger, if any is in reach.
     * @param {PointerEvent} event
     */
    keyAt({ clientX: x, clientY: y }) {
        let [nearest, least] = ["", TW_REACH];
        for (const [key, { element }] of this.shown) {
            const { left, top, right, bottom, width } = element.getBoundingClientRect();
            const distance =
                element.parentElement === this.minors
                    ? Math.max(left - x, x - right, top - y, y - bottom) + TW_REACH / 2
                    : Math.hypot(x - (left + right) / 2, y - (top + bottom) / 2) - width / 2;
            if (distance < least) [nearest, least] = [key, distance];
        }
        return nearest;
    }

    /**
     * Returns whether the finger is the controls'.
     * @param {PointerEvent} event
     * @param {() => boolean} isOnWidget
     */
    press(event, isOnWidget) {
        const key = this.root.hidden ? "" : this.keyAt(event);
        if (!key || isOnWidget()) return false;
        if (key === `button ${TW_RIGHT_CLICK}`) this.isRightClickNext = !this.isRightClickNext;
        this.grips.set(event.pointerId, { key, x: event.clientX, y: event.clientY });
        this.update();
        return true;
    }

    /** @param {PointerEvent} event */
    move(event) {
        const grip = this.grips.get(event.pointerId);
        if (!grip) return;
        [grip.x, grip.y] = [event.clientX, event.clientY];
        const next = this.keyAt(event);
        if (this.isThumbButton(grip.key) && this.isThumbButton(next)) grip.key = next;
        this.update();
    }

    /** @param {string} key */
    isThumbButton(key) {
        const control = this.shown.get(key);
        return control?.element.parentElement === this.root && !control.knob;
    }

    /** @param {number} id */
    lift(id) {
        if (this.grips.delete(id)) this.update();
    }

    release() {
        this.grips.clear();
        this.update();
    }

    takeRightClick() {
        const isNext = this.isRightClickNext;
        this.isRightClickNext = false;
        this.update();
        return isNext;
    }

    /**
     * Moves its knob, and returns the strengths of its four ways.
     * @param {TwControl} stick
     * @param {{x: number, y: number} | undefined} grip
     */
    steer({ element, knob }, grip) {
        const radius = TW_STICK_SIZE / 2;
        const box = grip && element.getBoundingClientRect();
        const x = box ? (grip.x - box.left - radius) / radius : 0;
        const y = box ? (grip.y - box.top - radius) / radius : 0;
        const length = Math.hypot(x, y) || Infinity;
        const travel = (Math.min(length, TW_FULL_TRAVEL) * radius) / length;
        knob?.style.setProperty("transform", `translate(${x * travel}px, ${y * travel}px)`);
        const push = Math.min((length - TW_DEAD_ZONE) / (TW_FULL_TRAVEL - TW_DEAD_ZONE), 1);
        return [-x, x, -y, y].map((way) => (Math.max(way, 0) * Math.max(push, 0)) / length);
    }

    /** Shows and posts what the fingers now hold. */
    update() {
        const wanted = new Map([...this.strengths.keys()].map((action) => [action, 0]));
        for (const [key, control] of this.shown) {
            const grip = [...this.grips.values()].find((held) => held.key === key);
            const isRightClick = control.actions[0] === TW_RIGHT_CLICK;
            const isLit = isRightClick ? this.isRightClickNext : grip && !control.knob;
            control.element.style.background = isLit ? "#fff7" : "#0005";
            const strengths = control.knob ? this.steer(control, grip) : [grip ? 1 : 0];
            control.actions.forEach((action, way) => {
                const level = Math.round(strengths[way] * TW_STRENGTH_LEVELS);
                if (action !== undefined && !isRightClick)
                    wanted.set(action, level / TW_STRENGTH_LEVELS);
            });
        }
        for (const [action, strength] of wanted)
            if (strength !== (this.strengths.get(action) ?? 0)) _tw_web_action(action, strength);
        this.strengths = wanted;
    }
}
