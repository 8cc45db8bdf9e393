// `tickwork ship`: has CMake build a game's project for each system, in a folder of its own, and
// archive it. cmake/Ship.cmake is the project's side of this.
#include "base/arena.h"
#include "command_line.h"
#include "helper_process.h"
#include "host/os/files/files.h"
#include "host/os/folders.h"
#include "host/os/process.h"
#include "host/os/this_process.h"
#include "text.h"
#include <SDL3/SDL_cpuinfo.h>
#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_platform.h>
#include <string.h>

static const struct system {
    const char *name;
    const char *platform; ///< As SDL calls it, if the tool can run there.
    bool is_cross_target; ///< `make install TARGETS=` makes it buildable from other systems.
} systems[] = {
    {"linux", "Linux", false},
    {"macos", "macOS", false},
    {"windows", "Windows", true},
    {"web", "", true},
};

enum {
    SYSTEM_COUNT = TW_COUNT(systems)
};

typedef struct shipment {
    tw_arena texts;
    const char *project, *out; ///< Folders. The first is absolute.
    const char *builds;        ///< Holds a build folder for each system.
    const char *prefix;        ///< Where the tool is installed; NULL if it is not.
    const char *generator;
    bool goes_on[SYSTEM_COUNT]; ///< It was asked for, and has not failed.
    tw_buffer failed;           ///< The names of those that have.
} shipment;

#define TEXT(...) tw_arena_format(&self->texts, __VA_ARGS__)
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static bool is_this_system(const struct system *system) {
    return strcmp(system->platform, SDL_GetPlatform()) == 0;
}

// ---- Running CMake -----------------------------------------------------------------------------

static bool run(tw_process *process, const char *const *arguments) {
    return tw_helper_run(process,
                         &(tw_process_desc){.arguments = arguments, .stops_at_signal = true});
}

static bool has_program(const char *name) {
    tw_process process;
    bool has_run = run(&process, WORDS(name, "--version"));
    tw_process_free(&process);
    return has_run;
}

/// Each of CMake's messages runs on for as long as its lines are indented or empty.
static void append_messages(tw_buffer *text, const char *output, const char *heading) {
    for (const char *end, *start = output; (start = strstr(start, heading)); start = end) {
        end = start + strcspn(start, "\n");
        while (end[0] && end[1] && strchr(" \r\n", end[1]))
            end += 1 + strcspn(end + 1, "\n");
        tw_append_bytes(text, start, (size_t)(end - start), TW_TEXT_INDENTED);
    }
}

typedef enum cmake_job {
    CONFIGURING, ///< An error that has a place is a cause, and those with none only follow from it.
    BUILDING,
    ARCHIVING, ///< All of its output is for the user.
} cmake_job;

static bool run_cmake(const char *const *arguments, cmake_job job) {
    tw_process process;
    bool has_worked = run(&process, arguments);
    const char *output = tw_process_text(&process);
    tw_buffer text = {0};
    if (has_worked && job == ARCHIVING)
        printf("%s", output);
    else if (has_worked)
        append_messages(&text, output, "CMake Warning");
    else if (job == CONFIGURING)
        append_messages(&text, output, "CMake Error at");
    if (!has_worked && text.size == 0 && process.end != TW_PROCESS_STOPPED)
        tw_append_text(&text, output, TW_TEXT_INDENTED);
    (void)fflush(stdout);
    if (text.size > 0)
        (void)fwrite(text.bytes, 1, text.size, stderr);
    tw_buffer_free(&text);
    tw_process_free(&process);
    return has_worked;
}

// ---- One system --------------------------------------------------------------------------------

/// Sets `toolchain` to its file, or to NULL where the system's own compiler serves.
static bool find_toolchain(shipment *self, const struct system *system, const char **toolchain,
                           tw_failure *failure) {
    *toolchain = self->prefix ? TEXT("%s/" TOOL_PRIVATE_FOLDER "/targets/%s/toolchain.cmake",
                                     self->prefix, system->name)
                              : NULL;
    if (*toolchain && tw_file_exists(*toolchain))
        return true;
    *toolchain = NULL;
    if (is_this_system(system))
        return true;
    if (!system->is_cross_target)
        return tw_fail(failure, "it can be built only on %s", system->platform);
    tw_buffer prefix = {0};
    tw_append_shell_word(&prefix, self->prefix ? self->prefix : "DIR");
    tw_fail(failure,
            "the engine is not installed for it. In the engine's checkout, this installs that and "
            "the tool chain:\n    make install PREFIX=%s TARGETS=%s%s",
            (const char *)prefix.bytes, system->name,
            self->prefix ? "" : "\n  Then ship with DIR/bin/tickwork.");
    tw_buffer_free(&prefix);
    return false;
}

