// What a program gets from whoever started it: its arguments, and somewhere to print. Only Windows
// needs anything done, in windows/terminal.c.
#pragma once

/// 0 where a command that we print is for cmd.exe, which has only double quotes, and no escapes.
#ifdef _WIN32
#define TW_SHELL_IS_POSIX 0
#else
#define TW_SHELL_IS_POSIX 1
#endif

/// `argv[index]` in UTF-8, for `tw_free`. A word that the program made itself is taken to be so.
/// The program's own name loses its ".exe", which a shell may or may not have given.
///
/// By linking this, a program also has stdout and stderr made ready before `main`: they take UTF-8,
/// and reach the terminal even if the program has no console of its own. Pipes and files get the
/// same bytes as on other systems.
char *tw_argument_in_utf8(char *const *argv, int index);
