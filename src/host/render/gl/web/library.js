// Makes WebGL2 contexts for canvas_context.c, and follows their loss and return.

addToLibrary({
    // The shaders' flat outputs are the same at every vertex. Direct3D and Metal take the first
    // vertex's, and are slow to emulate GL's choice of the last.
    /** @param {WebGL2RenderingContext} gl */
    $twPreferFirstVertex: (gl) => {
        const extension = /** @type {TwProvokingVertex | null} */ (
            gl.getExtension("WEBGL_provoking_vertex")
        );
        extension?.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
    },

    tw_webgl_open__deps: ["$GL", "$twPreferFirstVertex"],
    /** @param {number} hasWindow */
    tw_webgl_open: (hasWindow) => {
        const canvas = hasWindow
            ? twHost.canvas
            : globalThis.OffscreenCanvas && new OffscreenCanvas(1, 1);
        const gl = /** @type {WebGL2RenderingContext | null | undefined} */ (
            canvas?.getContext("webgl2", { alpha: false, antialias: false, depth: false })
        );
        if (!gl) return 0;
        const handle = GL.registerContext(gl, { majorVersion: 2 });
        const context = GL.getContext(handle);
        context.isOffscreen = !hasWindow;
        /** @param {Event} event */
        const noteLoss = (event) => {
            // It may be back before the next frame looks, as in a hidden tab.
            context.wasLost = true;
            // This asks the browser to restore it.
            if (GL.getContext(handle)) event.preventDefault();
        };
        gl.canvas.addEventListener("webglcontextlost", noteLoss);
        // Or a page that keeps the canvas would keep the whole game.
        twAtEnd(() => gl.canvas.removeEventListener("webglcontextlost", noteLoss));
        twPreferFirstVertex(gl);
        return handle;
    },

    /** @param {number} handle */
    tw_webgl_enter: (handle) => {
        GL.makeContextCurrent(handle);
    },

    /** @param {number} handle */
    tw_webgl_close: (handle) => {
        // A page may have only a few, and cannot wait for them to be collected. The page's own
        // canvas keeps its last picture.
        const context = GL.getContext(handle);
        if (context.isOffscreen) context.GLctx.getExtension("WEBGL_lose_context")?.loseContext();
        GL.deleteContext(handle);
    },

    tw_webgl_has_extension__deps: ["$UTF8ToString"],
    /** @param {number} name */
    tw_webgl_has_extension: (name) => GLctx.getExtension(UTF8ToString(name)) !== null,

    tw_webgl_is_lost: () => GL.currentContext.wasLost === true || GLctx.isContextLost(),

    tw_webgl_restore__deps: ["$twPreferFirstVertex"],
    tw_webgl_restore: () => {
        if (GLctx.isContextLost()) return false;
        GL.currentContext.wasLost = false;
        twPreferFirstVertex(GLctx);
        return true;
    },

    // A browser may give a large canvas fewer pixels than it was asked for.
    /** @param {number} isHeight */
    tw_webgl_side: (isHeight) => (isHeight ? GLctx.drawingBufferHeight : GLctx.drawingBufferWidth),
});
