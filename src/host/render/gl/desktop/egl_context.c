// A context with no window, straight from EGL on one of the machine's devices. It needs no display,
// and shares no connection with one, so it can draw while another thread is stuck in a swap. SDL
// could not do that, as it has one video driver at a time.
#include "host/render/gl/desktop/internal.h"

typedef struct egl_device *EGLDevice;
typedef struct egl_display *EGLDisplay;
typedef struct egl_config *EGLConfig;
typedef struct egl_surface *EGLSurface;
typedef struct egl_handle *EGLContext;
typedef uint32_t EGLBoolean;

enum {
    EGL_PBUFFER_BIT = 0x0001,
    EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR = 0x0001,
    EGL_OPENGL_BIT = 0x0008,
    EGL_OPENGL_ES3_BIT = 0x0040,
    EGL_SURFACE_TYPE = 0x3033,
    EGL_NONE = 0x3038,
    EGL_RENDERABLE_TYPE = 0x3040,
    EGL_EXTENSIONS = 0x3055,
    EGL_CONTEXT_MAJOR_VERSION = 0x3098,
    EGL_OPENGL_ES_API = 0x30a0,
    EGL_OPENGL_API = 0x30a2,
    EGL_CONTEXT_MINOR_VERSION = 0x30fb,
    EGL_CONTEXT_FLAGS_KHR = 0x30fc,
    EGL_PLATFORM_DEVICE_EXT = 0x313f,
    EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY = 0x31bd,
    EGL_LOSE_CONTEXT_ON_RESET = 0x31bf,
};

#define EGL_FUNCTIONS(X)                                                                        \
    X(EGLBoolean, BindAPI, (uint32_t))                                                          \
    X(EGLBoolean, ChooseConfig, (EGLDisplay, const int32_t *, EGLConfig *, int32_t, int32_t *)) \
    X(EGLContext, CreateContext, (EGLDisplay, EGLConfig, EGLContext, const int32_t *))          \
    X(EGLBoolean, DestroyContext, (EGLDisplay, EGLContext))                                     \
    X(int32_t, GetError, (void))                                                                \
    X(EGLDisplay, GetPlatformDisplayEXT, (uint32_t, EGLDevice, const int32_t *))                \
    X(EGLBoolean, Initialize, (EGLDisplay, int32_t *, int32_t *))                               \
    X(EGLBoolean, MakeCurrent, (EGLDisplay, EGLSurface, EGLSurface, EGLContext))                \
    X(const char *, QueryDeviceStringEXT, (EGLDevice, int32_t))                                 \
    X(EGLBoolean, QueryDevicesEXT, (int32_t, EGLDevice *, int32_t *))

typedef struct egl_context {
    tw_gl_driver driver;
    SDL_FunctionPointer (*find)(const char *name);
    struct {
        EGL_FUNCTIONS(TW_GL_MEMBER)
    } egl;
    EGLDisplay display; ///< Never terminated: all who open a device get the same one.
    EGLContext handle;  ///< NULL from when one is lost until another can be had.
    tw_gl_current aside;
} egl_context;

