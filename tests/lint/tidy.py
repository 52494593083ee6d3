"""Runs clang-tidy on each file of a build, unless it has passed with the same sources, flags and checks."""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "allot/tidy"


@cache
def digest_of(path):
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()


@cache
def checks():
    return [subprocess.check_output(["clang-tidy", "--version"], text=True), digest_of(ROOT / ".clang-tidy")]


def fingerprint(entry):
    """The same in every clone."""
    words = shlex.split(entry["command"])
    del words[words.index("-o") : words.index("-o") + 2]
    rule = subprocess.check_output([*words, "-M"], cwd=entry["directory"], text=True)
    sources = shlex.split(rule.replace("\\\n", ""))[1:]
    inputs = [*checks(), shlex.join(words).replace(str(ROOT), ""), *map(digest_of, sources)]
    return hashlib.sha256("\n".join(inputs).encode()).hexdigest()


def passes(build, entry):
    mark = PASSED / fingerprint(entry)
    if not mark.exists():
        # One file at a time: given several, clang-tidy 14 loses track of va_start.
        command = ["clang-tidy", "-p", build, "--quiet", "--extra-arg=-fno-caret-diagnostics", entry["file"]]
        if subprocess.run(command).returncode == 0:
            mark.touch()
    return mark.exists()


def main(build, *files):
    entries = {entry["file"]: entry for entry in json.loads(Path(build, "compile_commands.json").read_text())}
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as executor:
        verdicts = list(executor.map(lambda file: passes(build, entries[str(Path(file).absolute())]), files))
    print(f"clang-tidy: {sum(verdicts)} of {len(verdicts)} files are clean")
    return int(not all(verdicts))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
