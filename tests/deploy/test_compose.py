"""The Compose file and the Dockerfile, as far as they can be checked without a container engine."""

import json
import os
import re
from pathlib import Path

import pytest
from harness.paths import ROOT
from harness.programs import require
from options import assert_known
from processes import run

SECRETS = {"ALLOT_ADMIN_TOKEN": "a-token", "POSTGRES_PASSWORD": "p@ss/word:#?"}


def config(variables):
    files = ["--file", ROOT / "deploy/docker/compose.yaml", "--env-file", os.devnull]
    return run(require("docker-compose"), *files, "config", "--format", "json", variables=variables)


@pytest.fixture(scope="module")
def services():
    done = config(SECRETS)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["services"]


def test_the_server_is_given_the_databases_address_and_password(services):
    server, postgres = services["server"]["environment"], services["postgres"]["environment"]
    assert server["ALLOT_DATABASE_URL"] == "postgresql://{0}@postgres/{0}".format(postgres["POSTGRES_USER"])
    assert server["PGPASSWORD"] == postgres["POSTGRES_PASSWORD"] == SECRETS["POSTGRES_PASSWORD"]


def test_every_variable_is_an_option(services):
    server = services["server"]
    dockerfile = Path(server["build"]["context"], server["build"]["dockerfile"]).read_text()
    assert_known(server["command"], [*server["environment"], *re.findall(r"ALLOT_\w+", dockerfile)])


@pytest.mark.parametrize("missing", SECRETS)
def test_no_secret_has_a_default(missing):
    done = config(SECRETS | {missing: ""})
    assert done.returncode != 0
    assert missing in done.stderr
