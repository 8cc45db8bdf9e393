// The button that opens the overlay, for a screen with no keys. It is an element, so that it costs
// the game's frames nothing, and so that a screen reader finds it.
/* exported twShowOverlayButton */

/** @type {HTMLElement | null} */
let twOverlayButton = null;

/** @param {TwDevices} devices */
function twMakeOverlayButton(devices) {
    // The middle of an edge is clear of the thumbs, and of the page's own buttons. The clamp picks
    // the top edge of a wide screen and the bottom of a tall one.
    const button = twAddElement(
        devices.canvas.parentElement,
        "button",
        `position: absolute; left: 50%; transform: translateX(-50%); padding: 0 8px; height: 44px;
        top: clamp(env(safe-area-inset-top, 0px), (100vh - 100vw) * 999,
            100% - 44px - env(safe-area-inset-bottom, 0px));
        border: 0; background: none; cursor: pointer; touch-action: manipulation;
        user-select: none; -webkit-user-select: none`,
    );
    button.type = "button";
    button.className = "tickwork-online";
    button.title = "Play online (F2)";
    twAddElement(
        button,
        "span",
        `padding: 3px 9px; border: 1px solid #fff5; border-radius: 12px; background: #0006;
        color: #fffb; font: 600 12px system-ui, sans-serif`,
    ).textContent = "Online";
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
    twOverlayButton.style.display = on ? "" : "none";
}