// NOLINTBEGIN(bugprone-macro-parentheses): these are parts of a type.
#define LOAD(result, name, parameters)                                         \
    self->egl.name = (result(TW_GL_CALL *) parameters)self->find("egl" #name); \
    is_whole = is_whole && self->egl.name;
// NOLINTEND(bugprone-macro-parentheses)

// The library stays loaded, as its displays stay open.
static bool load_egl(egl_context *self, tw_failure *failure) {
    SDL_SharedObject *library = SDL_LoadObject("libEGL.so.1");
    if (library)
        self->find =
            (SDL_FunctionPointer(*)(const char *))SDL_LoadFunction(library, "eglGetProcAddress");
    bool is_whole = self->find != NULL;
    if (is_whole) {
        EGL_FUNCTIONS(LOAD)
    }
    if (!is_whole)
        tw_fail(failure, "%s", self->find ? "EGL has no driver" : "libEGL.so.1 did not load");
    return is_whole;
}

// Each thread has its own choice of API.
static bool make_current(const egl_context *self, EGLContext handle) {
    return self->egl.BindAPI(self->driver.context.is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) &&
           self->egl.MakeCurrent(self->display, NULL, NULL, handle);
}

static void destroy_handle(egl_context *self) {
    if (self->handle)
        self->egl.DestroyContext(self->display, self->handle);
    self->handle = NULL;
}

static EGLContext create_handle(const egl_context *self, bool tells_of_resets) {
    bool is_es = self->driver.context.is_es;
    const int32_t wanted[][2] = {{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT},
                                 {EGL_RENDERABLE_TYPE, is_es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT},
                                 {EGL_NONE}};
    // The core profile is EGL's default.
    const int32_t attributes[][2] = {
        {EGL_CONTEXT_MAJOR_VERSION, 3},
        {EGL_CONTEXT_MINOR_VERSION, is_es ? 0 : 3},
        {EGL_CONTEXT_FLAGS_KHR, tw_gpu_is_debugged() ? EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR : 0},
        {tells_of_resets ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY : EGL_NONE,
         EGL_LOSE_CONTEXT_ON_RESET},
        {EGL_NONE}};
    EGLConfig config = NULL;
    int32_t count = 0;
    if (!self->egl.ChooseConfig(self->display, wanted[0], &config, 1, &count) || count < 1)
        return NULL;
    return self->egl.CreateContext(self->display, config, NULL, attributes[0]);
}

// Leaves it current.
static bool create(egl_context *self, tw_failure *failure) {
    make_current(self, NULL);
    destroy_handle(self);
    // A driver that cannot tell of resets refuses a context that asks it to.
    self->handle = create_handle(self, true);
    if (!self->handle)
        self->handle = create_handle(self, false);
    if (!self->handle || !make_current(self, self->handle))
        return tw_fail(failure, "EGL gave no context for %s",
                       self->driver.context.is_es ? "OpenGL ES 3.0" : "OpenGL 3.3");
    return tw_gl_load_driver(&self->driver, self->find, failure);
}

static bool restore(tw_gl_context *context) {
    return create((egl_context *)context, NULL);
}

static bool enter(tw_gl_context *context, tw_failure *failure) {
    egl_context *self = (egl_context *)context;
    self->aside = tw_gl_put_aside();
    if (make_current(self, self->handle))
        return true;
    tw_fail(failure, "EGL reported the error 0x%04x", (unsigned)self->egl.GetError());
    tw_gl_put_back(self->aside);
    return false;
}

static void leave(tw_gl_context *context) {
    const egl_context *self = (egl_context *)context;
    make_current(self, NULL);
    tw_gl_put_back(self->aside);
}

static void close_context(tw_gl_context *context) {
    destroy_handle((egl_context *)context);
    tw_free(context);
}

static bool is_card(const egl_context *self, EGLDevice device) {
    const char *extensions = self->egl.QueryDeviceStringEXT(device, EGL_EXTENSIONS);
    return !extensions || !SDL_strstr(extensions, "EGL_MESA_device_software");
}

// EGL lists graphics cards before Mesa's driver that needs none.
static bool create_on_first_device(egl_context *self, bool needs_card, tw_failure *failure) {
    EGLDevice devices[16];
    int32_t count = 0;
    self->egl.QueryDevicesEXT(TW_COUNT(devices), devices, &count);
    tw_fail(failure, "EGL has no driver");
    for (int32_t i = 0; i < count; i++) {
        if (needs_card && !is_card(self, devices[i]))
            continue;
        self->display = self->egl.GetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
        if (!self->display || !self->egl.Initialize(self->display, NULL, NULL))
            continue;
        self->aside = tw_gl_put_aside();
        bool is_open = create(self, failure);
        leave(&self->driver.context);
        if (is_open)
            return true;
        destroy_handle(self);
    }
    return false;
}

tw_gl_context *tw_gl_open_egl_context(bool is_es, bool needs_card, tw_failure *failure) {
    egl_context *self = TW_NEW(egl_context);
    self->driver.context = (tw_gl_context){
        .is_es = is_es, .enter = enter, .leave = leave, .close = close_context, .restore = restore};
    if (load_egl(self, failure) && create_on_first_device(self, needs_card, failure))
        return &self->driver.context;
    tw_free(self);
    return NULL;
}
