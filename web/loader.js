// Defines `Tickwork`, by which a page downloads and runs a game; tickwork.d.ts describes it. pack.js
// joins this with the engine's JavaScript and a manifest, into the game's one script.

/**
 * @typedef {{name: string, size: number, checksum: number}} TickworkPart A file of the folder.
 *
 * @typedef {object} TickworkManifest
 * @property {string} name
 * @property {string} version Changes with any byte of the build.
 * @property {boolean} isShipping
 * @property {boolean} isOnline
 * @property {TickworkPart} code
 * @property {TickworkPart | null} data The assets, end to end.
 * @property {[path: string, size: number][]} assets
 *
 * @typedef {Omit<TickworkGame, "run"> & {
 *     writeFile(path: string, bytes: Uint8Array): void,
 *     makeAudioContext?(): AudioContext | undefined,
 *     run(
 *         options: TickworkRunOptions & {name: string, audioContext?: AudioContext},
 *     ): Promise<TickworkEnding>,
 * }} TickworkInstance The engine, good for one run.
 */

/**
 * @param {TickworkManifest} manifest
 * @param {(options: {wasm: WebAssembly.Module}) => Promise<TickworkInstance>} instantiate
 */
export function installTickwork(manifest, instantiate) {
    const STALL_MS = 30000;
    const MAX_INVITATION_LENGTH = 512;
    const isPage = typeof document === "object";
    const tag = isPage ? /** @type {HTMLScriptElement | null} */ (document.currentScript) : null;
    const script = new URL(tag?.src || location.href);

    /**
     * @param {TickworkError["code"]} code
     * @param {string} message
     */
    const failure = (code, message) => Object.assign(new Error(message), { code });

    function hasWebGL2() {
        const context = document.createElement("canvas").getContext("webgl2");
        context?.getExtension("WEBGL_lose_context")?.loseContext();
        return Boolean(context);
    }

    function checkBrowser() {
        if (script.protocol === "file:")
            throw failure(
                "file",
                "A browser cannot load a game straight from a folder. Put the folder on a web " +
                    "server, or run “tickwork serve” on it.",
            );
        if (typeof WebAssembly !== "object")
            throw failure(
                "webassembly",
                "This game needs WebAssembly, which this browser lacks or has turned off.",
            );
        if (isPage && !hasWebGL2())
            throw failure(
                "webgl2",
                "This game needs WebGL 2. Turn on hardware acceleration in the browser’s " +
                    "settings, or try another browser.",
            );
    }

    /**
     * FNV-1a, as in pack.js. The browser's own digests exist only over HTTPS.
     * @param {Uint8Array} bytes
     */
    function checksum(bytes) {
        let sum = 0x811c9dc5;
        for (let i = 0; i < bytes.length; i++) sum = Math.imul(sum ^ (bytes[i] ?? 0), 0x01000193);
        return sum >>> 0;
    }

    /**
     * Returns null if the bytes are not this build's. Progress goes by the manifest's size, as a
     * server that compresses gives another length, or none.
     * @param {TickworkPart} part
     * @param {URL} folder
     * @param {RequestCache} cache
     * @param {(size: number) => void} onBytes
     */
    async function fetchPart(part, folder, cache, onBytes) {
        const url = new URL(`${encodeURIComponent(part.name)}?v=${part.checksum}`, folder);
        const bytes = new Uint8Array(part.size);
        const aborter = new AbortController();
        const watch = () => setTimeout(() => aborter.abort(), STALL_MS);
        let watchdog = watch();
        let cause = "the connection was lost";
        try {
            const response = await fetch(url, { cache, signal: aborter.signal });
            if (!response.ok || !response.body)
                throw new Error((cause = `the server answered ${response.status}`));
            const reader = response.body.getReader();
            for (let size = 0; ;) {
                const { done, value } = await reader.read();
                if (done)
                    return size === part.size && checksum(bytes) === part.checksum ? bytes : null;
                if (size + value.length > part.size) return null;
                bytes.set(value, size);
                onBytes((size += value.length));
                clearTimeout(watchdog);
                watchdog = watch();
            }
        } catch {
            if (aborter.signal.aborted) cause = "the server stopped answering";
            throw failure("download", `${part.name} could not be downloaded: ${cause}.`);
        } finally {
            clearTimeout(watchdog);
            aborter.abort();
        }
    }

    /**
     * For when a cache has kept the page or this script from an older build. It returns only if
     * the page has just been reloaded, so that it never goes round in circles.
     */
    async function reloadOnce() {
        const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
            performance.getEntriesByType("navigation")
        );
        if (!isPage) return;
        // Even with no reload of ours to follow: the player's own would find the same stale script.
        await fetch(script, { cache: "reload", signal: AbortSignal.timeout(STALL_MS) })
            .then((response) => response.arrayBuffer())
            .catch(() => {});
        if (!visit || visit.type === "reload") return;
        location.reload();
        await new Promise(() => {});
    }

    /**
     * @param {TickworkPart} part
     * @param {URL} folder
     * @param {(size: number) => void} onBytes
     */
    async function download(part, folder, onBytes) {
        const bytes =
            (await fetchPart(part, folder, "default", onBytes)) ??
            (await fetchPart(part, folder, "reload", onBytes));
        if (bytes) return bytes;
        await reloadOnce();
        throw failure(
            "download",
            `${part.name} is incomplete, or from another version of the game. If the game is ` +
                "being updated, try again in a few minutes.",
        );
    }

    /** @param {unknown} cause */
    function refuseCode(cause) {
        return Promise.reject(
            failure("webassembly", `This browser cannot run the game’s WebAssembly. ${cause}`),
        );
    }

    /**
     * @param {WebAssembly.Module} wasm
     * @param {Uint8Array} data
     * @returns {Promise<TickworkGame>}
     */
    async function makeGame(wasm, data) {
        async function prepare() {
            const fresh = await instantiate({ wasm });
            let offset = 0;
            for (const [path, size] of manifest.assets)
                fresh.writeFile(`/assets/${path}`, data.subarray(offset, (offset += size)));
            return fresh;
        }

        // The first is made ahead, so that a browser that cannot run it says so before the click.
        let instance = await prepare().catch(refuseCode);
        let isUsed = false;
        let isRunning = false;
        // Apart from `run`, whose suspended frame would hold on to the previous instance.
        const unlockSound = () => instance.makeAudioContext?.();
        return {
            async run({ files = {}, ...options } = {}) {
                if (isRunning) throw new Error("The game is running already.");
                isRunning = true;
                // Now, as all the rest comes after waits, when the player's click is over.
                const audioContext = options.canvas && unlockSound();
                try {
                    if (isUsed) instance = await prepare();
                    isUsed = true;
                    for (const [path, bytes] of Object.entries(files))
                        instance.writeFile(path, bytes);
                    return await instance.run({ ...options, name: manifest.name, audioContext });
                } catch (error) {
                    audioContext?.close();
                    throw error;
                } finally {
                    isRunning = false;
                }
            },
            stop: () => instance.stop(),
            replay: () => instance.replay(),
            readFile: (path) => instance.readFile(path),
            listFiles: (folder) => instance.listFiles(folder),
        };
    }

    /** @param {TickworkLoadOptions} [options] */
    async function load({ onProgress, folder = "." } = {}) {
        checkBrowser();
        if ((script.searchParams.get("v") ?? manifest.version) !== manifest.version)
            await reloadOnce();

        const { code, data } = manifest;
        const base = new URL(folder, script);
        const sizes = { code: 0, data: 0 };
        /** @param {keyof sizes} kind */
        const count = (kind) => (/** @type {number} */ size) => {
            sizes[kind] = size;
            onProgress?.((sizes.code + sizes.data) / (code.size + (data?.size ?? 0)));
        };
        const [wasm, assets] = await Promise.all([
            download(code, base, count("code")).then((bytes) =>
                WebAssembly.compile(bytes).catch(refuseCode),
            ),
            data ? download(data, base, count("data")) : new Uint8Array(),
        ]);
        return makeGame(wasm, assets);
    }

    /** The flag and its value are one word, so that no value can pass for a flag. */
    function linkArgs() {
        const link = manifest.isOnline && /^#(join|watch)=(.+)/.exec(location.hash);
        if (!link) return [];
        let invitation = link[2];
        try {
            invitation = decodeURIComponent(invitation);
        } catch {
            // The game says that it is no invitation.
        }
        return [`--${link[1]}=${invitation.slice(0, MAX_INVITATION_LENGTH)}`];
    }

    globalThis.Tickwork = { name: manifest.name, isShipping: manifest.isShipping, load, linkArgs };
}
