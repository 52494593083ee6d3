"""The systemd units as the .deb holds them. No systemd runs them here."""

import configparser
import re

import pytest
from harness.client import Client
from harness.server import TOKEN
from options import assert_known
from processes import output_of, run, running

UNITS = ["allot-server.service", "allot-agent.service"]


class Unit:
    def __init__(self, root, name):
        self.path = root / "usr/lib/systemd/system" / name
        parser = configparser.ConfigParser(interpolation=None)
        parser.read(self.path)
        self.service = parser["Service"]
        program, *self.words = self.service["ExecStart"].split()
        self.command = [root / "usr/bin" / program, *self.words]
        self.settings = (root / self.service["EnvironmentFile"].lstrip("/")).read_text()
        self.variables = dict(re.findall(r"(?m)^(\w+)=(.*)", self.settings))


@pytest.mark.parametrize("name", UNITS)
def test_systemd_finds_no_fault(unpacked, name, tmp_path):
    unit = Unit(unpacked, name)
    (tmp_path / name).write_text(
        unit.path.read_text().replace("ExecStart=", f"ExecStart={unpacked}/usr/bin/")
    )
    done = run("systemd-analyze", "verify", "--man=no", "--recursive-errors=no", tmp_path / name)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


def test_the_server_is_confined(unpacked):
    path = Unit(unpacked, "allot-server.service").path
    output_of("systemd-analyze", "security", "--offline=yes", "--threshold=20", path)


@pytest.mark.parametrize("name", UNITS)
def test_every_variable_is_an_option(unpacked, name):
    unit = Unit(unpacked, name)
    assert_known(unit.words, re.findall(r"ALLOT_\w+", unit.settings))


@pytest.mark.parametrize("name", UNITS)
def test_a_unit_that_is_not_configured_says_why_and_stays_down(unpacked, name):
    unit = Unit(unpacked, name)
    done = run(*unit.command, variables=unit.variables, timeout=60)
    assert done.returncode == int(unit.service["RestartPreventExitStatus"])
    assert any(variable in done.stderr for variable in unit.variables)


def test_the_server_needs_only_its_blanks_filled_in_and_outlives_a_reload(unpacked, database, tmp_path):
    unit = Unit(unpacked, "allot-server.service")
    blanks = {"ALLOT_DATABASE_URL": database, "ALLOT_ADMIN_TOKEN": TOKEN}
    assert blanks.keys() == unit.variables.keys()
    with running(unit.command, blanks | {"ALLOT_LISTEN": "127.0.0.1:0"}, tmp_path) as server:
        api = Client(server.url, TOKEN)
        output_of(*unit.service["ExecReload"].replace("$MAINPID", str(server.process.pid)).split())
        assert api.names("team-quotas") == []
