// What library.js has Emscripten declare.

declare const twSaves: { store: ReturnType<typeof twCreateStore>; isInJob?: boolean };
declare function getWasmTableEntry(index: number): (...words: number[]) => void;
