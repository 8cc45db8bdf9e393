// The `tickwork` tool: picks a command by its name. The commands that need a game run it as a child
// process, so they work with any build of any game.
#include "base/memory.h"
#include "base/names.h"
#include "command_line.h"
#include "host/app/options.h"
#include "host/os/terminal.h"
#include "host/os/this_process.h"
#include <SDL3/SDL_init.h>
#include <stdio.h>
#include <string.h>

static tw_exit_status print_help(int argc, char **argv);

static const struct command {
    const char *name, *operands, *summary;
    tw_exit_status (*run)(int argc, char **argv);
} commands[] = {
    {"new", "DIR", "write a small game, with its CMake file, art and one check", tw_new_command},
    {"check", "GAME DIR", "run every walk and replay in DIR, side by side", tw_check_command},
    {"explore", "GAME", "play at random, and shrink a failure to a short walk", tw_explore_command},
    {"diverge", "GAME_A GAME_B REPLAY", "find where two builds first differ", tw_diverge_command},
    {"preview", "FILE OUT.png", "draw an image or a map into a PNG", tw_preview_command},
    {"serve", "FOLDER", "serve a web build on loopback, and print its address", tw_serve_command},
    {"rooms", "", "run the broker and the relay through which players meet", tw_rooms_command},
    {"ship", "[DIR]", "write a game's archives for Linux, Windows and the web", tw_ship_command},
    {"help", "[COMMAND]", "show this, or a command's options", print_help},
};

static const struct command *find_command(const char *name) {
    tw_nearest nearest = {.wanted = name};
    for (size_t i = 0; i < TW_COUNT(commands); i++) {
        if (strcmp(commands[i].name, name) == 0)
            return &commands[i];
        tw_nearest_offer(&nearest, commands[i].name);
    }
    (void)fprintf(stderr, "tickwork: there is no command \"%s\"; the nearest is \"%s\"\n", name,
                  nearest.name);
    return NULL;
}

static void list_commands(FILE *file) {
    (void)fputs("Usage: tickwork COMMAND ...\n       tickwork --version\n\n", file);
    for (size_t i = 0; i < TW_COUNT(commands); i++)
        (void)fprintf(file, "  %-8s %-22s %s\n", commands[i].name, commands[i].operands,
                      commands[i].summary);
    (void)fputs("\nExit status: 0 fine, 1 a check failed, 2 bad usage or input.\n", file);
}

static tw_exit_status print_help(int argc, char **argv) {
    const struct command *command = argc > 1 ? find_command(argv[1]) : NULL;
    if (argc > 1 && !command)
        return TW_EXIT_BAD_INPUT;
    if (command && command->run != print_help)
        return command->run(2, (char *[]){argv[1], "--help", NULL});
    list_commands(stdout);
    return TW_EXIT_OK;
}

static tw_exit_status run(int argc, char **argv) {
    if (argc < 2) {
        list_commands(stderr);
        return TW_EXIT_BAD_INPUT;
    }
    if (strcmp(argv[1], "--version") == 0) {
        (void)puts("tickwork " TOOL_VERSION);
        return TW_EXIT_OK;
    }
    bool wants_help = strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0;
    const struct command *command = find_command(wants_help ? "help" : argv[1]);
    if (!command)
        return TW_EXIT_BAD_INPUT;

    SDL_SetEnvironmentVariable(SDL_GetEnvironment(), TW_CHECK_VARIABLE, "1", true);
    tw_signals previous = tw_signals_catch(); // So that a command can end its children first.
    tw_exit_status status = command->run(argc - 1, argv + 1);
    tw_signals_restore(previous);
    SDL_Quit();
    return status;
}

int main(int argc, char **argv) {
    char **words = TW_NEW_ARRAY(char *, (size_t)argc + 1);
    for (int i = 0; i <= argc; i++)
        words[i] = i < argc ? tw_argument_in_utf8(argv, i) : NULL;
    tw_exit_status status = run(argc, words);
    for (int i = 0; i < argc; i++)
        tw_free(words[i]);
    tw_free(words);
    return (int)status;
}
