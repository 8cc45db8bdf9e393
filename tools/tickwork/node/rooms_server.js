// Runs Mosquitto or coturn for `tickwork rooms`: in a private folder, not as root, and for no longer
// than this process.
import { spawn, spawnSync } from "node:child_process";
import { chownSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "./programs.js";

/** @import { Files } from "./rooms_configuration.js" */

/**
 * @typedef {object} Program
 * @property {string} name What messages call it.
 * @property {string} file
 * @property {string} package
 * @property {string} user The one that its package makes.
 */

const KEPT_OUTPUT = 2000;
/** An ordinary user's PATH lacks these, and Mosquitto is in one. */
const SYSTEM_FOLDERS = ["/usr/sbin", "/usr/local/sbin", "/opt/homebrew/sbin"];

/** @param {string} file */
const find = (file) =>
    findProgram(
        [file],
        SYSTEM_FOLDERS.map((folder) => join(folder, file)),
    );

/**
 * Throws an error that says what to install, unless all are there.
 * @param {Program[]} programs
 */
export function requirePrograms(programs) {
    const missing = programs.filter(({ file }) => !find(file));
    if (missing.length === 0) return;
    const packages = missing.map((program) => program.package).join(" ");
    throw new Error(
        `there is no ${missing.map(({ file }) => file).join(" and no ")} on the PATH. On Debian: ` +
            `apt install ${packages}, and then systemctl disable --now ${packages}`,
    );
}

/**
 * Gives `paths` to the user that a server should run as, and returns that user's ids; or none, if
 * it is to run as this process does.
 * @param {string} user
 * @param {string[]} paths
 * @returns {{uid?: number, gid?: number}}
 */
function handOver(user, paths) {
    if (process.getuid?.() !== 0) return {};
    for (const name of [user, "nobody"]) {
        const [uid, gid] = ["-u", "-g"].map((flag) =>
            parseInt(spawnSync("/usr/bin/id", [flag, name], { encoding: "utf8" }).stdout),
        );
        if (!(uid > 0)) continue;
        try {
            for (const path of paths) chownSync(path, uid, gid);
            return { uid, gid };
        } catch (error) {
            // The root of a user namespace, which has no other user, is an ordinary one outside.
            if (/** @type {NodeJS.ErrnoException} */ (error).code === "EINVAL") return {};
            throw error;
        }
    }
    throw new Error(
        `there is no user ${user} or nobody to run it as. Run this as another than root`,
    );
}

export class Server {
    /**
     * Makes a folder for its files in the current one, and starts it there.
     * @param {Program} program
     * @param {Files} files The first is its configuration.
     */
    constructor({ name, file, user }, files) {
        this.folder = file;
        mkdirSync(this.folder, { mode: 0o700 });
        const paths = Object.entries(files).map(([fileName, contents]) => {
            writeFileSync(join(this.folder, fileName), contents, { mode: 0o600 });
            return join(this.folder, fileName);
        });

        // Linux then ends it even if this process is killed.
        const setpriv = find("setpriv");
        const [command, ...args] = [
            ...(setpriv ? [setpriv, "--pdeathsig", "KILL", "--no-new-privs"] : []),
            find(file) ?? file,
            ...["-c", `./${Object.keys(files)[0]}`],
        ];
        this.child = spawn(command, args, {
            cwd: this.folder,
            stdio: ["ignore", "pipe", "pipe"],
            ...handOver(user, [...paths, this.folder]),
        });

        let output = "";
        for (const stream of [this.child.stdout, this.child.stderr])
            stream.on("data", (chunk) => (output = (output + chunk).slice(-KEPT_OUTPUT)));
        /** @type {Promise<string>} How it ended, for a message. */
        this.ending = new Promise((resolve) => {
            this.child.on("error", ({ message }) => resolve(`cannot run ${name}: ${message}`));
            this.child.on("close", (status, signal) => {
                const how = signal ? `was ended by ${signal}` : `exited with status ${status}`;
                const last = output.trim().split("\n").slice(-2).join(" ");
                resolve(`${name} ${how}${status && last ? `: ${last}` : ""}`);
            });
        });
    }

    /** It keeps nothing that is worth waiting for, and coturn takes seconds over a gentler signal. */
    async stop() {
        this.child.kill("SIGKILL");
        await this.ending;
    }
}
