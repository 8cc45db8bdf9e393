// The clipboard. A browser lets a page write it soon after a click or a key, and read it when the
// player pastes or agrees to a prompt. A page that is not served securely has no
// `navigator.clipboard`, but has the older command and events.
/* exported twClipboard */

const twClipboard = {
    isRefused: false,
    /** @type {string | null} What is to be offered again at the next click or key. */
    unsent: null,
    /** @type {string | null} */
    arrived: null,
    isListening: false,
    hasListeners: false,

    addListeners() {
        if (this.hasListeners) return;
        this.hasListeners = true;
        twListen(document, "paste", (event) => this.paste(event));
        for (const gesture of /** @type {const} */ (["pointerup", "keydown"]))
            twListen(document, gesture, () => {
                if (this.unsent !== null) this.write(this.unsent);
                this.unsent = null;
            });
    },

    /** @param {string} text */
    set(text) {
        this.addListeners();
        this.unsent = null;
        this.write(text).then((isWritten) => (this.unsent = isWritten ? null : text));
    },

    /** @param {string} text */
    async write(text) {
        this.isRefused = false;
        try {
            await navigator.clipboard.writeText(text);
        } catch {
            this.isRefused = !this.writeByCommand(text);
        }
        return !this.isRefused;
    },

    /** @param {string} text */
    writeByCommand(text) {
        let isWritten = false;
        /** @param {ClipboardEvent} event */
        const fill = (event) => {
            event.clipboardData?.setData("text/plain", text);
            event.preventDefault();
            isWritten = !!event.clipboardData;
        };
        document.addEventListener("copy", fill);
        document.execCommand("copy");
        document.removeEventListener("copy", fill);
        return isWritten;
    },

    async ask() {
        try {
            this.arrived = await navigator.clipboard.readText();
        } catch {
            this.arrived = "";
        }
    },

    /** @param {boolean} on Whether what the player pastes into the game arrives here. */
    listen(on) {
        this.addListeners();
        this.isListening = on;
    },

    /** @param {ClipboardEvent} event */
    paste(event) {
        // The player may be pasting elsewhere on the page.
        if (!this.isListening || !twWindow.devices?.hasFocus) return;
        event.preventDefault();
        this.arrived = event.clipboardData?.getData("text/plain") ?? "";
    },
};
