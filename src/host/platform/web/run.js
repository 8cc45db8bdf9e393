// One run of the module, as module.d.ts offers it to a page: its files, its start, its output, and
// its end, by an exit or by a crash. Every call into C goes through twEnter.
/* exported twListen, twWithText, twNoteCrash, twRestoreStack */

const TW_CRASH_STATUS = 134; // What a shell reports for SIGABRT.
const TW_KEPT_ERROR_LINES = 4;
const TW_NULL_PAGE_BYTES = 4096;

/** @type {TwRunOptions} */
let twHost = { name: "game" };

const twRun = {
    /** @type {"new" | "running" | "ended"} */
    phase: "new",
    isEntered: false,
    /** The stack pointer as C was last entered. What `main` has made lies above it. */
    stackTop: 0,
    /** @type {(ending: TwEnding) => void} */
    resolve: () => {},
    /** @type {(() => void)[]} */
    cleanUps: [],
    /** @type {string[]} */
    errorLines: [],
    /** @type {string | null} What `abort` or a failed assertion said. */
    abortText: null,
    /** @type {{where: string, path: string} | null} */
    crashNote: null,
};

/**
 * Has `cleanUp` called when the run ends, in whatever way. By then twEnter does nothing. To call C,
 * it must first use twRestoreStack, and catch what C throws, as a crash may have damaged its memory.
 * @param {() => void} cleanUp
 */
function twAtEnd(cleanUp) {
    twRun.cleanUps.push(cleanUp);
}

/**
 * Calls `handle`, which may call C, for each such event until the run ends.
 * @template {keyof TwEvents} Type
 * @param {EventTarget} target
 * @param {Type} type
 * @param {(event: TwEvents[Type]) => void} handle
 */
function twListen(target, type, handle) {
    /** @param {Event} event */
    const listener = (event) => twEnter(() => handle(/** @type {TwEvents[Type]} */ (event)));
    target.addEventListener(type, listener, { passive: false });
    twAtEnd(() => target.removeEventListener(type, listener));
}

/**
 * Runs `call`, which calls C, and ends the run if that exits or crashes. An event that C itself
 * causes, as by moving the focus, waits until C has returned.
 * @param {() => void} call
 */
function twEnter(call) {
    if (twRun.phase !== "running") return;
    if (twRun.isEntered) return queueMicrotask(() => twEnter(call));
    twRun.isEntered = true;
    twRun.stackTop = stackSave();
    try {
        call();
        if (twIsNullPageWritten()) twCrash("a write through NULL", true);
    } catch (error) {
        if (error instanceof ExitStatus) twEnd(error.status, null);
        else twCrash(twCauseOf(error), false);
    }
    twRun.isEntered = false;
}

/**
 * Gives `use` a C string, which lasts until it returns.
 * @param {string} text
 * @param {(pointer: number) => void} use
 */
function twWithText(text, use) {
    const stack = stackSave();
    use(stringToUTF8OnStack(text));
    stackRestore(stack);
}

// ---- Ending ------------------------------------------------------------------------------------

/**
 * @param {number} status
 * @param {TwCrash | null} crash
 */
function twEnd(status, crash) {
    if (twRun.phase === "ended") return;
    twRun.phase = "ended";
    for (const cleanUp of twRun.cleanUps.splice(0)) cleanUp();
    twRun.resolve({ status, error: status ? twRun.errorLines.join("\n") : "", crash });
}

/** Leaves the small stack of a crash's report, and the frames of calls that will never return. */
function twRestoreStack() {
    stackRestore(twRun.stackTop);
}

/** No access traps at address 0. That is the far end of the stack, so it stays all zeros. */
function twIsNullPageWritten() {
    let bits = 0;
    for (let i = 0; i < TW_NULL_PAGE_BYTES / 4; i++) bits |= HEAP32[i];
    return bits !== 0;
}

