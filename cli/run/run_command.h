/* `allot run`: from its command line to a request, a command and an environment. */
#pragma once

int command_run(int argc, char **argv);
