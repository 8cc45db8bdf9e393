// A phone's own motion sensors, which stand in for a pad's: browsers report none of those.
/* exported TwMotion */

class TwMotion {
    isOn = false;
    hasAsked = false;

    /** @param {HTMLCanvasElement} canvas */
    constructor(canvas) {
        /** @param {DeviceMotionEvent} event */
        this.listener = (event) => twEnter(() => this.read(event));
        twAtEnd(() => removeEventListener("devicemotion", this.listener));
        twListen(canvas, "touchend", () => this.askPermission());
    }

    /** @param {boolean} on */
    set(on) {
        this.isOn = on;
        if (on) addEventListener("devicemotion", this.listener);
        else removeEventListener("devicemotion", this.listener);
    }

    /** iOS asks the player, and only during a tap. */
    askPermission() {
        if (!this.isOn || this.hasAsked) return;
        this.hasAsked = true;
        const kind = /** @type {{requestPermission?: () => Promise<string>} | undefined} */ (
            window.DeviceMotionEvent
        );
        kind?.requestPermission?.().catch(() => (this.hasAsked = false));
    }

    /** @param {DeviceMotionEvent} event */
    read({ accelerationIncludingGravity: force, rotationRate: rate }) {
        const degree = Math.PI / 180;
        // The sensors' axes stay with the phone, and the game's with the picture.
        const angle = (screen.orientation?.angle ?? 0) * degree;
        const [cos, sin] = [Math.round(Math.cos(angle)), Math.round(Math.sin(angle))];
        /** @type {(isSpin: boolean, unit: number, xyz: (number | null | undefined)[]) => void} */
        const post = (isSpin, unit, xyz) => {
            if (!this.isOn || typeof xyz[0] !== "number") return; // A desktop sends one empty event.
            const [x, y, z] = xyz.map((value) => (value ?? 0) * unit);
            _tw_web_motion(isSpin, x * cos - y * sin, x * sin + y * cos, z);
        };
        // iOS gives the opposite of the standard's sign. An iPad says that it is a Mac.
        const { platform, maxTouchPoints } = navigator;
        const isIos = platform.startsWith("iP") || (platform === "MacIntel" && maxTouchPoints > 1);
        post(false, isIos ? -1 : 1, [force?.x, force?.y, force?.z]);
        post(true, degree, [rate?.alpha, rate?.beta, rate?.gamma]);
    }
}
