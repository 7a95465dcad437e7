/* usage: print-items PATH...
 * Shows all that the sources make of some transcripts, for whoever writes one. */
#include <stdio.h>

#include "rig.h"

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        fputs(items_at(RESPONSES | TURN_ENDS | KEYS | ORIGINS | SESSIONS, argv[i]), stdout);
    return 0;
}
