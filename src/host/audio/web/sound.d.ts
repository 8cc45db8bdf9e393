// What the two scripts of a browser's sound share, and what they use of Emscripten and of a worklet.

/** `receiver` is a `tw_receiver`, as an index in the module's table. */
type TwSoundMessage = { receiver: number; bytes: Uint8Array<ArrayBuffer> };

type TwProcessorOptions = {
    module: WebAssembly.Module;
    /** Those of `tw_worklet_calls`, as indices in the module's table. */
    calls: number[];
    /** The name under which the module imports `emscripten_resize_heap`. */
    resizeHeap: string | undefined;
};

type TwOutput = { isHeard(): boolean; send(message: TwSoundMessage): void; close(): void };

declare let twOutput: TwOutput | null;

declare const wasmImports: Record<string, unknown>;
declare function _emscripten_resize_heap(size: number): boolean;

declare const sampleRate: number;
declare class AudioWorkletProcessor {
    readonly port: MessagePort;
}
declare function registerProcessor(
    name: string,
    processor: new (options: { processorOptions: TwProcessorOptions }) => AudioWorkletProcessor,
): void;
