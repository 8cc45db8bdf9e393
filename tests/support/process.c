#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE
#include "process.h"
#include <ftw.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static char folder[64];
static pid_t running[16];

int enter_scratch_folder(void **state) {
    (void)snprintf(folder, sizeof folder, "/tmp/tickwork-test-XXXXXX");
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return -1;
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEO_DRIVER");
    unsetenv("SDL_VIDEODRIVER");
    // The desktop of whoever runs the tests is left alone, and so are its settings.
    setenv("XDG_RUNTIME_DIR", folder, 1);
    setenv("XDG_CONFIG_HOME", folder, 1);
    setenv("SDL_AUDIO_DRIVER", "dummy", 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    return 0;
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *place) {
    return remove(path);
}

/// Asks first, so that a display server removes its lock file.
static void end(pid_t process) {
    kill(process, SIGTERM);
    kill(process, SIGCONT);
    for (double deadline = seconds_now() + 3; waitpid(process, NULL, WNOHANG) == 0; pause_for(0.01))
        if (seconds_now() > deadline)
            kill(process, SIGKILL);
}

int leave_scratch_folder(void **state) {
    for (int i = TW_COUNT(running) - 1; i >= 0; i--) {
        if (running[i])
            end(running[i]);
        running[i] = 0;
    }
    return chdir("/") || nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void pause_for(double seconds) {
    nanosleep(&(struct timespec){(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)}, NULL);
}

static pid_t *slot_of(pid_t process) {
    int i = 0;
    while (running[i] != process)
        assert_true(++i < TW_COUNT(running));
    return &running[i];
}

static TW_PRINTF_(2, 0) pid_t start_with(const char *name, const char *format, va_list arguments) {
    char words[2048], command[2300];
    (void)vsnprintf(words, sizeof words, format, arguments);
    // Each run has settings of its own, and none has those of whoever runs the tests.
    (void)snprintf(command, sizeof command,
                   "export XDG_DATA_HOME=\"$PWD/data-$$\"; exec >%s.out 2>%s.err; exec %s", name,
                   name, words);
    (void)snprintf(words, sizeof words, "%s.out", name);
    (void)remove(words);
    pid_t *slot = slot_of(0);
    pid_t process = fork();
    assert_true(process >= 0);
    if (process == 0) {
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    return *slot = process;
}

pid_t start(const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pid_t process = start_with(name, format, arguments);
    va_end(arguments);
    return process;
}

int finish(pid_t process) {
    int status = 0;
    await(waitpid(process, &status, WNOHANG) == process);
    *slot_of(process) = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int run(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pid_t process = start_with("run", format, arguments);
    va_end(arguments);
    return finish(process);
}

static char *read_text(const char *path) {
    static char text[1 << 20];
    FILE *file = fopen(path, "rb");
    text[file ? fread(text, 1, sizeof text - 1, file) : 0] = '\0';
    if (file)
        (void)fclose(file);
    return text;
}

const char *text_of(const char *path) {
    return read_text(path);
}

const char *last_line_of(const char *path) {
    char *text = read_text(path);
    char *end_of_line = strrchr(text, '\n');
    if (!end_of_line)
        return "";
    *end_of_line = '\0';
    char *before = strrchr(text, '\n');
    return before ? before + 1 : text;
}

double number_after(const char *text, const char *key) {
    const char *found = strstr(text, key);
    return found ? strtod(found + strlen(key), NULL) : -1;
}

double probe_says(const char *key) {
    return number_after(last_line_of("probe.out"), key);
}

double probe_lateness(void) {
    int first = (int)fmax(probe_says("step="), 0) + 1;
    await(probe_says("step=") >= first + 30);
    return probe_lateness_from(first);
}

double probe_lateness_from(int first) {
    const char *text = text_of("probe.out");
    double best = INFINITY;
    for (int step = first; step < first + 30; step++) {
        char key[32];
        (void)snprintf(key, sizeof key, "step=%d ", step);
        best = fmin(best, number_after(strstr(text, key), "seconds=") * 60 - step);
    }
    return best;
}

double cpu_seconds_of(pid_t process) {
    char path[64];
    (void)snprintf(path, sizeof path, "/proc/%d/stat", (int)process);
    char *field = strrchr(read_text(path), ')');
    for (int skipped = 0; field && skipped < 12; skipped++)
        field = strchr(field + 1, ' ');
    assert_non_null(field);
    double user = strtod(field, &field);
    return (user + strtod(field, NULL)) / (double)sysconf(_SC_CLK_TCK);
}
