// A game's files in IndexedDB, with a copy in memory for the game to read.
//
// A job runs inside a transaction, after the copy is brought up to date. So its changes are atomic,
// and the transaction is the lock that the game's tabs take turns at. A closing page cannot wait for
// its turn. It runs its last jobs on the copy and leaves their changes in a journal, in localStorage,
// whose writes need no waiting; whichever tab next uses the store commits them.
/* exported twCreateStore */

/**
 * A stamp tells one version of a file from all others. That of a missing file is 0.
 * @typedef {{stamp: number, bytes: Uint8Array}} TwStoredFile
 * @typedef {TwStoredFile & {name: string, base: number}} TwChange `base` is the stamp it replaces.
 * @typedef {TwChange[]} TwBatch What one job has changed.
 * @typedef {{work: () => void, done: (failure: string | null) => void}} TwJob
 */

/** Makes the store of the game `name`. @param {string} name */
function twCreateStore(name) {
    /** Seconds to wait for the database, which a tab that is frozen or dying may be holding. */
    const PATIENCE = 40;
    const path = `tickwork/${name}`;
    const journalPrefix = `tickwork/${encodeURIComponent(name)}/journal/`;
    const journalKey = journalPrefix + Math.random();

    /** As they were last known to be committed. @type {Map<string, TwStoredFile>} */
    const files = new Map();
    /** Why `files` has never been read, or null. @type {string | null} */
    let failure = "the browser's storage has not been read";
    /** @type {Promise<IDBDatabase> | null} */
    let connection = null;
    /** For a closing page, which cannot wait for a promise. @type {IDBDatabase | undefined} */
    let latestDatabase;
    /** @type {TwJob[]} */
    const waiting = [];
    /** The job that is running or being committed. @type {{job: TwJob, batch: TwBatch} | null} */
    let current = null;
    /** @type {TwBatch[]} */
    const journal = [];
    /** One that has yet to get its turn, or its files. @type {IDBTransaction | null} */
    let unstarted = null;
    let isStale = false;
    let hasHurried = false;
    /** @type {Promise<void> | null} */
    let serving = null;
    /** Tells of each commit. Firefox gives none to a page that may store nothing. @type {BroadcastChannel | undefined} */
    let otherTabs;

    // ---- IndexedDB -----------------------------------------------------------------------------

    /** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
    function resultOf(request) {
        return new Promise((resolve, reject) => {
            request.onsuccess = () => resolve(request.result);
            request.onerror = () => reject(request.error);
        });
    }

    /**
     * It counts ticks, so that a time for which this page itself was frozen counts as one.
     * @template T @param {Promise<T>} promise @returns {Promise<T>}
     */
    function inTime(promise) {
        return new Promise((resolve, reject) => {
            let ticks = 0;
            const timer = setInterval(() => {
                if (++ticks < PATIENCE) return;
                clearInterval(timer);
                reject(new Error("it does not answer"));
            }, 1000);
            promise.then(resolve, reject).finally(() => clearInterval(timer));
        });
    }

    async function connect() {
        const request = indexedDB.open(path, 1);
        request.onupgradeneeded = () => {
            for (const store of ["files", "stamps", "journals"])
                request.result.createObjectStore(store);
        };
        const database = (latestDatabase = await resultOf(request));
        otherTabs ??= Object.assign(new BroadcastChannel(path), { onmessage: serve });
        // As when the player clears the site's data.
        database.onversionchange = database.onclose = () => {
            database.close();
            connection = null;
        };
        return database;
    }

    /** Reads the files that other tabs have changed. @param {IDBTransaction} transaction */
    async function refresh(transaction) {
        /** @type {Map<string, number>} */
        const stamps = (await resultOf(transaction.objectStore("stamps").get("all"))) ?? new Map();
        const changed = [...stamps].filter(([file, stamp]) => files.get(file)?.stamp !== stamp);
        const store = transaction.objectStore("files");
        const contents = await Promise.all(changed.map(([file]) => resultOf(store.get(file))));
        for (const file of files.keys()) if (!stamps.has(file)) files.delete(file);
        changed.forEach(([file, stamp], i) => {
            if (contents[i] instanceof Uint8Array) files.set(file, { stamp, bytes: contents[i] });
            else files.delete(file);
        });
        failure = null;
    }

    /** @param {Map<string, TwStoredFile>} target @param {TwBatch} batch */
    function apply(target, batch) {
        for (const change of batch) {
            if (change.stamp) target.set(change.name, change);
            else target.delete(change.name);
        }
    }

    /** @param {IDBTransaction} transaction @param {TwBatch} batch */
    function put(transaction, batch) {
        const store = transaction.objectStore("files");
        for (const change of batch) {
            if (change.stamp) store.put(change.bytes, change.name);
            else store.delete(change.name);
        }
        const after = new Map(files);
        apply(after, batch);
        const stamps = new Map([...after].map(([file, { stamp }]) => [file, stamp]));
        transaction.objectStore("stamps").put(stamps, "all");
    }

    /** @param {IDBTransaction} transaction */
    function abort(transaction) {
        try {
            transaction.abort();
        } catch {
            // It has ended already.
        }
    }

    /**
     * Commits what `makeBatch` returns, which sees the files as they now are; or throws.
     * @param {() => TwBatch} makeBatch
     */
    async function transact(makeBatch) {
        const database = await (connection ??= connect());
        const transaction = database.transaction(["files", "stamps"], "readwrite", {
            durability: "strict",
        });
        /** @type {Promise<unknown>} */
        const ended = new Promise((resolve) => {
            transaction.oncomplete = () => resolve(null);
            transaction.onabort = () => resolve(transaction.error ?? new Error("it gave up"));
        });
        let batch;
        try {
            unstarted = transaction;
            await inTime(refresh(transaction)).finally(() => (unstarted = null));
            batch = makeBatch();
            if (batch.length === 0) return;
            put(transaction, batch);
        } catch (error) {
            abort(transaction);
            throw error;
        }
        // Otherwise it would hold the lock until this thread had heard of each request's success.
        transaction.commit();
        const error = await ended;
        if (error) throw error;
        apply(files, batch);
        otherTabs?.postMessage(null);
    }

    /** @param {unknown} error */
    function describe(error) {
        const { name, message } = /** @type {Error} */ (error);
        if (name === "QuotaExceededError") return "the browser's storage is full";
        if (name === "SecurityError") return "the browser lets this page store nothing";
        return `the browser's storage cannot be used: ${message}`;
    }

    // ---- Journals ------------------------------------------------------------------------------

    /** @param {string} key @param {unknown} value */
    function bytesToText(key, value) {
        if (!(value instanceof Uint8Array)) return value;
        let text = "";
        for (let at = 0; at < value.length; at += 8192)
            text += String.fromCharCode(...value.subarray(at, at + 8192));
        return btoa(text);
    }

    /** @param {string} key @param {string} value */
    function textToBytes(key, value) {
        return key === "bytes" ? Uint8Array.from(atob(value), (c) => c.charCodeAt(0)) : value;
    }

    /**
     * A batch is passed over if its files have changed since it was made. It has then been committed
     * already, or would destroy a save of another tab, which unlike itself was reported as done.
     * @param {TwBatch[]} batches
     */
    async function commitJournal(batches) {
        /** @param {TwChange} change */
        const fits = (change) => (files.get(change.name)?.stamp ?? 0) === change.base;
        for (const batch of batches) await transact(() => (batch.every(fits) ? batch : []));
    }

    /** @param {IDBTransactionMode} mode */
    function spareJournals(mode) {
        if (!latestDatabase) throw new Error("it is not open");
        return latestDatabase.transaction("journals", mode).objectStore("journals");
    }

    /**
     * localStorage holds about 5 MB for all the games of a site. Past that, there is a write to the
     * database that waits for no answer, which a browser may or may not finish for a page that is gone.
     */
    function writeJournal() {
        try {
            localStorage.setItem(journalKey, JSON.stringify(journal, bytesToText));
        } catch {
            const store = spareJournals("readwrite");
            store.put(journal, journalKey);
            store.transaction.commit();
        }
    }

    async function commitLocalJournals() {
        for (const key of Object.keys(localStorage)) {
            if (!key.startsWith(journalPrefix)) continue;
            await commitJournal(JSON.parse(localStorage.getItem(key) ?? "[]", textToBytes));
            localStorage.removeItem(key);
        }
    }

    async function commitSpareJournals() {
        for (const key of await inTime(resultOf(spareJournals("readonly").getAllKeys()))) {
            await commitJournal((await resultOf(spareJournals("readonly").get(key))) ?? []);
            spareJournals("readwrite").delete(key);
        }
    }

    // ---- Jobs ----------------------------------------------------------------------------------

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

    /** Resolves when the copy is up to date and no job waits. */
    function serve() {
        isStale = true;
        return (serving ??= (async () => {
            while (isStale || waiting.length > 0) {
                isStale = false;
                try {
                    await inTime((connection ??= connect()));
                    // A page that is gone runs no timer, and so begins no transaction.
                    if (hasHurried) await new Promise((resolve) => setTimeout(resolve));
                    // A journal that cannot be committed, as in a full store, stays for later.
                    await commitLocalJournals().catch(() => {});
                    await commitSpareJournals().catch(() => {});
                    await transact(runNext);
                    settle(null);
                } catch (error) {
                    // An open that has failed is tried again, and so is a connection that has broken.
                    if (!current) connection = null;
                    if (failure) failure = describe(error);
                    if (current) settle(describe(error));
                    else failAll(describe(error));
                }
            }
            serving = null;
        })());
    }

    /** The file as a job sees it, with the changes that are not yet committed. @param {string} file */
    function find(file) {
        const changes = [...journal.flat(), ...(current?.batch ?? [])];
        const found = changes.findLast((change) => change.name === file) ?? files.get(file);
        return found?.stamp ? found : null;
    }

    return {
        serve,
        find,
        failure: () => failure,
        names: () => [...files.keys()],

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

        /** Does every job now, as the page may be gone before anything that it waits for. */
        hurry() {
            // Firefox may leave a closed tab's transaction open, and the next tab waiting for it.
            hasHurried = true;
            if (unstarted) abort(unstarted);
            if (failure) return failAll(failure);
            const length = journal.length;
            while (current || runNext().length > 0) {
                if (current) journal.push(current.batch);
                settle(null);
            }
            if (journal.length === length) return;
            serve();
            try {
                writeJournal();
            } catch (error) {
                console.warn(`the last saves are lost: ${describe(error)}`);
            }
        },

        /** Forgets the job that is running, which has crashed. */
        dropRunningJob() {
            current = null;
        },

        /** Stops following other tabs. What is left to commit still is. */
        close() {
            if (otherTabs) otherTabs.onmessage = null;
        },
    };
}
