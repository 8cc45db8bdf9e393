// The audio worklet's script. It makes the module's second instance, gives it the messages of
// speaker.c, and plays what it mixes; see worklet.h. A message of null ends it, and is sent back.

/** Its text is what the worklet loads, so it may use nothing outside itself. */
function twRegisterProcessor() {
    /** A long sound is copied over several quanta, so that none of them is late. */
    const MOST_BYTES_IN_QUANTUM = 1 << 19;
    const PAGE_BYTES = 65536;

    class Mixer extends AudioWorkletProcessor {
        /** @param {{processorOptions: TwProcessorOptions}} options */
        constructor({ processorOptions: { module, calls, resizeHeap } }) {
            super();
            /** @type {Record<string, WebAssembly.ModuleImports>} */
            const imports = {};
            for (const { module: from, name } of WebAssembly.Module.imports(module)) {
                const refuse = () => {
                    throw new Error(`the mixer has called ${name}, which only the game may`);
                };
                (imports[from] ??= {})[name] = name === resizeHeap ? this.grow.bind(this) : refuse;
            }
            // An optimised build shortens the names of its exports.
            const exports = Object.values(new WebAssembly.Instance(module, imports).exports);
            this.memory = exports.filter((value) => value instanceof WebAssembly.Memory)[0];
            this.table = exports.filter((value) => value instanceof WebAssembly.Table)[0];
            const [start, allocate, mix] = calls.map((index) => this.table.get(index));
            /** @type {(size: number) => number} */
            this.allocate = allocate;
            /** @type {(frames: number) => number} */
            this.mix = mix;
            this.floats = new Float32Array();
            start(sampleRate);

            /** @type {(TwSoundMessage & {address?: number, copied?: number})[]} */
            this.messages = [];
            this.isOver = false;
            this.port.onmessage = ({ data }) => {
                if (data) this.messages.push(data);
                else this.isOver = true;
            };
        }

        /** What `malloc` asks for. @param {number} size In bytes, of all the memory. */
        grow(size) {
            try {
                this.memory.grow(
                    Math.ceil(((size >>> 0) - this.memory.buffer.byteLength) / PAGE_BYTES),
                );
                return true;
            } catch {
                return false;
            }
        }

        takeMessages() {
            for (let room = MOST_BYTES_IN_QUANTUM; this.messages.length > 0;) {
                const message = this.messages[0];
                const bytes = message.bytes;
                const copied = message.copied ?? 0;
                const address = (message.address ??= this.allocate(bytes.length) >>> 0);
                const part = bytes.subarray(copied, copied + room);
                if (address) new Uint8Array(this.memory.buffer).set(part, address + copied);
                room -= part.length;
                message.copied = copied + part.length;
                if (message.copied < bytes.length) return;
                this.messages.shift();
                this.table.get(message.receiver)(address, bytes.length);
            }
        }

        /** @param {Float32Array[][]} inputs @param {Float32Array[][]} outputs */
        process(inputs, outputs) {
            if (this.isOver) {
                this.port.postMessage(null);
                return false;
            }
            this.takeMessages();
            const left = outputs[0][0];
            const right = outputs[0][1];
            const first = this.mix(left.length) >>> 2;
            // Growing the memory leaves a view empty.
            if (this.floats.length === 0) this.floats = new Float32Array(this.memory.buffer);
            for (let i = 0; i < left.length; i++) {
                left[i] = this.floats[first + 2 * i];
                right[i] = this.floats[first + 2 * i + 1];
            }
            return true;
        }
    }

    registerProcessor("tickwork", Mixer);
}

addToLibrary({ $twRegisterProcessor: twRegisterProcessor });