static bool file_holds(const char *path, const char *text) {
    tw_blob blob;
    if (!tw_file_read(path, &blob, NULL))
        return false;
    bool is_same = blob.size == strlen(text) && memcmp(blob.data, text, blob.size) == 0;
    tw_blob_free(&blob);
    return is_same;
}

static bool configure(shipment *self, const struct system *system, tw_failure *failure) {
    const char *toolchain;
    if (!find_toolchain(self, system, &toolchain, failure))
        return false;
    const char *build = TEXT("%s/%s", self->builds, system->name);
    // The last is NULL if there is no engine to name, which ends the list early.
    const char *const *command =
        WORDS("cmake", "-S", self->project, "-B", build, "-G", self->generator,
              "--no-warn-unused-cli", "-DCMAKE_BUILD_TYPE=Release", "-DTICKWORK_SHIPPING=ON",
              TEXT("-DTICKWORK_SHIP=%s", system->name),
              toolchain      ? TEXT("-DCMAKE_TOOLCHAIN_FILE=%s", toolchain)
              : self->prefix ? TEXT("-DCMAKE_PREFIX_PATH=%s", self->prefix)
                             : NULL);

    // CMake's cache is wrong once the project or the engine has moved, and keeps what it did not
    // find. So a build folder is kept only after the same command has worked in it.
    const char *line = "", *last_line = TEXT("%s/tickwork_command.txt", build);
    for (const char *const *word = command; *word; word++)
        line = TEXT("%s%s\n", line, *word);
    if (!file_holds(last_line, line) &&
        !run_cmake(WORDS("cmake", "-E", "rm", "-rf", build), BUILDING))
        return tw_fail(failure, "cannot remove %s", build);
    const char *script = TEXT("%s/tickwork_archives.cmake", build);
    tw_file_remove(last_line);
    tw_file_remove(script);
    if (!run_cmake(command, CONFIGURING))
        return tw_fail(failure, "CMake cannot configure it, and says why above%s",
                       self->prefix ? ""
                                    : ". This tool is not an installed one, so it knows of no "
                                      "engine: run make install PREFIX=DIR, and DIR/bin/tickwork");
    if (!tw_file_exists(script))
        return tw_fail(failure,
                       "the project does not use Tickwork, or uses an older one than this");
    return tw_file_write(last_line, line, strlen(line), failure);
}

static bool build_and_archive(shipment *self, const struct system *system, tw_failure *failure) {
    printf("%s: building\n", system->name);
    (void)fflush(stdout);
    const char *build = TEXT("%s/%s", self->builds, system->name);
    if (!run_cmake(WORDS("cmake", "--build", build, "--target", "tickwork_games"), BUILDING))
        return tw_fail(failure, "the build failed");
    return run_cmake(WORDS("cmake", TEXT("-DOUT=%s", self->out), "-P",
                           TEXT("%s/tickwork_archives.cmake", build)),
                     ARCHIVING) ||
           tw_fail(failure, "packaging failed");
}

// ---- All of them -------------------------------------------------------------------------------

static void for_each_system(shipment *self,
                            bool (*stage)(shipment *self, const struct system *system,
                                          tw_failure *failure)) {
    for (int i = 0; i < SYSTEM_COUNT; i++) {
        tw_failure failure;
        if (!self->goes_on[i] || (!tw_signal_has_arrived() && stage(self, &systems[i], &failure)))
            continue;
        if (!tw_signal_has_arrived())
            tw_refuse("cannot ship for %s: %s", systems[i].name, failure.text);
        self->goes_on[i] = false;
        tw_buffer_print(&self->failed, "%s%s", self->failed.size ? ", " : "", systems[i].name);
    }
}

/// `list` has commas between its names. NULL asks for all that can be built here.
static bool choose_systems(shipment *self, const char *list, tw_failure *failure) {
    for (int i = 0; !list && i < SYSTEM_COUNT; i++)
        self->goes_on[i] = systems[i].is_cross_target || is_this_system(&systems[i]);
    for (const char *rest = list; rest; rest = strchr(rest, ',') ? strchr(rest, ',') + 1 : NULL) {
        const char *name = TEXT("%.*s", (int)strcspn(rest, ","), rest);
        int index = 0;
        while (index < SYSTEM_COUNT && strcmp(systems[index].name, name) != 0)
            index++;
        if (index == SYSTEM_COUNT)
            return tw_fail(
                failure,
                "--for takes linux, windows, web or macos, with commas between, and not \"%s\"",
                name);
        self->goes_on[index] = true;
    }
    return true;
}

