/* How `allot run` exits when it has no status of the command's to give. */
#pragma once

enum {
    EXIT_NO_ROOM = 75, /* EX_TEMPFAIL: worth trying later */
    EXIT_RUN_FAILED = 125,
    EXIT_NOT_EXECUTABLE = 126,
    EXIT_NOT_FOUND = 127,
    EXIT_SIGNALLED = 128, /* plus the signal's number */
};
