// The button that opens the overlay, for a screen with no keys. It is an element, so that it costs
// the game's frames nothing, and so that a screen reader finds it.
/* exported twShowOverlayButton */

/** @type {HTMLElement | null} */
let twOverlayButton = null;

function twMakeGlobe() {
    const [picture, lines] = ["svg", "path"].map((tag) =>
        document.createElementNS("http://www.w3.org/2000/svg", tag),
    );
    picture.setAttribute("viewBox", "0 0 24 24");
    picture.style.cssText = "fill: none; stroke: #fff; stroke-width: 2";
    lines.setAttribute("d", "M12 3a9 9 0 0 0 0 18a9 9 0 0 0 0-18q-8 9 0 18q8-9 0-18M3 12h18");
    picture.append(lines);
    return picture;
}

/**
 * It joins the page's own buttons, if those are in a `.tickwork-tools`, or else takes a corner.
 * @param {TwDevices} devices
 */
function twMakeOverlayButton(devices) {
    const stage = devices.canvas.parentElement;
    const tools = stage?.querySelector(".tickwork-tools");
    const corner = `position: absolute; top: max(4px, env(safe-area-inset-top));
        right: max(4px, env(safe-area-inset-right)); width: 44px; height: 44px; padding: 10px;
        border: 0; border-radius: 10px; background: #0006; opacity: 0.6; cursor: pointer`;
    const button = twAddElement(null, "button", tools ? "" : corner);
    if (tools) tools.prepend(button);
    else stage?.append(button);
    button.type = "button";
    button.className = "tickwork-online";
    button.title = "Online play (F2)";
    button.append(twMakeGlobe());
    twListen(button, "mousedown", (event) => event.preventDefault()); // The game keeps the focus.
    twListen(button, "click", () => {
        devices.takeFocus();
        for (const isDown of [true, false]) _tw_web_control(twKeyControls.get("F2") ?? 0, isDown);
    });
    twAtEnd(() => button.remove());
    return button;
}

/** @param {boolean} on */
function twShowOverlayButton(on) {
    if (!twWindow.devices) return;
    twOverlayButton ??= twMakeOverlayButton(twWindow.devices);
    twOverlayButton.style.visibility = on ? "" : "hidden";
}
