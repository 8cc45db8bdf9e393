// 1,000 boxes and 1,000 balls that tumble in a turning square drum, in Tickwork and in Rapier's
// deterministic build. Both have 4 substeps, and nothing sleeps. It runs in the page.
import RAPIER from "@dimforge/rapier2d-deterministic-compat";
import { median, threadMs, timeHeadless } from "./measure.js";

/** @import { Result } from "./measure.js" */

// As in races.c.
const [REACH, ROWS, COLUMNS, FRICTION] = [20, 40, 50, 0.6];
const STEPS = 600;
const ROUNDS = 3;

/** @typedef {{ms: number, inside: number, speed: number, y: number}} Outcome */

/**
 * All of a run is timed: starting the engine, building the scene, and writing its transforms.
 * @param {TickworkGame} game
 * @returns {Promise<Outcome>}
 */
async function playOurs(game) {
    const { ms, lines } = await timeHeadless(game, ["--steps", `${STEPS}`, "--", "drum"]);
    return { ms, ...JSON.parse(lines[0]) };
}

/**
 * Only the steps are timed, and no position is read between them.
 * @returns {Promise<Outcome>}
 */
async function playRapier() {
    const { ColliderDesc, RigidBodyDesc } = RAPIER;
    const world = new RAPIER.World({ x: 0, y: 10 });
    const drum = world.createRigidBody(RigidBodyDesc.kinematicVelocityBased().setAngvel(0.5));
    for (let side = 0; side < 4; side++) {
        const angle = (side * Math.PI) / 2;
        const wall = ColliderDesc.cuboid(1, REACH + 1).setRotation(angle);
        wall.setTranslation(Math.cos(angle) * REACH, Math.sin(angle) * REACH);
        world.createCollider(wall.setFriction(FRICTION), drum);
    }
    const bodies = Array.from({ length: ROWS * COLUMNS }, (_, i) => {
        const [row, column] = [Math.floor(i / COLUMNS), i % COLUMNS];
        const desc = RigidBodyDesc.dynamic().setCanSleep(false);
        desc.setTranslation((column - 24.5) * 0.7 + (row % 2) * 0.2, 18 - row * 0.7);
        const body = world.createRigidBody(desc);
        const shape =
            (row + column) % 2 ? ColliderDesc.ball(0.25) : ColliderDesc.cuboid(0.25, 0.25);
        world.createCollider(shape.setFriction(FRICTION), body);
        return body;
    });
    if (world.numSolverIterations !== 4) throw new Error("Rapier no longer has 4 substeps");

    const start = await threadMs();
    for (let step = 0; step < STEPS; step++) world.step();
    const outcome = { ms: (await threadMs()) - start, inside: 0, speed: 0, y: 0 };
    for (const body of bodies) {
        const [at, velocity] = [body.translation(), body.linvel()];
        outcome.inside += Number(Math.hypot(at.x, at.y) < REACH * 1.5);
        outcome.speed += Math.hypot(velocity.x, velocity.y) / bodies.length;
        outcome.y += at.y / bodies.length;
    }
    world.free();
    return outcome;
}

/**
 * Two solvers never agree to the bit, but their heaps should be as high, and as lively.
 * @param {Outcome} ours
 * @param {Outcome} theirs
 */
function compare(ours, theirs) {
    const areAlike =
        [ours, theirs].every(({ inside, speed }) => inside === ROWS * COLUMNS && speed > 3) &&
        Math.abs(ours.y - theirs.y) < 0.1 * REACH &&
        Math.abs(ours.speed / theirs.speed - 1) < 0.2;
    if (!areAlike) throw new Error(`the two sides disagree: ${JSON.stringify([ours, theirs])}`);
}

/**
 * @param {TickworkGame} game
 * @returns {Promise<Result>}
 */
export async function race(game) {
    await RAPIER.init();
    /** @type {Outcome[][]} */
    const rounds = [];
    // The first round lets the browser optimise both.
    for (let round = 0; round <= ROUNDS; round++)
        rounds.push([await playOurs(game), await playRapier()]);
    compare(rounds[0][0], rounds[0][1]);
    const [ours, peers] = [0, 1].map((i) => median(rounds.slice(1).map((r) => r[i].ms / STEPS)));
    return { ours, peers, unit: "ms/step", peer: "Rapier, deterministic" };
}