/** @param {unknown} error */
function twCauseOf(error) {
    const text = error instanceof Error ? error.message : String(error);
    if (twRun.abortText !== null) return twRun.abortText ? "a failed assertion" : "an abort";
    // C's stack grows down past address 0, and the browser's own holds the calls.
    if (stackSave() < TW_NULL_PAGE_BYTES || /call stack|too much recursion/i.test(text))
        return "a stack overflow";
    if (!(error instanceof WebAssembly.RuntimeError)) {
        console.error(error);
        return `a script's error (${text.slice(0, 60)})`;
    }
    if (/by zero/.test(text)) return "a division by zero";
    if (/null|signature|table/.test(text)) return "a call through a bad pointer";
    return /out of bounds/.test(text) ? "a bad memory access" : "a trap";
}

/**
 * @param {string} where
 * @param {string} path Of the replay, or "".
 */
function twNoteCrash(where, path) {
    twRun.crashNote = { where, path };
}

/**
 * @param {string} cause
 * @param {boolean} isNullAccess
 */
function twCrash(cause, isNullAccess) {
    if (twRun.phase === "ended") return;
    try {
        stackRestore(_tw_web_crash_stack());
        twWithText(cause, (text) => _tw_web_crash(text, isNullAccess));
    } catch (error) {
        console.error(error); // Its memory is too damaged for a report.
    }
    const { where, path } = twRun.crashNote ?? { where: cause, path: "" };
    if (!twRun.crashNote) Module.printErr(`${twHost.name}: crashed with ${cause}.`);
    twEnd(TW_CRASH_STATUS, {
        message: `crashed with ${where}` + (twRun.abortText ? `. ${twRun.abortText}` : ""),
        replay: path ? Module.readFile(path) : null,
        replayName: `${twHost.name}-crash.replay`,
    });
}

// ---- What Emscripten calls ---------------------------------------------------------------------

Module.instantiateWasm = (imports, receive) => {
    WebAssembly.instantiate(Module.wasm, imports).then(receive, readyPromiseReject);
};

Module.print = (line) => (twHost.onOutput ? twHost.onOutput(line, false) : console.log(line));

Module.printErr = (line) => {
    twRun.errorLines = [...twRun.errorLines, line].slice(-TW_KEPT_ERROR_LINES);
    if (twHost.onOutput) twHost.onOutput(line, true);
    else console.error(line);
};

Module.onAbort = (what) => {
    twRun.abortText = what;
};

// ---- What a page calls -------------------------------------------------------------------------

Module.makeFolder = (path) => FS.mkdirTree(path);

Module.writeFile = (path, bytes) => {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/") + 1));
    const options = { flags: "w", canOwn: path.startsWith("/assets/") };
    FS.writeFile(path, bytes, options);
};

Module.readFile = (path) => {
    const isFile = FS.analyzePath(path, false).exists && FS.isFile(FS.stat(path).mode);
    return isFile ? FS.readFile(path) : null;
};

Module.listFiles = (folder) => {
    if (!FS.analyzePath(folder, false).exists) return [];
    if (!FS.isDir(FS.lstat(folder).mode)) return [folder];
    return FS.readdir(folder)
        .filter((name) => name !== "." && name !== "..")
        .flatMap((name) => Module.listFiles(`${folder.replace(/\/$/, "")}/${name}`));
};

Module.run = (options) =>
    new Promise((resolve) => {
        if (twRun.phase !== "new")
            return resolve({ status: 2, error: "A module runs once; load another.", crash: null });
        twHost = options;
        thisProgram = options.name;
        twRun.phase = "running";
        twRun.resolve = resolve;
        twAtEnd(() => twHost.audioContext?.close().catch(() => {}));
        twEnter(() => {
            for (const [name, value] of Object.entries(options.env ?? {}))
                twWithText(name, (key) => twWithText(value, (text) => _setenv(key, text, 1)));
            // It has no status if tw_run has left for the event loop.
            const status = callMain([...(options.args ?? [])]);
            if (status !== undefined && !twIsNullPageWritten()) twEnd(status, null);
        });
    });

Module.stop = () => twEnter(() => (twLoop.hasBegun ? _tw_web_stop() : twEnd(0, null)));

Module.replay = () => {
    const path = "/tmp/so-far.replay";
    let isWritten = false;
    if (twLoop.hasBegun && !twRun.isEntered)
        twEnter(() => twWithText(path, (text) => (isWritten = !!_tw_web_write_replay(text))));
    return isWritten ? Module.readFile(path) : null;
};
