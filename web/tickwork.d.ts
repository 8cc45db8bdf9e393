// What a game's script gives to its page. docs/web.md has a whole page that uses it.

/** Why a game could not be loaded. Its `message` is a sentence for the player. */
interface TickworkError extends Error {
    code: "file" | "webassembly" | "webgl2" | "download";
}

interface TickworkEnding {
    /** As a desktop game's exit status: 0 if it quit in order, 2 if it could not start. */
    status: number;
    /** The last lines that it printed as errors, if `status` is not 0. */
    error: string;
    crash: { message: string; replay: Uint8Array<ArrayBuffer> | null; replayName: string } | null;
}

interface TickworkRunOptions {
    /** A new one for each run, sized by CSS, in a positioned parent. A headless run needs none. */
    canvas?: HTMLCanvasElement;
    /** What goes fullscreen when the game asks. Default: the canvas's parent. */
    fullscreenElement?: HTMLElement;
    /** The flags of docs/flags.md. Take none from the address but `Tickwork.linkArgs()`. */
    args?: string[];
    env?: Record<string, string>;
    /** Put in the run's file system, which is in memory, by their whole paths. */
    files?: Record<string, Uint8Array>;
    /** The game has begun. `aspect` is its width over its height, or 0 if it fills any canvas. */
    onStart?: (facts: { title: string; aspect: number }) => void;
    /** Default: the console. */
    onOutput?: (line: string, isError: boolean) => void;
}

interface TickworkGame {
    /** Plays until the game ends. Call it in a click, so that sound may start. One run at a time. */
    run(options?: TickworkRunOptions): Promise<TickworkEnding>;
    /** Ends the run, as closing a window would. */
    stop(): void;
    /** The run so far, as a replay; or null. */
    replay(): Uint8Array<ArrayBuffer> | null;
    /** A file of the latest run, such as that of `--record`; or null. */
    readFile(path: string): Uint8Array | null;
    /** The whole paths of the latest run's files in and below a folder. */
    listFiles(folder: string): string[];
}

interface TickworkLoadOptions {
    /** From 0 to 1, by the bytes that have come. */
    onProgress?: (fraction: number) => void;
    /** The address of the game's folder, with a final slash. Default: that of its script. */
    folder?: string;
}

declare var Tickwork: {
    readonly name: string;
    readonly isShipping: boolean;
    /** Downloads and compiles the game. Rejects with a `TickworkError`. */
    load(options?: TickworkLoadOptions): Promise<TickworkGame>;
    /**
     * The `args` with which an ONLINE game follows a link that ends in `#join=INVITATION` or
     * `#watch=INVITATION`. Empty for any other address or game. Anyone can write a link, so it gives
     * no other flag.
     */
    linkArgs(): string[];
};
