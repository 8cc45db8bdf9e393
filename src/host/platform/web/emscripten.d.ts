// What the engine's scripts use of Emscripten's runtime, in whose scope they are linked, and the C
// functions that they call. Those are described in browser.h and os/web/crash_handler.c.

declare const Module: TwModule & {
    wasm: WebAssembly.Module;
    instantiateWasm(
        imports: WebAssembly.Imports,
        receive: (instance: WebAssembly.Instance) => void,
    ): void;
    print(line: string): void;
    printErr(line: string): void;
    onAbort(what: string): void;
};
type TwEvents = WindowEventMap &
    DocumentEventMap &
    HTMLElementEventMap & { webglcontextlost: Event; webglcontextrestored: Event };

declare let thisProgram: string;
declare const HEAPU8: Uint8Array;
declare const HEAP32: Int32Array;
declare const ExitStatus: new () => { status: number };
declare const extraLibraryFuncs: string[];
declare function addToLibrary(library: object): void;
declare function callMain(args: string[]): number | undefined;
declare function readyPromiseReject(error: unknown): void;

declare function _setenv(name: number, value: number, overwrites: number): number;
declare function _tw_web_crash_stack(): number;
declare function _tw_web_crash(cause: number, isNullAccess: boolean): void;
declare function _tw_web_write_replay(path: number): number;
declare function _tw_web_suspend_saves(): void;

declare function _tw_web_frame(nowMs: number): void;
declare function _tw_web_tick(): void;
declare function _tw_web_set_hidden(isHidden: boolean): void;
declare function _tw_web_stop(): void;
declare function _tw_web_give_up_context(): void;

declare function _tw_web_focus(hasFocus: boolean): void;
declare function _tw_web_fullscreen(on: boolean): void;
declare function _tw_web_control(control: number, isDown: boolean): void;
declare function _tw_web_is_bound(control: number): number;
declare function _tw_web_text(text: number): void;
declare function _tw_web_pointer(x: number, y: number): void;
declare function _tw_web_wheel(x: number, y: number): void;
declare function _tw_web_finger(phase: number, id: number, x: number, y: number): void;
declare function _tw_web_action(action: number, strength: number): void;
declare function _tw_web_is_on_widget(x: number, y: number): number;

declare function _tw_web_pad_added(index: number, model: number): void;
declare function _tw_web_pad_removed(index: number): void;
declare function _tw_web_pad_button(index: number, button: number, strength: number): void;
declare function _tw_web_pad_stick(index: number, isRight: boolean, x: number, y: number): void;
declare function _tw_web_motion(isSpin: boolean, x: number, y: number, z: number): void;
