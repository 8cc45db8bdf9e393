// What the tests of sound and saves add to a page.

/** For the game of main.c to obey. */
declare var commands: string[];

/** See `installTape` in sound_test.js. */
declare var tape: {
    context: AudioContext;
    /** The left side of all that the game has played, and the context's frame at its start. */
    samples: number[];
    firstFrame: number;
    /** The count of samples and `Date.now()` in the worklet, for each piece that it has sent. */
    pieces: [number, number][];
    /** The highest address that the mixer's instance has ever used. */
    usedBytes(): Promise<number>;
    messagesPosted: number;
};

/** Parts of the engine, once a `script` command has put them here. */
declare var inside: {
    twSaves: { store: { add(job: { work(): void; done(): void }): void } };
    stackSave(): number;
};
