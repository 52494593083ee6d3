/* The commands that run the server's code in their own process. */
#pragma once

int command_serve(int argc, char **argv);
int command_dev(int argc, char **argv);
int command_validate(int argc, char **argv);
