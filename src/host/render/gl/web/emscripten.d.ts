// What library.js uses of Emscripten's WebGL library, and of its own.

/** Emscripten's record of a context. The last two fields are ours. */
interface TwGlContext {
    GLctx: WebGL2RenderingContext;
    isOffscreen?: boolean;
    wasLost?: boolean;
}

interface TwProvokingVertex {
    FIRST_VERTEX_CONVENTION_WEBGL: number;
    provokingVertexWEBGL(convention: number): void;
}

declare const GL: {
    currentContext: TwGlContext;
    registerContext(gl: WebGL2RenderingContext, attributes: { majorVersion: number }): number;
    getContext(handle: number): TwGlContext;
    makeContextCurrent(handle: number): void;
    deleteContext(handle: number): void;
};
declare const GLctx: WebGL2RenderingContext;
declare function twPreferFirstVertex(gl: WebGL2RenderingContext): void;
