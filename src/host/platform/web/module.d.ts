// What a page sees of a game's linked module. An instance is for one run.

interface TwRunOptions {
    /** The program's name, which starts its messages. */
    name: string;
    /** The flags, as on a desktop. */
    args?: string[];
    env?: Record<string, string>;
    /**
     * One that no run has used; a headless run needs none. CSS gives it its size. Its parent must
     * be positioned and as large as it is, as the on-screen controls go there.
     */
    canvas?: HTMLCanvasElement;
    /** Default: the canvas's parent. */
    fullscreenElement?: Element;
    /** From `makeAudioContext`. The run closes it. */
    audioContext?: AudioContext;
    onOutput?: (line: string, isError: boolean) => void;
    /** The game is made, and about to draw on the canvas. */
    onStart?: (game: { title: string; aspect: number }) => void;
}

interface TwCrash {
    /** Such as: crashed with a stack overflow in step 7, in "move" */
    message: string;
    replay: Uint8Array | null;
    replayName: string;
}

interface TwEnding {
    /** The exit status; 134 after a crash. */
    status: number;
    /** The last lines on standard error, unless the status is 0. */
    error: string;
    crash: TwCrash | null;
}

/** Files are in memory, and outlast the run. The game finds its assets in /assets. */
interface TwModule {
    /** Makes its folders too. Bytes for /assets are not copied. */
    writeFile(path: string, bytes: Uint8Array | string): void;
    readFile(path: string): Uint8Array | null;
    /** The whole path of each file in and below the folder. */
    listFiles(folder: string): string[];
    makeFolder(path: string): void;
    /** Only in a game with sounds. Call it in a click; any instance's serves any other. */
    makeAudioContext?(): AudioContext | undefined;
    /** A headless run is over before this returns. It never rejects. */
    run(options: TwRunOptions): Promise<TwEnding>;
    /** Ends the run, as closing a window does. */
    stop(): void;
    /** The run so far; or null if none is under way, or its input was not kept. */
    replay(): Uint8Array | null;
}

/** The linked script defines `createModule` as one of these. */
type TwCreateModule = (options: { wasm: WebAssembly.Module }) => Promise<TwModule>;
