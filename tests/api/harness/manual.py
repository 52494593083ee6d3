"""Follows a page of the manual as a reader would, in one bash.

A `yaml` block starts with `# NAME`, and is saved under that name. In a `console` block, each command follows
`$ ` and must print what is shown below it. There, `…` stands for any text, and spacing does not matter.
"""

import itertools
import os
import re
import select
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

from .paths import BINARY, ROOT
from .server import SANITIZER_REPORT, environment
from .waiting import PATIENCE_SECONDS

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
STEP = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)
# These change nothing, so a reader who is too early runs them again.
LOOKS = re.compile(r"allot (get|why|tree)\b|kubectl -n \S+ (get|describe) ")


def page(name):
    return (ROOT / "docs" / name).read_text()


def is_shown(printed, shown):
    def words(text):
        return " ".join(text.split())

    pattern = ".*".join(re.escape(words(part)) for part in shown.split("…"))
    return re.fullmatch(pattern, words(printed)) is not None


class Reader:
    def __init__(self, folder, variables):
        self.outputs, self.numbers = folder / "outputs", itertools.count()
        for name in "outputs", "bin", "clone":
            (folder / name).mkdir()
        (folder / "bin/allot").symlink_to(BINARY)
        (folder / "clone/deploy").symlink_to(ROOT / "deploy")
        path = f"{folder}/bin:{os.environ['PATH']}"
        self.bash = subprocess.Popen(
            ["bash"],
            cwd=folder / "clone",
            env=environment(HOME=str(folder), PATH=path, no_proxy="*", **variables),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,
        )

    def run(self, command):
        """The exit status, and the file that has both of the command's streams."""
        output = self.outputs / str(next(self.numbers))
        print(f"{{ {command}\n}} </dev/null >'{output}' 2>&1; echo $?", file=self.bash.stdin, flush=True)
        assert select.select([self.bash.stdout], [], [], PATIENCE_SECONDS)[0], f"{command} does not end"
        return int(self.bash.stdout.readline()), output

    def check(self, command, shown):
        deadline = time.monotonic() + PATIENCE_SECONDS
        expected_status = int(shown.startswith(("WAIT", "REJECT")))
        may_be_early = LOOKS.match(command) or command.endswith("&")
        status, output = self.run(command)
        while not (status == expected_status and is_shown(output.read_text(), shown)):
            assert (
                may_be_early and time.monotonic() < deadline
            ), f"$ {command}\nexited with {status}, and printed:\n{output.read_text()}\nnot:\n{shown}"
            time.sleep(0.1)
            if LOOKS.match(command):
                status, output = self.run(command)

    def follow(self, text, stand_ins=None):
        """A command that starts with a key of `stand_ins` is not run: its function is called instead."""
        unused, checked = dict(stand_ins or {}), 0
        for language, block in BLOCK.findall(text):
            if language == "yaml":
                name = re.match(r"# (\S+)\n", block)[1]
                self.check(f"cat >{name} <<'END'\n{block}END", "")
                continue
            assert language == "console" and block.startswith("$ "), f"nothing would test this:\n{block}"
            for command, shown in STEP.findall(block):
                if start := next(filter(command.startswith, unused), None):
                    assert not shown, f"nothing would test the output of {command}"
                    unused.pop(start)()
                else:
                    self.check(command, shown)
                    checked += 1
        assert checked and not unused


@contextmanager
def reader(folder, **variables):
    """What it leaves in the background is stopped in the end, the last first."""
    reader = Reader(folder, variables)
    try:
        yield reader
    finally:
        try:
            reader.run("for job in $(jobs -rp | tac); do kill $job; wait $job; done")
        finally:
            with suppress(ProcessLookupError):
                os.killpg(reader.bash.pid, signal.SIGTERM)
            reader.bash.communicate()
    for output in [*reader.outputs.iterdir(), *(folder / "clone").rglob("*.log")]:
        assert not SANITIZER_REPORT.search(output.read_text()), output.read_text()
