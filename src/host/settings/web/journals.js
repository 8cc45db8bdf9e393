// The last changes of a page that cannot wait for the database. It leaves them in a journal, in
// localStorage, whose writes need no waiting; whichever tab next uses the store commits them.
/* exported TwJournals */

/** @param {string} key @param {unknown} value */
function twBytesToText(key, value) {
    if (!(value instanceof Uint8Array)) return value;
    let text = "";
    for (let at = 0; at < value.length; at += 8192)
        text += String.fromCharCode(...value.subarray(at, at + 8192));
    return btoa(text);
}

/** @param {string} key @param {string} value */
function twTextToBytes(key, value) {
    return key === "bytes" ? Uint8Array.from(atob(value), (c) => c.charCodeAt(0)) : value;
}

class TwJournals {
    /**
     * @param {string} name The game's.
     * @param {TwDatabase} database
     */
    constructor(name, database) {
        this.database = database;
        this.prefix = `tickwork/${encodeURIComponent(name)}/journal/`;
        this.ownKey = this.prefix + Math.random();
    }

    /**
     * Replaces this run's journal. localStorage holds about 5 MB for all the games of a site. Past
     * that, there is a write to the database that waits for no answer, which a browser may or may not
     * finish for a page that is gone.
     * @param {TwBatch[]} batches
     */
    write(batches) {
        try {
            localStorage.setItem(this.ownKey, JSON.stringify(batches, twBytesToText));
        } catch {
            const store = this.database.spareJournals("readwrite");
            store.put(batches, this.ownKey);
            store.transaction.commit();
        }
    }

    /**
     * Commits those of every tab. One that cannot be committed, as in a full store, stays for later.
     * It throws only for a time-out: to go on would be to wait again, and then perhaps to read files
     * that are older than a journal.
     */
    async commitAll() {
        /** @param {Error} error */
        const throwTimeOut = (error) => {
            if (error.name === "TimeoutError") throw error;
        };
        await this.commitLocal().catch(throwTimeOut);
        await this.commitSpare().catch(throwTimeOut);
    }

    async commitLocal() {
        for (const key of Object.keys(localStorage)) {
            if (!key.startsWith(this.prefix)) continue;
            await this.commit(JSON.parse(localStorage.getItem(key) ?? "[]", twTextToBytes));
            localStorage.removeItem(key);
        }
    }

    async commitSpare() {
        const { database } = this;
        const keys = await twInTime(twResultOf(database.spareJournals("readonly").getAllKeys()));
        for (const key of keys) {
            const batches = await twInTime(twResultOf(database.spareJournals("readonly").get(key)));
            await this.commit(batches ?? []);
            database.spareJournals("readwrite").delete(key);
        }
    }

    /**
     * A batch is passed over if its files have changed since it was made. It has then been committed
     * already, or would destroy a save of another tab, which unlike itself was reported as done.
     * @param {TwBatch[]} batches
     */
    async commit(batches) {
        const { database } = this;
        /** @param {TwChange} change */
        const fits = (change) => (database.files.get(change.name)?.stamp ?? 0) === change.base;
        for (const batch of batches)
            await database.transact(() => (batch.every(fits) ? batch : []));
    }
}
