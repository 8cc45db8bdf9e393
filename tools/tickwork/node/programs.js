// Finds the programs that the tool's scripts run.
import { accessSync, constants } from "node:fs";
import { delimiter, resolve } from "node:path";

/** @param {string} path */
export function canRun(path) {
    try {
        accessSync(path, constants.X_OK);
        return true;
    } catch {
        return false;
    }
}

/**
 * The whole path of the first that can be run, if any.
 * @param {string[]} files Looked for on the PATH.
 * @param {string[]} otherPaths Tried after those.
 */
export function findProgram(files, otherPaths) {
    const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
    const onPath = files.flatMap((file) => folders.map((folder) => resolve(folder, file)));
    return [...onPath, ...otherPaths].find(canRun);
}
