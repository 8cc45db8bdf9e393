// A private X display, which Firefox and Wine need before they will draw, though nothing is shown.
#include "check/launcher.h"
#include "helper_process.h"
#include "host/os/files/files.h"
#include <SDL3/SDL_stdinc.h>
#include <string.h>

enum {
    COOKIE_BYTES = 16,
    START_SECONDS = 120,
};

/// Writes an Xauthority file with one random cookie, good for any address and display. Each field
/// but the first, which is the family, follows its length in two bytes.
static bool write_authority(const char *path, tw_failure *failure) {
    static const char head[] = "\xff\xff\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10";
    uint8_t entry[sizeof head - 1 + COOKIE_BYTES];
    memcpy(entry, head, sizeof head - 1);
    FILE *random = tw_file_open("/dev/urandom", failure);
    if (!random)
        return false;
    bool is_read = fread(entry + sizeof head - 1, COOKIE_BYTES, 1, random) == 1;
    (void)fclose(random);
    return is_read ? tw_file_write_private(path, entry, sizeof entry, failure)
                   : tw_fail(failure, "cannot read /dev/urandom");
}

/// Xvfb prints the number of its display on a line of its own, maybe after warnings. NULL if not
/// yet.
static const char *find_number(const char *output) {
    for (const char *line = output, *end; (end = strchr(line, '\n')); line = end + 1)
        if (end > line && line + strspn(line, "0123456789") == end)
            return line;
    return NULL;
}

static bool has_number(const char *output) {
    return find_number(output) != NULL;
}

static bool start(tw_process *display, const char *authority, tw_failure *failure) {
    const char *const words[] = {"Xvfb",    "-displayfd", "1",           "-auth",
                                 authority, "-nolisten",  "tcp",         "-noreset",
                                 "-screen", "0",          "1280x720x24", NULL};
    if (!tw_process_start(display, &(tw_process_desc){.arguments = words}, NULL)) {
        if (!tw_environment_value("DISPLAY") && !tw_environment_value("WAYLAND_DISPLAY"))
            (void)fputs("tickwork: there is no display and no Xvfb, so no frame can be drawn (on "
                        "Debian: apt install xvfb)\n",
                        stderr);
        return true;
    }
    if (!tw_helper_wait(display, has_number, START_SECONDS))
        return tw_helper_fail(display, "Xvfb", failure);
    char name[16];
    (void)snprintf(name, sizeof name, ":%d", SDL_atoi(find_number(tw_process_text(display))));
    SDL_Environment *environment = SDL_GetEnvironment();
    SDL_SetEnvironmentVariable(environment, "DISPLAY", name, true);
    SDL_SetEnvironmentVariable(environment, "XAUTHORITY", authority, true);
    SDL_UnsetEnvironmentVariable(environment, "WAYLAND_DISPLAY");
    return true;
}

bool tw_display_start(tw_process *display, const char *folder, tw_failure *failure) {
    char *authority = tw_path_join(folder, "Xauthority");
    bool is_fine = write_authority(authority, failure) && start(display, authority, failure);
    tw_free(authority);
    return is_fine;
}
