/* `allot agent`: starts the workers, and stops them on a signal. */
#pragma once

int command_agent(int argc, char **argv);
