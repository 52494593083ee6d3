"""Checks that clang-tidy, as it is configured, catches the misuse of a lock, and that no lock escapes it."""

import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADER = ROOT / "server/threads/lock.h"
UNCHECKED = re.compile(r"\b(pthread_mutex_(try|un)?lock|GMutex|GRecMutex|GRWLock|G_LOCK)\b")
PROGRAM = """
#include "lock.h"
DECLARE_LOCK(lock);
DECLARE_LOCK(other);
typedef struct { pthread_mutex_t lock, other; int count GUARDED_BY(lock); } Counter;
void add(Counter *counter) REQUIRES(lock);
void use(Counter *counter) { %s }
"""
# Each body, with the complaint that it must get.
CASES = {
    "LOCK(counter, lock); counter->count++; add(counter); UNLOCK(counter, lock);": None,
    "counter->count++;": "writing variable 'count' requires holding mutex 'lock'",
    "LOCK(counter, other); counter->count++; UNLOCK(counter, other);": "requires holding mutex 'lock'",
    "add(counter);": "calling function 'add' requires holding mutex 'lock'",
    "LOCK(counter, lock);": "mutex 'lock' is still held at the end of function",
}


def tidy(body):
    glib = shlex.split(subprocess.check_output(["pkg-config", "--cflags", "glib-2.0"], text=True))
    with tempfile.NamedTemporaryFile("w", suffix=".c") as source:
        source.write(PROGRAM % body)
        source.flush()
        command = ["clang-tidy", f"--config-file={ROOT / '.clang-tidy'}", source.name]
        return subprocess.run([*command, "--", f"-I{HEADER.parent}", *glib], capture_output=True, text=True)


def faults():
    for body, complaint in CASES.items():
        result = tidy(body)
        if bool(result.returncode) != bool(complaint) or (complaint or "") not in result.stdout:
            yield f"clang-tidy should say {complaint or 'nothing'} of `{body}`, but said:\n{result.stdout}"
    for tree in ("server", "api", "cli"):
        for path in sorted((ROOT / tree).rglob("*.[ch]")):
            if path != HEADER and (found := UNCHECKED.search(path.read_text())):
                yield f"{path.relative_to(ROOT)} uses {found[0]}, which clang cannot check; see lock.h"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
