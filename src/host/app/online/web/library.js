// The calls that ticket.c makes. Where storage is blocked or full, or there is no page, they throw,
// and the guest then has no ticket.

addToLibrary({
    /** @type {(key: number, bytes: number, size: number) => void} */
    tw_js_read_ticket: (key, bytes, size) => {
        try {
            const kept = sessionStorage.getItem(`tickwork-ticket-${UTF8ToString(key)}`);
            const numbers = kept?.split(",").map(Number);
            if (numbers?.length === size) HEAPU8.set(numbers, bytes);
        } catch {
            // See above.
        }
    },
    tw_js_read_ticket__deps: ["$UTF8ToString"],

    /** @type {(key: number, bytes: number, size: number) => void} */
    tw_js_write_ticket: (key, bytes, size) => {
        const name = `tickwork-ticket-${UTF8ToString(key)}`;
        try {
            if (bytes) sessionStorage.setItem(name, HEAPU8.subarray(bytes, bytes + size).join());
            else sessionStorage.removeItem(name);
        } catch {
            // See above.
        }
    },
    tw_js_write_ticket__deps: ["$UTF8ToString"],
});
