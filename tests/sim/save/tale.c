// The game of tale.h as a program, for the tests that run it as a process.
#include "sim/save/tale.h"
#include <tickwork/app.h>

int main(int argc, char **argv) {
    tw_game_desc desc = tale();
    return tw_run(&desc, argc, argv);
}
