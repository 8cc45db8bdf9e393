// Makes a linked game into a folder for a web server: index.html, NAME.js, NAME.wasm and NAME.data.
// cmake/WebPage.cmake runs it in every build, and it touches only the files that change.
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

/** @import { TickworkPart } from "./loader.js" */
/** @typedef {Map<string, Buffer>} Files By their paths in a folder. */

const HERE = dirname(fileURLToPath(import.meta.url));

/** @param {string} path */
const readText = (path) => fs.readFileSync(path, "utf8");

/**
 * Such as .env, .git or an editor's lock. The engine itself looks for Tiled's project, which may
 * have no name before its extension.
 * @param {string} name
 */
const isHidden = (name) => name.startsWith(".") && name !== ".tiled-project";

/**
 * Every file in and below a folder that is not hidden, through links, in the same order on any
 * machine.
 * @param {string} folder
 * @param {string[]} [parents] Their real paths. A link back to one of them is passed over.
 * @returns {Files}
 */
function readFolder(folder, parents = []) {
    /** @type {Files} */
    const files = new Map();
    const real = fs.realpathSync(folder);
    for (const name of parents.includes(real) ? [] : fs.readdirSync(folder).sort()) {
        if (isHidden(name)) continue;
        const path = join(folder, name);
        if (!fs.statSync(path).isDirectory()) files.set(name, fs.readFileSync(path));
        else
            for (const [below, bytes] of readFolder(path, [...parents, real]))
                files.set(`${name}/${below}`, bytes);
    }
    return files;
}

/**
 * The checksum is FNV-1a, as in loader.js.
 * @param {string} name
 * @param {Buffer} bytes
 * @returns {TickworkPart}
 */
function describe(name, bytes) {
    let sum = 0x811c9dc5;
    for (let i = 0; i < bytes.length; i++) sum = Math.imul(sum ^ (bytes[i] ?? 0), 0x01000193);
    return { name, size: bytes.length, checksum: sum >>> 0 };
}

/**
 * Leaves out the comments that start a line, and the indentation, which no player needs.
 * @param {string} path One of ours, in which no string spans lines.
 */
function readCompact(path) {
    return readText(join(HERE, path)).replace(/^\s*(\/\/.*|\/\*[^]*?\*\/)?\s*/gm, "");
}

/**
 * Our page, or the game's own with the files beside it.
 * @param {string} page An HTML file, a folder, or "".
 * @returns {Files}
 */
function readPage(page) {
    if (page && fs.statSync(page).isDirectory()) return readFolder(page);
    const html = page
        ? fs.readFileSync(page)
        : readText(join(HERE, "page/index.html"))
              .replace(
                  /<link [^>]*"page.css"[^>]*>/,
                  () => `<style>${readCompact("page/page.css")}</style>`,
              )
              .replace('<script src="page.js">', () => `<script>${readCompact("page/page.js")}`)
              .replace(/^ +/gm, "");
    return new Map([["index.html", Buffer.from(html)]]);
}

/**
 * It keeps a byte order mark, which may be all that tells a browser the encoding.
 * @param {Buffer} bytes
 * @param {string} subject What an error calls them.
 */
function decodePage(bytes, subject) {
    const error = new Error(`${subject} is in another encoding: save it as UTF-8`);
    if (bytes.includes(0)) throw error; // UTF-16 with no mark may pass for UTF-8.
    try {
        return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    } catch {
        throw error;
    }
}

/**
 * @param {string} html
 * @param {Record<string, string>} values For each `{{key}}`. They stay text, in attributes too.
 */
function fillIn(html, values) {
    return html.replace(/\{\{(script|title|icon)\}\}/g, (_, key) =>
        (values[key] ?? "").replace(/[&<>"']/g, (c) => `&#${c.charCodeAt(0)};`),
    );
}

/**
 * It is ASCII, so it reads the same whatever encoding a server claims.
 * @param {unknown} value
 */
function toJson(value) {
    const escape = (/** @type {string} */ c) =>
        `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return JSON.stringify(value).replace(/[^ -~]/g, escape);
}

/**
 * @param {Record<string, string | undefined>} options
 * @returns {Files}
 */
function pack({ name = "", program = "", assets, page = "", title, icon, build, online }) {
    const files = readPage(page);
    const index = files.get("index.html");
    const html = index && decodePage(index, `the page of ${name}, ${page},`);
    if (!html?.includes("{{script}}"))
        throw new Error(
            `the page of ${name}, ${page}, needs ${html === undefined ? "an index.html with " : ""}` +
                '<script src="{{script}}"></script>',
        );
    /**
     * @param {string} path
     * @param {Buffer} bytes
     */
    const add = (path, bytes) => {
        if (files.has(path)) throw new Error(`${page} holds ${path}, which is the game's own file`);
        files.set(path, bytes);
        return describe(path, bytes);
    };

    /** @type {Files} */
    const assetFiles = assets ? readFolder(assets) : new Map();
    const data = Buffer.concat([...assetFiles.values()]);
    const contents = {
        name,
        isShipping: build === "shipping",
        isOnline: online === "yes",
        code: add(`${name}.wasm`, fs.readFileSync(program.replace(/\.js$/, ".wasm"))),
        data: data.length > 0 ? add(`${name}.data`, data) : null,
        assets: [...assetFiles].map(([path, bytes]) => [path, bytes.length]),
    };
    const picture = icon ? add(`${name}.icon.png`, fs.readFileSync(icon)) : null;
    const code = `${readText(program)}\n${readCompact("loader.js").replace(/^export /m, "")}`;
    const version = createHash("sha256")
        .update(toJson([contents, picture, title, html, code]))
        .digest("hex")
        .slice(0, 12);
    const call = `installTickwork(${toJson({ ...contents, version })}, createModule);`;
    add(`${name}.js`, Buffer.from(`(() => {\n${code}\n${call}\n})();\n`));

    const filled = fillIn(html, {
        script: `${encodeURIComponent(name)}.js?v=${version}`,
        title: title || name,
        icon: picture ? `${encodeURIComponent(picture.name)}?v=${picture.checksum}` : "data:,",
    });
    return files.set("index.html", Buffer.from(filled));
}

/**
 * @param {Files} files
 * @param {string} folder
 * @param {string} list A file that names what the last build wrote. Nothing else is ever removed.
 */
function write(files, folder, list) {
    /** @type {string[]} */
    const earlier = fs.existsSync(list) ? JSON.parse(readText(list)) : [];
    for (const name of earlier)
        if (!files.has(name)) fs.rmSync(join(folder, name), { force: true });
    fs.writeFileSync(list, JSON.stringify([...files.keys()]));
    for (const [name, bytes] of files) {
        const path = join(folder, name);
        fs.mkdirSync(dirname(path), { recursive: true });
        if (!fs.existsSync(path) || !fs.readFileSync(path).equals(bytes))
            fs.writeFileSync(path, bytes);
    }
}

// The title comes in a file, as no build tool passes every character on unchanged.
const names = [
    "name",
    "program",
    "folder",
    "assets",
    "page",
    "title-file",
    "icon",
    "build",
    "online",
];
const { values } = parseArgs({
    options: Object.fromEntries(names.map((name) => [name, { type: "string" }])),
});
const options = /** @type {Record<string, string | undefined>} */ (values);
try {
    const title = options["title-file"] && readText(options["title-file"]);
    write(pack({ ...options, title }), options.folder ?? ".", `${options.program}.packed`);
} catch (error) {
    console.error(`error: ${/** @type {Error} */ (error).message}`);
    process.exitCode = 1;
}
