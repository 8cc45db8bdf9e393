// Opts out of throttling through libraries that are loaded at run time, so that the build needs no
// Objective-C and no new Windows SDK.
#include "host/os/this_process.h"
#include <SDL3/SDL_loadso.h>

#if defined(__APPLE__)

// NSActivityUserInitiatedAllowingIdleSystemSleep and NSActivityLatencyCritical.
#define ACTIVITY_OPTIONS (UINT64_C(0x00EFFFFF) | UINT64_C(0xFF00000000))

// objc_msgSend has to be called as the type of the method that it reaches.
typedef void *(*find_by_name)(const char *name);
typedef void *(*send_nothing)(void *receiver, void *selector);
typedef void *(*send_pointer)(void *receiver, void *selector, const void *argument);
typedef void *(*send_options)(void *receiver, void *selector, uint64_t options, void *reason);

static void apply(tw_throttling *throttling) {
    SDL_SharedObject *objc = SDL_LoadObject("/usr/lib/libobjc.A.dylib");
    if (!objc)
        return;
    find_by_name class_of = (find_by_name)SDL_LoadFunction(objc, "objc_getClass");
    find_by_name selector = (find_by_name)SDL_LoadFunction(objc, "sel_registerName");
    SDL_FunctionPointer send = SDL_LoadFunction(objc, "objc_msgSend");
    void *pool = ((send_nothing)send)(class_of("NSAutoreleasePool"), selector("new"));
    void *process = ((send_nothing)send)(class_of("NSProcessInfo"), selector("processInfo"));
    if (throttling->is_held_off) {
        void *reason = ((send_pointer)send)(class_of("NSString"), selector("stringWithUTF8String:"),
                                            "Keeping game time");
        void *activity = ((send_options)send)(process, selector("beginActivityWithOptions:reason:"),
                                              ACTIVITY_OPTIONS, reason);
        throttling->activity = ((send_nothing)send)(activity, selector("retain"));
    } else if (throttling->activity) {
        ((send_pointer)send)(process, selector("endActivity:"), throttling->activity);
        ((send_nothing)send)(throttling->activity, selector("release"));
        throttling->activity = NULL;
    }
    ((send_nothing)send)(pool, selector("drain"));
    SDL_UnloadObject(objc);
}

#elif defined(_WIN32)

#include <windows.h>

// Older SDKs lack PROCESS_POWER_THROTTLING_STATE and its constants.
enum {
    POWER_THROTTLING = 4,
    EXECUTION_SPEED = 1,
    IGNORE_TIMER_RESOLUTION = 4,
};

typedef struct throttling_state {
    ULONG version;
    ULONG controlled; ///< The kinds of throttling that we decide about, in place of the system.
    ULONG enabled;
} throttling_state;

typedef BOOL(WINAPI *set_information)(HANDLE process, int kind, void *information, DWORD size);

static void apply(tw_throttling *throttling) {
    SDL_SharedObject *kernel = SDL_LoadObject("kernel32.dll");
    set_information set = (set_information)SDL_LoadFunction(kernel, "SetProcessInformation");
    throttling_state state = {.version = 1};
    if (throttling->is_held_off)
        state.controlled = EXECUTION_SPEED | IGNORE_TIMER_RESOLUTION;
    if (set && !set(GetCurrentProcess(), POWER_THROTTLING, &state, sizeof state)) {
        state.controlled &= EXECUTION_SPEED; // Windows 10 knows only this kind.
        set(GetCurrentProcess(), POWER_THROTTLING, &state, sizeof state);
    }
    SDL_UnloadObject(kernel);
}

#endif

void tw_throttling_hold_off(tw_throttling *throttling, bool on) {
    if (throttling->is_held_off == on)
        return;
    throttling->is_held_off = on;
#if defined(__APPLE__) || defined(_WIN32) // Other systems treat a hidden program like any other.
    apply(throttling);
#endif
}
