// A game's IndexedDB database, and the copy of its files in memory that the game reads. store.js
// decides what to commit, and when.
/* exported TwDatabase */

/**
 * A stamp tells one version of a file from all others. That of a missing file is 0.
 * @typedef {{stamp: number, bytes: Uint8Array}} TwStoredFile
 * @typedef {TwStoredFile & {name: string, base: number}} TwChange `base` is the stamp it replaces.
 * @typedef {TwChange[]} TwBatch What one job has changed.
 */

/** How long to wait for the database, which a tab that is frozen or dying may be holding. */
const TW_DATABASE_WAIT_SECONDS = 40;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function twResultOf(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

/**
 * Rejects with a TimeoutError if `promise` takes too long. It counts ticks, so that a time for which
 * this page itself was frozen counts as one.
 * @template T @param {Promise<T>} promise @returns {Promise<T>}
 */
function twInTime(promise) {
    return new Promise((resolve, reject) => {
        let ticks = 0;
        const timer = setInterval(() => {
            if (++ticks < TW_DATABASE_WAIT_SECONDS) return;
            clearInterval(timer);
            reject(new DOMException("it does not answer", "TimeoutError"));
        }, 1000);
        promise.then(resolve, reject).finally(() => clearInterval(timer));
    });
}

/** @param {Map<string, TwStoredFile>} files @param {TwBatch} batch */
function twApplyBatch(files, batch) {
    for (const change of batch) {
        if (change.stamp) files.set(change.name, change);
        else files.delete(change.name);
    }
}

class TwDatabase {
    /** As they were last known to be committed. @type {Map<string, TwStoredFile>} */
    files = new Map();
    /** @type {Promise<IDBDatabase> | null} */
    connection = null;
    /** For a closing page, which cannot wait for a promise. @type {IDBDatabase | null} */
    latest = null;
    /** One that has yet to get its turn, or its files. @type {IDBTransaction | null} */
    unstarted = null;
    /** Tells the game's other tabs of each commit. @type {BroadcastChannel | null} */
    otherTabs = null;
    isClosed = false;

    /**
     * @param {string} name The game's.
     * @param {() => void} onChange Is called when another tab has committed.
     */
    constructor(name, onChange) {
        this.path = `tickwork/${name}`;
        this.onChange = onChange;
    }

    async open() {
        const request = indexedDB.open(this.path, 1);
        request.onupgradeneeded = () => {
            for (const store of ["files", "stamps", "journals"])
                request.result.createObjectStore(store);
        };
        const database = await twResultOf(request);
        this.latest?.close();
        this.latest = database;
        // Not sooner: in Firefox, making one throws if the page's storage is blocked.
        this.otherTabs ??= new BroadcastChannel(this.path);
        this.otherTabs.onmessage = this.onChange;
        // As when the player clears the site's data.
        database.onversionchange = database.onclose = () => {
            database.close();
            this.connection = null;
        };
        if (this.isClosed) this.close(); // The answer has come too late.
        return database;
    }

    connect() {
        return twInTime((this.connection ??= this.open()));
    }

    /** The next use opens a new connection. The old one stays until then, for a closing page. */
    distrustConnection() {
        this.connection = null;
    }

    /** Its last use. Until this, the browser keeps the listeners above, and so the whole game. */
    close() {
        this.isClosed = true;
        this.latest?.close();
        this.otherTabs?.close();
    }

    /** Reads the files that other tabs have changed. @param {IDBTransaction} transaction */
    async refresh(transaction) {
        const { files } = this;
        /** @type {Map<string, number>} */
        const stamps =
            (await twResultOf(transaction.objectStore("stamps").get("all"))) ?? new Map();
        const changed = [...stamps].filter(([file, stamp]) => files.get(file)?.stamp !== stamp);
        const store = transaction.objectStore("files");
        const contents = await Promise.all(changed.map(([file]) => twResultOf(store.get(file))));
        for (const file of files.keys()) if (!stamps.has(file)) files.delete(file);
        changed.forEach(([file, stamp], i) => {
            if (contents[i] instanceof Uint8Array) files.set(file, { stamp, bytes: contents[i] });
            else files.delete(file);
        });
    }

    /** @param {IDBTransaction} transaction @param {TwBatch} batch */
    put(transaction, batch) {
        const store = transaction.objectStore("files");
        for (const change of batch) {
            if (change.stamp) store.put(change.bytes, change.name);
            else store.delete(change.name);
        }
        const after = new Map(this.files);
        twApplyBatch(after, batch);
        const stamps = new Map([...after].map(([file, { stamp }]) => [file, stamp]));
        transaction.objectStore("stamps").put(stamps, "all");
    }

    /** @param {IDBTransaction | null} transaction */
    abort(transaction) {
        try {
            transaction?.abort();
        } catch {
            // It has ended already.
        }
    }

    /** Gives up the transaction that is waiting for its turn, if there is one. */
    stopWaiting() {
        this.abort(this.unstarted);
    }

    /**
     * Commits what `makeBatch` returns, which sees the files as they now are; or throws.
     * @param {() => TwBatch} makeBatch
     */
    async transact(makeBatch) {
        const database = await this.connect();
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
            this.unstarted = transaction;
            await twInTime(this.refresh(transaction)).finally(() => (this.unstarted = null));
            batch = makeBatch();
            if (batch.length === 0) return;
            this.put(transaction, batch);
        } catch (error) {
            this.abort(transaction);
            throw error;
        }
        // Otherwise it would hold the lock until this thread had heard of each request's success.
        transaction.commit();
        const error = await ended;
        if (error) throw error;
        twApplyBatch(this.files, batch);
        this.otherTabs?.postMessage(null);
    }

    /** Where journals.js keeps what localStorage has no room for. @param {IDBTransactionMode} mode */
    spareJournals(mode) {
        if (!this.latest) throw new Error("it is not open");
        return this.latest.transaction("journals", mode).objectStore("journals");
    }
}
