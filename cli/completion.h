/* Completion in bash and zsh. Their scripts only ask `allot completion words`, so that both know the same. */
#pragma once

int command_completion(int argc, char **argv);
