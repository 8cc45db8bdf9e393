// Our page: shows the download, starts the game at the first click or key, and says why it ended.
// All that it takes from its address is an invitation, so no link can give the game another flag.
(() => {
    /** @param {string} id */
    const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
    const stage = element("stage");
    const playButton = element("play");
    const replayLink = /** @type {HTMLAnchorElement} */ (element("replay"));
    const page = document.body.dataset;

    /** @type {TickworkGame | undefined} */
    let game;
    /** @type {HTMLCanvasElement | undefined} */
    let canvas;
    let wasClickedEarly = false;
    /** The picture's width over its height, or 0 if it fills the window. */
    let aspect = 0;
    /** @type {string[]} From a link to a match. */
    let args = [];
    let verb = "Play";

    /**
     * @param {"ready" | "starting" | "playing" | "ended" | "crashed" | "failed"} state
     * @param {string} [heading]
     * @param {string} [message]
     * @param {string} [details]
     */
    function show(state, heading = "", message = "", details = "") {
        page.state = state;
        element("heading").textContent = heading;
        element("message").textContent = message;
        element("details").textContent = details;
        replayLink.hidden = true;
    }

    /**
     * @param {Uint8Array<ArrayBuffer>} bytes
     * @param {string} name
     */
    function setReplay(bytes, name) {
        URL.revokeObjectURL(replayLink.href);
        replayLink.href = URL.createObjectURL(
            new Blob([bytes], { type: "application/octet-stream" }),
        );
        replayLink.download = name;
    }

    /**
     * @param {TickworkEnding} ending
     * @param {boolean} hadStarted
     */
    function showEnding({ status, error, crash }, hadStarted) {
        playButton.textContent = `${verb} again`;
        if (crash) {
            const advice =
                "Its author can see what went wrong from the replay, which holds all that you did and typed in the game, and your saves.";
            show("crashed", "The game has crashed", crash.replay ? advice : "", crash.message);
            if (crash.replay) setReplay(crash.replay, crash.replayName);
            replayLink.hidden = !crash.replay;
        } else if (status !== 0) {
            show(
                "failed",
                hadStarted ? "The game has stopped" : "The game cannot start",
                "",
                error,
            );
        } else {
            show("ended");
        }
        // Not on a button: the player may still be hitting keys, and would lose the message.
        element("cover").tabIndex = -1;
        element("cover").focus();
    }

    /** The buttons stay in the window's corner only if that is in a bar beside or above the game. */
    function placeTools() {
        const tools = element("tools");
        tools.classList.remove("over-game");
        const { left, bottom } = tools.getBoundingClientRect();
        const { clientWidth: width, clientHeight: height } = stage;
        const isClear =
            aspect > 0 &&
            (left >= (width + height * aspect) / 2 || bottom <= (height - width / aspect) / 2);
        tools.classList.toggle("over-game", !isClear);
    }

    /** @param {HTMLCanvasElement} target */
    function watchContext(target) {
        const say = (/** @type {string} */ text) => (element("lost").textContent = text);
        say("");
        target.addEventListener("webglcontextlost", () => {
            if (target.isConnected) say("Waiting for the graphics to come back…");
        });
        target.addEventListener("webglcontextrestored", () => say(""));
    }

    async function play() {
        wasClickedEarly = true;
        if (!game || page.state === "starting" || page.state === "playing") return;
        canvas = document.createElement("canvas");
        canvas.setAttribute("role", "application");
        canvas.setAttribute("aria-label", document.title);
        canvas.setAttribute("aria-description", "To leave the game, hold Escape and press Tab.");
        stage.prepend(canvas);
        watchContext(canvas);
        show("starting", "", "Reading your saves…");
        let hasStarted = false;
        const onStart = (/** @type {{title: string, aspect: number}} */ facts) => {
            const { title } = facts;
            hasStarted = true;
            aspect = facts.aspect;
            show("playing");
            placeTools();
            element("turn").classList.toggle("wanted", aspect > 1);
            element("turn").style.setProperty("--aspect", String(aspect));
            if (title) document.title = stage.getElementsByTagName("h1")[0].textContent = title;
        };
        try {
            showEnding(await game.run({ canvas, args, onStart }), hasStarted);
        } catch (error) {
            show("failed", "The game cannot start", "", String(error));
        }
        canvas.remove();
    }

    function listenForStart() {
        const isWaiting = () => page.state === "loading" || page.state === "ready";
        element("cover").addEventListener("click", (event) => {
            if (isWaiting() || event.target === playButton) play();
        });
        addEventListener("keydown", (event) => {
            const isForBrowser = event.ctrlKey || event.metaKey || event.altKey;
            const isForButton = element("tools").contains(document.activeElement);
            // Tab, Escape and the like are the browser's, and would not let sound start.
            if (
                !isWaiting() ||
                isForBrowser ||
                isForButton ||
                !/^(.|Enter|Arrow.*)$/u.test(event.key)
            )
                return;
            event.preventDefault();
            play();
        });
    }

    function setUpTools() {
        const fullscreen = element("fullscreen");
        const showFullscreen = () =>
            fullscreen.setAttribute("aria-pressed", String(Boolean(document.fullscreenElement)));
        showFullscreen();
        fullscreen.hidden = !document.fullscreenEnabled;
        document.addEventListener("fullscreenchange", showFullscreen);
        fullscreen.addEventListener("click", () => {
            const change = document.fullscreenElement
                ? document.exitFullscreen()
                : stage.requestFullscreen();
            change.catch(console.warn);
        });
        element("record").addEventListener("click", () => {
            const replay = game?.replay();
            if (!replay) return;
            setReplay(replay, `${Tickwork.name}.replay`);
            replayLink.click();
        });
        new ResizeObserver(placeTools).observe(stage);
        element("retry").addEventListener("click", () => location.reload());
        // The keys stay with the game.
        element("tools").addEventListener("mousedown", (event) => event.preventDefault());
        element("tools").addEventListener("click", () => canvas?.focus());
    }

    function followLink() {
        args = Tickwork.linkArgs();
        if (args.length > 0) verb = args[0].startsWith("--join") ? "Join" : "Watch";
        playButton.textContent = verb;
        element("alone").hidden = args.length === 0;
        element("alone").addEventListener("click", () => (location.hash = ""));
        // A link that differs only in its fragment loads nothing by itself.
        addEventListener("hashchange", () => {
            if (Tickwork.linkArgs()[0] !== args[0]) location.reload();
        });
    }

    async function load() {
        if (typeof Tickwork !== "object")
            return show(
                "failed",
                "The download has failed",
                "The game’s script could not be downloaded, or this browser is too old for it.",
            );
        followLink();
        element("record").hidden = Tickwork.isShipping;
        const progress = /** @type {HTMLProgressElement} */ (element("progress"));
        try {
            game = await Tickwork.load({ onProgress: (fraction) => (progress.value = fraction) });
        } catch (error) {
            const { code, message } = /** @type {TickworkError} */ (error);
            return show(
                "failed",
                code === "download" ? "The download has failed" : "The game cannot run here",
                message,
            );
        }
        show("ready");
        if (wasClickedEarly) await play();
    }

    listenForStart();
    setUpTools();
    load();
})();
