// What library.js has Emscripten declare.

declare const twSaves: { store: ReturnType<typeof twCreateStore>; isInJob?: boolean };
declare const wasmTable: WebAssembly.Table;
