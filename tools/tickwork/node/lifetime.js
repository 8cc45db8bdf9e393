// Ties a script's life to that of the tool, which started it.

/**
 * Calls `end` when the tool asks by a signal, or is gone because it was killed.
 * @param {() => void} end May be called more than once.
 */
export function whenToolEnds(end) {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"]) process.on(signal, end);
    const tool = process.ppid;
    setInterval(() => process.ppid === tool || end(), 500).unref();
}
