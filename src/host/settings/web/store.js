// The queue of a game's jobs on its files, which database.js keeps.
//
// A job runs inside a transaction, after the copy in memory is brought up to date. So its changes are
// atomic, and the transaction is the lock that the game's tabs take turns at. A closing page cannot
// wait for its turn. It runs its last jobs on the copy, and leaves their changes to journals.js.
/* exported twCreateStore */

/** @typedef {{work: () => void, done: (failure: string | null) => void}} TwJob */

/** Makes the store of the game `name`. @param {string} name */
function twCreateStore(name) {
    const database = new TwDatabase(name, () => isClosed || serve());
    const journals = new TwJournals(name, database);

    /** Why the files have never been read, or null. @type {string | null} */
    let failure = "the browser's storage has not been read";
    /** @type {TwJob[]} */
    const waiting = [];
    /** The job that is running or being committed. @type {{job: TwJob, batch: TwBatch} | null} */
    let current = null;
    /** What the jobs that were hurried have changed. @type {TwBatch[]} */
    const journal = [];
    let writtenBatches = 0;
    let isStale = false;
    let hasHurried = false;
    let isClosed = false;
    /** @type {Promise<void> | null} */
    let serving = null;

    /** @param {unknown} error */
    function describe(error) {
        const { name, message } = /** @type {Error} */ (error);
        if (name === "QuotaExceededError") return "the browser's storage is full";
        if (name === "SecurityError") return "the browser lets this page store nothing";
        return `the browser's storage cannot be used: ${message}`;
    }

    /** @param {string | null} cause */
    function settle(cause) {
        const job = current?.job;
        current = null;
        job?.done(cause);
    }

    /** Runs jobs until one changes something, and returns its changes; or none. */
    function runNext() {
        for (let job; (job = waiting.shift()); settle(null)) {
            const batch = (current = { job, batch: /** @type {TwBatch} */ ([]) }).batch;
            job.work();
            if (batch.length > 0 && current) return batch;
        }
        return [];
    }

    /** @param {string} cause */
    function failAll(cause) {
        for (const job of waiting.splice(0)) job.done(cause);
    }

    /** Brings the copy up to date, and commits the next job that changes anything. */
    async function takeTurn() {
        try {
            await database.connect();
            // The page may be closing, and must then take no lock, which it might never give back.
            // A timer fires only if the page stays.
            if (hasHurried) await new Promise((resolve) => setTimeout(resolve));
            await journals.commitAll();
            await database.transact(() => {
                failure = null;
                return runNext();
            });
            settle(null);
        } catch (error) {
            // An open that has failed is tried again, and so is a connection that has broken.
            if (!current) database.distrustConnection();
            if (failure) failure = describe(error);
            if (current) settle(describe(error));
            else failAll(describe(error));
        }
    }

    /** Resolves when the copy is up to date and no job waits. */
    function serve() {
        isStale = true;
        return (serving ??= (async () => {
            while (isStale || waiting.length > 0) {
                isStale = false;
                await takeTurn();
            }
            serving = null;
            if (isClosed) database.close();
        })());
    }

    function writeJournal() {
        if (writtenBatches === journal.length) return;
        writtenBatches = journal.length;
        serve();
        try {
            journals.write(journal);
        } catch (error) {
            console.warn(`the last saves are lost: ${describe(error)}`);
        }
    }

    /** The file as a job sees it, with the changes that are not yet committed. @param {string} file */
    function find(file) {
        const changes = [...journal.flat(), ...(current?.batch ?? [])];
        const found =
            changes.findLast((change) => change.name === file) ?? database.files.get(file);
        return found?.stamp ? found : null;
    }

    return {
        serve,
        find,
        failure: () => failure,
        names: () => [...database.files.keys()],

        /** Only a job may call this. @param {string} file @param {Uint8Array | null} bytes */
        change(file, bytes) {
            if (!current) throw new Error(`${file} is changed outside a job`);
            const base = find(file)?.stamp ?? 0;
            const version = {
                stamp: bytes ? 1 + Math.random() : 0,
                bytes: bytes ?? new Uint8Array(),
            };
            const earlier = current.batch.find((change) => change.name === file);
            if (earlier) Object.assign(earlier, version);
            else if (bytes || base) current.batch.push({ name: file, base, ...version });
        },

        /** @param {TwJob} job */
        add(job) {
            waiting.push(job);
            serve();
        },

        /**
         * Does every job now, as the page may be gone before anything that it waits for. If one
         * throws, so does this: the jobs before it are kept, and those after it wait for another call.
         */
        hurry() {
            // Firefox may leave a closed tab's transaction open, and the next tab waiting for it.
            hasHurried = true;
            database.stopWaiting();
            if (failure) return failAll(failure);
            try {
                while (current || runNext().length > 0) {
                    if (current) journal.push(current.batch);
                    settle(null);
                }
            } finally {
                current = null;
                writeJournal();
            }
        },

        /** Forgets the job that is running, which has crashed. */
        dropRunningJob() {
            current = null;
        },

        /** Lets go of the database, once what is left has been committed. No job may follow. */
        close() {
            isClosed = true;
            if (!serving) database.close();
        },
    };
}
