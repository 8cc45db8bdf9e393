// The functions that C calls, as browser.h describes them. Each hands over to one of the scripts
// beside this, which are linked into the same scope.

// What those scripts use of Emscripten's own library.
extraLibraryFuncs.push("$FS", "$UTF8ToString", "$stackSave", "$stackRestore");
extraLibraryFuncs.push("$stringToUTF8OnStack", "$ExitStatus");

addToLibrary({
    /** @type {(title: number) => void} */
    tw_js_begin_loop: (title) => twLoop.begin(UTF8ToString(title)),
    /** @type {(delayMs: number) => void} */
    tw_js_set_timer: (delayMs) => twLoop.setTimer(delayMs),
    /** @type {(where: number, path: number) => void} */
    tw_js_note_crash: (where, path) => twNoteCrash(UTF8ToString(where), UTF8ToString(path)),
    /** @type {(cause: number, isNullAccess: number) => void} */
    tw_js_crash: (cause, isNullAccess) => {
        twCrash(UTF8ToString(cause), !!isNullAccess);
        throw new ExitStatus();
    },

    tw_js_has_canvas: () => !!twHost.canvas,
    /** @type {(hasDevices: number, aspect: number) => void} */
    tw_js_open_window: (hasDevices, aspect) => {
        const canvas = /** @type {HTMLCanvasElement} */ (twHost.canvas);
        twWindow = new TwWindow(canvas, !!hasDevices, aspect);
    },
    /** @type {(size: number) => void} */
    tw_js_fit_canvas: (size) => HEAP32.set(twWindow.fit(), size >>> 2),
    tw_js_is_visible: () => !document.hidden && !twWindow.isContextLost,
    /** @type {(on: number) => void} */
    tw_js_request_fullscreen: (on) => {
        twWindow.wantsFullscreen = !!on;
    },
    tw_js_apply_fullscreen: () => twWindow.applyFullscreen(),

    /** @type {(on: number) => void} */
    tw_js_set_text_input: (on) => twWindow.devices?.setTextInput(!!on),
    tw_js_poll_pads: () => twWindow.devices?.pads.poll(),
    /** @type {(index: number, heavy: number, light: number, seconds: number) => void} */
    tw_js_rumble: (index, heavy, light, seconds) =>
        twWindow.devices?.pads.rumble(index, heavy, light, seconds),
    /** @type {(on: number) => void} */
    tw_js_set_motion: (on) => twWindow.devices?.motion.set(!!on),

    /** @type {(action: number, role: number, name: number) => void} */
    tw_js_offer_control: (action, role, name) => {
        twWindow.devices?.controls.nextOffers.push({ action, role, name: UTF8ToString(name) });
    },
    tw_js_show_controls: () => twWindow.devices?.controls.showNext(),
});