static const char *real_path(shipment *self, const char *path) {
    char *real = tw_file_real_path(path);
    const char *copy = TEXT("%s", real);
    tw_free(real);
    return copy;
}

static bool make_folder(const char *path, tw_failure *failure) {
    return tw_folder_make_all(path) ||
           tw_fail(failure, "cannot make the folder %s: %s", path, SDL_GetError());
}

/// CMake refuses a # in the path of any file that a build generates.
static bool check_folder_names(const char *path, tw_failure *failure) {
    const char *name = strchr(path, '#');
    if (!name)
        return true;
    while (name > path && !strchr("/\\", name[-1]))
        name--;
    return tw_fail(failure,
                   "CMake cannot build under a name with a #, so rename the folder \"%.*s\" in %s",
                   (int)strcspn(name, "/\\"), name, path);
}

static bool find_folders(shipment *self, const char *project, const char *out,
                         tw_failure *failure) {
    if (tw_file_kind_of(TEXT("%s/CMakeLists.txt", project)) != TW_FILE_REGULAR || !project[0])
        return tw_fail(failure, "\"%s\" is not a game's folder, as it has no CMakeLists.txt",
                       project);
    self->project = real_path(self, project);
    self->out = out ? out : strcmp(project, ".") == 0 ? "dist" : TEXT("%s/dist", project);
    self->builds = TEXT("%s/build/tickwork-ship", self->project);
    const char *prefix = TEXT("%s" TOOL_UP_TO_PREFIX, SDL_GetBasePath() ? SDL_GetBasePath() : "");
    if (tw_file_exists(TEXT("%s/" TOOL_PRIVATE_FOLDER "/built-in", prefix)))
        self->prefix = real_path(self, prefix);
    return check_folder_names(self->project, failure) && make_folder(self->builds, failure) &&
           make_folder(self->out, failure);
}

static bool find_tools(shipment *self, tw_failure *failure) {
    if (!has_program("cmake"))
        return tw_fail(failure, "shipping takes CMake 3.21 or later, and there is no cmake on the "
                                "PATH. Most package managers call it cmake.");
    bool has_ninja = has_program("ninja");
    self->generator = has_ninja ? "Ninja" : "Unix Makefiles";
    SDL_SetEnvironmentVariable(SDL_GetEnvironment(), "CMAKE_BUILD_PARALLEL_LEVEL",
                               TEXT("%d", SDL_GetNumLogicalCPUCores()), false);
    return has_ninja || has_program("make") ||
           tw_fail(failure, "shipping takes Ninja or make, and neither is on the PATH. Their "
                            "packages are ninja-build, or ninja, and make.");
}

static bool ship(shipment *self, tw_failure *failure) {
    tw_folder_lock lock;
    tw_failure cause;
    if (!tw_lock_folder(self->builds, 0, &lock, &cause))
        return tw_fail(failure, "cannot use %s: %s", self->builds, cause.text);
    // All are configured first, so that what is missing is said before any long wait.
    for_each_system(self, configure);
    for_each_system(self, build_and_archive);
    tw_unlock_folder(lock);
    return self->failed.size == 0 || tw_fail(failure, "%sno new archive for %s",
                                             tw_signal_has_arrived() ? "interrupted: " : "",
                                             (const char *)self->failed.bytes);
}

tw_exit_status tw_ship_command(int argc, char **argv) {
    const char *list = NULL, *out = NULL;
    const tw_flag flags[] = {
        {"--for", "SYSTEMS", "with commas between (default: linux,windows,web)", .text = &list},
        {"--out", "DIR", "where the archives go (default: dist, in the game's folder)",
         .text = &out},
        {0},
    };
    tw_command_desc desc = {
        .operands = {"[DIR]"},
        .about = "Builds the game in DIR, or in the working directory, and writes an archive for\n"
                 "each system, ready for itch.io. On a Mac, macos takes the place of linux.",
        .runs_no_game = true,
        .flags = flags,
    };
    tw_command_line line;
    if (!tw_command_parse(&line, &desc, argc, argv))
        return line.status;
    shipment self = {0};
    tw_failure failure;
    bool is_shipped =
        choose_systems(&self, list, &failure) && find_tools(&self, &failure) &&
        find_folders(&self, line.operands[0] ? line.operands[0] : ".", out, &failure) &&
        ship(&self, &failure);
    tw_buffer_free(&self.failed);
    tw_arena_free(&self.texts);
    return is_shipped ? TW_EXIT_OK : tw_refuse("%s", failure.text);
}
