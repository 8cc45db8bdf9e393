// The functions that C calls, as browser.h describes them. Each hands over to one of the scripts
// beside this, which are linked into the same scope.

// What those scripts use of Emscripten's own library.
extraLibraryFuncs.push("$FS", "$UTF8ToString", "$stackSave", "$stackRestore");
extraLibraryFuncs.push("$stringToUTF8OnStack", "$ExitStatus");

addToLibrary({
    tw_js_begin_loop: (/** @type {number} */ title) => twLoop.begin(UTF8ToString(title)),
    tw_js_set_timer: (/** @type {number} */ delayMs) => twLoop.setTimer(delayMs),
    tw_js_note_crash: (/** @type {number} */ where, /** @type {number} */ path) =>
        twNoteCrash(UTF8ToString(where), UTF8ToString(path)),
    tw_js_crash: (/** @type {number} */ cause, /** @type {number} */ isNullAccess) => {
        twCrash(UTF8ToString(cause), !!isNullAccess);
        throw new ExitStatus();
    },

    tw_js_has_canvas: () => !!twHost.canvas,
    tw_js_open_window: (/** @type {number} */ hasDevices) => {
        twWindow = new TwWindow(/** @type {HTMLCanvasElement} */ (twHost.canvas), !!hasDevices);
    },
    tw_js_fit_canvas: (/** @type {number} */ size) => HEAP32.set(twWindow.fit(), size >>> 2),
    tw_js_is_visible: () => !document.hidden && !twWindow.isContextLost,
    tw_js_request_fullscreen: (/** @type {number} */ on) => {
        twWindow.wantsFullscreen = !!on;
    },
    tw_js_apply_fullscreen: () => twWindow.applyFullscreen(),

    tw_js_set_text_input: (/** @type {number} */ on) => twWindow.devices?.setTextInput(!!on),
    tw_js_release_input: () => twWindow.devices?.release(),
    tw_js_poll_pads: () => twWindow.devices?.pads.poll(),
    tw_js_rumble: (
        /** @type {number} */ index,
        /** @type {number} */ heavy,
        /** @type {number} */ light,
        /** @type {number} */ seconds,
    ) => twWindow.devices?.pads.rumble(index, heavy, light, seconds),
    tw_js_set_motion: (/** @type {number} */ on) => twWindow.devices?.motion.set(!!on),

    tw_js_offer_control: (
        /** @type {number} */ action,
        /** @type {number} */ role,
        /** @type {number} */ name,
    ) => twWindow.devices?.controls.offers.push({ action, role, name: UTF8ToString(name) }),
    tw_js_show_controls: () => twWindow.devices?.controls.rebuild(),
});
