// 50,000 tinted sprites that bounce about a 1280x720 canvas, in Tickwork and in PixiJS. The two draw
// a frame in turn. Each is timed from moving the sprites to its last WebGL call, and the GPU then
// finishes off the clock, so that neither waits for it. It runs in the page.
import { Assets, Container, Rectangle, Sprite, Texture, WebGLRenderer } from "pixi.js";
import { median } from "./measure.js";

/** @import { Result } from "./measure.js" */

// As in races.c.
const [WIDTH, HEIGHT, SPRITES, MOVING_STEPS] = [1280, 720, 50_000, 80];
const WARMING_FRAMES = 30;
/** PixiJS rounds to eight bits after each blend, and we do not. */
const TOLERANCE_LEVELS = 4;

/** @typedef {{canvas: HTMLCanvasElement, frame: () => void}} Side */

function addCanvas() {
    const box = document.body.appendChild(document.createElement("div"));
    box.style.cssText = `position: fixed; top: 0; left: 0; width: ${WIDTH}px; height: ${HEIGHT}px`;
    const canvas = box.appendChild(document.createElement("canvas"));
    canvas.style.cssText = "width: 100%; height: 100%";
    return canvas;
}

/**
 * The game as a player has it, with its recorder, except that we call its frames. A software GPU is
 * slow, and a real clock would have it run many steps in each.
 * @param {TickworkGame} game
 * @returns {Promise<Side>}
 */
async function openOurs(game) {
    /** @type {FrameRequestCallback[]} */
    const waiting = [];
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    const canvas = addCanvas();
    await new Promise((onStart, onEnd) => {
        const ending = game.run({ canvas, args: ["--", "sprites"], onStart });
        ending.then(({ error }) => onEnd(new Error(error)), onEnd);
    });
    let now = performance.now();
    const frame = () => {
        now += 1000 / 60;
        for (const callback of waiting.splice(0)) callback(now);
    };
    return { canvas, frame };
}

/** @returns {Promise<Side>} */
async function openPixi() {
    const canvas = addCanvas();
    const renderer = new WebGLRenderer();
    await renderer.init({ canvas, width: WIDTH, height: HEIGHT, antialias: false });
    const { source } = await Assets.load({ src: "/hero.png", data: { scaleMode: "nearest" } });
    const texture = new Texture({ source, frame: new Rectangle(8, 8, 8, 8) });
    const stage = new Container({ eventMode: "none" });

    let seed = 1;
    const below = (/** @type {number} */ limit) => (seed = (seed * 48271) % 0x7fffffff) % limit;
    const strides = new Float32Array(2 * SPRITES);
    const sprites = Array.from({ length: SPRITES }, (_, i) => {
        const [x, y] = [below(WIDTH), below(HEIGHT)];
        strides.set([below(4) * 2 - 3, below(4) * 2 - 3], 2 * i);
        return stage.addChild(new Sprite({ texture, x, y, anchor: 0.5, tint: below(1 << 24) }));
    });

    let steps = 0;
    const bounce = () => {
        for (let i = 0; i < SPRITES; i++) {
            const { position } = sprites[i];
            const x = position.x + strides[2 * i];
            const y = position.y + strides[2 * i + 1];
            position.set(x, y);
            if (x < 0 || x > WIDTH) strides[2 * i] *= -1;
            if (y < 0 || y > HEIGHT) strides[2 * i + 1] *= -1;
        }
    };
    const frame = () => {
        if (++steps <= MOVING_STEPS) bounce();
        renderer.render(stage);
    };
    return { canvas, frame };
}

/**
 * Draws a frame, and reads it, which waits for the GPU.
 * @param {Side} side
 * @param {Uint8Array} pixels
 */
async function timeFrame({ canvas, frame }, pixels) {
    await new Promise((resolve) => setTimeout(resolve));
    const start = performance.now();
    frame();
    const ms = performance.now() - start;
    const gl = /** @type {WebGL2RenderingContext} */ (canvas.getContext("webgl2"));
    const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
    return ms;
}

/**
 * @param {TickworkGame} game
 * @returns {Promise<Result>}
 */
export async function race(game) {
    const pixi = await openPixi();
    const sides = [await openOurs(game), pixi];
    const pictures = sides.map(() => new Uint8Array(WIDTH * HEIGHT * 4));
    /** @type {number[][]} */
    const times = [[], []];
    // The last few show that ours has run a step in each frame, as it must have to be done too.
    for (let frame = 0; frame < MOVING_STEPS + 3; frame++)
        for (const i of [0, 1]) times[i].push(await timeFrame(sides[i], pictures[i]));
    game.stop();

    const [ourPicture, theirPicture] = pictures;
    const wrong = ourPicture.filter((v, i) => Math.abs(v - theirPicture[i]) > TOLERANCE_LEVELS);
    if (wrong.length > 0) throw new Error(`the pictures differ in ${wrong.length} values`);
    if (new Set(ourPicture).size < 100) throw new Error("the pictures are blank");
    const [ours, peers] = times.map((all) => median(all.slice(WARMING_FRAMES, MOVING_STEPS)));
    return { ours, peers, unit: "ms/frame", peer: "PixiJS" };
}
