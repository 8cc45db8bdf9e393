// In the browser: takes orders from check_server.js, gives each check to a worker, and sends back
// what the workers say.

/** @import { CheckEvent, CheckJob } from "./check_worker.js" */
/**
 * @typedef {{script: string, workerCount: number}
 *     | {id: number, job: CheckJob}
 *     | {id: number, isCancelled: true}} CheckOrder
 * @typedef {{id: number, event: CheckEvent}} CheckReport The id is 0 if it is about no check.
 */

let script = "";
/** @type {Map<Worker, number>} The check that each is playing, or 0. */
const workers = new Map();
/** @type {CheckReport[]} */
const unsent = [];
let isSending = false;

/**
 * One request at a time, which keeps the reports in order.
 * @param {number} id
 * @param {CheckEvent} event
 */
async function report(id, event) {
    unsent.push({ id, event });
    if (isSending) return;
    isSending = true;
    while (unsent.length > 0)
        await fetch("reports", { method: "POST", body: JSON.stringify(unsent.splice(0)) });
    isSending = false;
}

function addWorker() {
    const worker = new Worker("check_worker.js", { type: "module", name: script });
    worker.onmessage = (/** @type {MessageEvent<CheckEvent>} */ { data }) => {
        report(workers.get(worker) ?? 0, data);
        if ("status" in data) workers.set(worker, 0);
    };
    worker.onerror = ({ message }) =>
        report(workers.get(worker) ?? 0, { failure: message ?? "its worker did not start" });
    workers.set(worker, 0);
    return worker;
}

/** @param {number} id */
const workerOf = (id) => [...workers].find(([, playing]) => playing === id)?.[0];

new EventSource("orders").onmessage = ({ data }) => {
    /** @type {CheckOrder} */
    const order = JSON.parse(data);
    if ("script" in order) {
        script = order.script;
        for (let i = 0; i < order.workerCount; i++) addWorker();
    } else if ("job" in order) {
        const worker = workerOf(0) ?? addWorker();
        workers.set(worker, order.id);
        worker.postMessage(order.job);
    } else {
        const worker = workerOf(order.id);
        worker?.terminate();
        if (worker) workers.delete(worker);
    }
};

export {};
