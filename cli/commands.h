/* The table of `allot`'s commands. */
#pragma once

/* Runs the one that the arguments name, and returns its exit status. */
int commands_run(int argc, char **argv);
void commands_print_names(void);
