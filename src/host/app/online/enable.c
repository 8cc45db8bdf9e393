// What `ONLINE` calls before `main`, and so what brings online play into a program.
#include <tickwork/online.h>

void tw_enable_online(void) {}
