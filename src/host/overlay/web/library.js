// The functions that the overlay's C calls, as page.h lists them.

addToLibrary({
    tw_js_density: () => devicePixelRatio,
    /** @type {(isOpen: number) => void} */
    tw_js_set_overlay_open: (isOpen) => {
        twShowOverlayButton(!isOpen);
        twClipboard.listen(!!isOpen);
    },

    /** @type {(text: number) => void} */
    tw_js_clipboard_set: (text) => twClipboard.set(UTF8ToString(text)),
    tw_js_clipboard_was_refused: () => twClipboard.isRefused,
    tw_js_clipboard_ask: () => twClipboard.ask(),
    /** @type {(text: number, size: number) => boolean} */
    tw_js_clipboard_take: (text, size) => {
        const { arrived } = twClipboard;
        if (arrived === null) return false;
        twClipboard.arrived = null;
        const bytes = HEAPU8.subarray(text, text + size).fill(0);
        new TextEncoder().encodeInto(arrived, bytes.subarray(0, -1));
        return true;
    },
});
