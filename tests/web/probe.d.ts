// What rig.js adds to a game's page, for the tests to look at.
declare var probe: {
    /** Those of the next run. */
    args: string[];
    game?: TickworkGame;
    ending?: TickworkEnding;
    hasStarted: boolean;
    /** All that the game has printed, and how many of those lines `Tab.line` has passed. */
    lines: string[];
    read: number;
};

/** See timers.js. */
declare var secondTimers: Map<number, () => void>;

/** See match/machines.js. */
declare var packetCount: number;
