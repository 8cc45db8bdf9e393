// The calls that folder.c makes on the store of store.js.

addToLibrary({
    $twSaves: {},

    /** @type {(name: number, ready: number, user: number) => void} */
    tw_store_open: (name, ready, user) => {
        const store = (twSaves.store = twCreateStore(UTF8ToString(name)));
        // A game that ends has hurried its jobs already. One that crashes has not.
        twAtEnd(() => {
            if (twSaves.isInJob) store.dropRunningJob();
            // Each throw is the end of one job, which may find its memory damaged by the crash.
            for (let isDone = false; !isDone;) {
                try {
                    twRestoreStack();
                    store.hurry();
                    isDone = true;
                } catch (error) {
                    console.error(error);
                }
            }
            store.close();
        });
        store.serve().then(() => twEnter(() => wasmTable.get(ready)(user)));
    },
    tw_store_open__deps: ["$twSaves", "$wasmTable", "$UTF8ToString"],

    /** @type {(text: number, size: number) => boolean} */
    tw_store_failure: (text, size) => {
        const failure = twSaves.store.failure();
        if (failure) stringToUTF8(failure, text, size);
        return failure !== null;
    },
    tw_store_failure__deps: ["$stringToUTF8"],

    /** @type {(name: number) => number} -1 if the file is missing. */
    tw_store_size: (name) => twSaves.store.find(UTF8ToString(name))?.bytes.length ?? -1,

    /** @type {(name: number, bytes: number) => void} */
    tw_store_read: (name, bytes) =>
        HEAPU8.set(twSaves.store.find(UTF8ToString(name))?.bytes ?? [], bytes),

    /** @type {(name: number, bytes: number, size: number) => void} */
    tw_store_write: (name, bytes, size) =>
        twSaves.store.change(UTF8ToString(name), HEAPU8.slice(bytes, bytes + size)),

    /** @type {(name: number) => void} */
    tw_store_remove: (name) => twSaves.store.change(UTF8ToString(name), null),

    /** @type {(found: number, list: number) => void} */
    tw_store_list: (found, list) => {
        for (const name of twSaves.store.names())
            twWithText(name, (text) => wasmTable.get(found)(text, list));
    },

    /** @type {(work: number, argument: number, settle: number, job: number) => void} */
    tw_store_run: (work, argument, settle, job) => {
        /** @param {() => void} call */
        const enter = (call) => {
            const wasInJob = twSaves.isInJob;
            twSaves.isInJob = true;
            if (twRun.phase === "running" && !twRun.isEntered) twEnter(call);
            else call();
            twSaves.isInJob = wasInJob;
        };
        twSaves.store.add({
            work: () => enter(() => wasmTable.get(work)(argument)),
            done: (failure) =>
                enter(() => twWithText(failure ?? "", (text) => wasmTable.get(settle)(job, text))),
        });
    },

    tw_store_hurry: () => twSaves.store.hurry(),

    tw_store_now_ms: () => Date.now(),
    tw_store_offset_minutes: () => -new Date().getTimezoneOffset(),
});
