// What a program gets from whoever started it: its arguments, and somewhere to print. Only Windows
// needs anything done, in windows/terminal.c.
#pragma once

/// 0 where a command that we print is for cmd.exe, which has only double quotes, and no escapes.
#ifdef _WIN32
#define TW_SHELL_IS_POSIX 0
#else
#define TW_SHELL_IS_POSIX 1
#endif

/// Makes stdout and stderr take UTF-8 and reach the terminal, also in a program that has no console
/// of its own. Pipes and files get the same bytes as on other systems. A program that calls
/// `tw_argument_in_utf8`, as every game does, has this done before `main`.
void tw_terminal_prepare(void);

/// `argv[index]` in UTF-8, for `tw_free`. A word that the program made itself is taken to be so.
/// The program's own name loses its ".exe", which a shell may or may not have given.
char *tw_argument_in_utf8(char *const *argv, int index);
