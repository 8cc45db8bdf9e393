// `tickwork new`: writes the game of template/ into a folder.
#include "base/memory.h"
#include "base/scan.h"
#include "command_line.h"
#include "embedded.h"
#include "host/os/files/files.h"
#include "host/os/folders.h"
#include "sim/assets/assets.h"
#include "text.h"
#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_stdinc.h>
#include <string.h>

static bool is_taken(const char *name) {
    static const char *const taken[] = {
        // CMake's own targets, and folders beside the program.
        "all", "clean", "help", "install", "package", "test", "assets", "checks", "lib", "licences",
        "depend", "cmake", "shipping", "testing", "makefile",
        // The engine and SDL link these by bare name, which to CMake would then mean the game.
        "m", "advapi32", "dinput8", "gdi32", "imm32", "kernel32", "ole32", "oleaut32", "setupapi",
        "shell32", "user32", "uuid", "version", "winmm", "ws2_32"};
    for (size_t i = 0; i < TW_COUNT(taken); i++)
        if (tw_same_letters(name, taken[i]))
            return true;
    return tw_name_is_reserved(name);
}

/// The folder's own name, as one that CMake takes for a program.
static void choose_name(char name[64], const char *folder) {
    char *here = SDL_GetCurrentDirectory();
    char *path = tw_path_join(strspn(folder, "./\\") == strlen(folder) && here ? here : folder, "");
    SDL_free(here);
    for (size_t end = strlen(path); end > 0 && strchr("/\\", path[end - 1]); end--)
        path[end - 1] = 0;
    size_t length = 0;
    for (const char *at = tw_path_name(path); *at && length < 48; at++)
        if (SDL_isalnum((unsigned char)*at))
            name[length++] = *at;
        else if (length > 0 && name[length - 1] != '_')
            name[length++] = '_';
    length -= length > 0 && name[length - 1] == '_';
    name[length] = 0;
    tw_free(path);

    if (is_taken(name))
        SDL_strlcat(name, "_game", 64);
    if (!name[0])
        SDL_strlcpy(name, "game", 64);
}

static char *path_of(const tw_embedded_file *file, const char *folder) {
    return tw_path_join(folder, strcmp(file->name, "gitignore") == 0 ? ".gitignore" : file->name);
}

static bool write_file(const tw_embedded_file *file, const char *path, const char *game,
                       tw_failure *failure) {
    char *folder = tw_copy_string(path);
    folder[tw_path_name(path) - path] = 0;
    bool has_folder = tw_folder_make_all(folder) ||
                      tw_fail(failure, "cannot make the folder %s: %s", folder, SDL_GetError());
    tw_free(folder);
    if (!has_folder)
        return false;
    if (tw_name_extension_in(path, ".png"))
        return tw_file_write(path, file->bytes, file->size, failure);

    tw_buffer text = {0};
    const char *rest = (const char *)file->bytes;
    for (const char *mark; (mark = strstr(rest, "@NAME@")); rest = mark + strlen("@NAME@"))
        tw_buffer_print(&text, "%.*s%s", (int)(mark - rest), rest, game);
    tw_buffer_print(&text, "%s", rest);
    bool is_written = tw_file_write(path, text.bytes, text.size, failure);
    tw_buffer_free(&text);
    return is_written;
}

static bool write_game(const char *folder, const char *game, tw_failure *failure) {
    bool is_fine = true;
    for (const tw_embedded_file *file = tw_template_files; is_fine && file->name; file++) {
        char *path = path_of(file, folder);
        if (tw_file_exists(path) && !tw_name_extension_in(path, ".gitignore"))
            is_fine = tw_fail(failure, "%s is already there, so nothing was written", path);
        tw_free(path);
    }
    for (const tw_embedded_file *file = tw_template_files; is_fine && file->name; file++) {
        char *path = path_of(file, folder);
        is_fine = tw_file_exists(path) || write_file(file, path, game, failure);
        tw_free(path);
    }
    return is_fine;
}

static void print_next_steps(const char *folder, const char *game) {
    tw_buffer text = {0};
    tw_buffer_print(&text, "Made the game %s. To build, check and play it:\n\n  cd ", game);
    tw_append_shell_word(&text, folder);
    tw_buffer_print(&text, "\n  cmake -B build -DCMAKE_PREFIX_PATH=");
    char *prefix = tw_copy_string(SDL_GetBasePath() ? SDL_GetBasePath() : "");
    char *headers = tw_path_join(prefix, "../include/tickwork");
    if (tw_name_extension_in(prefix, "/bin/ \\bin\\") && tw_file_exists(headers)) {
        prefix[strlen(prefix) - strlen("/bin/")] = 0;
        tw_append_shell_word(&text, prefix);
    } else {
        tw_buffer_print(&text, "PREFIX    # as given to `make install`");
    }
    tw_free(headers);
    tw_free(prefix);
    tw_buffer_print(&text, "\n  cmake --build build\n  ctest --test-dir build\n  build/%s\n", game);
    tw_buffer_print(&text, "\n`tickwork ship` there writes its archives for players.\n");
    tw_print_and_free(&text);
}

tw_exit_status tw_new_command(int argc, char **argv) {
    tw_command_line line;
    tw_command_desc desc = {
        .operands = {"DIR"},
        .about = "Writes a small game into DIR, with its CMake file, its art, one check and a\n"
                 "CI workflow. The game is named after the folder. No file is ever replaced.",
        .runs_no_game = true,
    };
    if (!tw_command_parse(&line, &desc, argc, argv))
        return line.status;
    const char *folder = line.operands[0];
    if (!folder[0])
        return tw_refuse("DIR is empty; for the working directory, give a dot");
    char game[64];
    choose_name(game, folder);
    tw_failure failure;
    if (!write_game(folder, game, &failure))
        return tw_refuse("%s", failure.text);
    print_next_steps(folder, game);
    return TW_EXIT_OK;
}
